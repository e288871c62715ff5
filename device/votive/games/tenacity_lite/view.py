"""What the table sees."""

import math
from collections.abc import Iterator

from votive.core.move import Notes
from votive.core.view import GM_DIE, LIGHTS, PLAIN, Card, Die, Interlude, Lights, Meter, Mood, Seat, View
from votive.games.tenacity_lite import buying, dice, outcomes, telling, words
from votive.games.tenacity_lite.events import Killed
from votive.games.tenacity_lite.state import CASTING, Campaign, Character, Roll
from votive.kit import Names, Situation, Tally, listed, sentences, tr

TITLE = "10acity Lite"
MOOD = Mood(
    accent=(112, 196, 216), flame=(132, 196, 255), wax=(132, 148, 172), air="stars", dice=(PLAIN, GM_DIE)
)


def view(situation: Situation[Campaign]) -> View:
    campaign, roll = situation.state, situation.state.roll
    left, most = _party_stress(campaign)
    scene, expedition = campaign.scene, campaign.expedition
    names = CASTING.names(situation)
    return View(
        TITLE,
        tr("Expedition {expedition}, scene {scene}", expedition=expedition, scene=scene)
        if expedition > 1
        else tr("Scene {scene}", scene=scene),
        prompt=_prompt(campaign, names) or sentences(*_shopping(situation)) or _first_advice(campaign),
        verdict=_verdict(roll) if roll else "",
        mood=MOOD,
        # One light stays, since even a beaten party needs to read the screen.
        lights=Lights(
            max(1, math.ceil(LIGHTS * left / most)) if most else 1, tr("The strength left in the party")
        ),
        dice=tuple(_dice(roll)) if roll else (),
        # Translators: Stress is a reserve, like hit points: more is better.
        meters=(Meter(tr("Party stress"), left, most, "bar"),),
        seats=tuple(_seat(campaign, situation.notes, name) for name in campaign.roster.names),
        others=tuple(_others(campaign, names)),
        scene=str(scene),
        interludes=tuple(_death(event, names) for event in situation.latest if isinstance(event, Killed)),
    )


def _death(killed: Killed, names: Names) -> Interlude:
    lines = (
        tr("{foe} strikes the last blow.", foe=killed.foe),
        tr("{name}, what are their last words?", name=killed.who),
    )
    return Interlude("death", tr("{name} falls, and does not rise.", name=names[killed.who]), lines)


def _party_stress(campaign: Campaign) -> tuple[int, int]:
    gone = campaign.roster.away | campaign.dead.keys()
    here = [sheet for name, sheet in campaign.party.items() if name not in gone]
    return sum(sheet.stress for sheet in here), sum(sheet.most_stress for sheet in here)


def _verdict(roll: Roll) -> str:
    return words.of_score(words.VERDICTS, roll.score) or tr("Heals with {result}", result=roll.score.result)


def _prompt(campaign: Campaign, names: Names) -> str:
    if roll := campaign.roll:
        stakes = " ".join(telling.narrate(event, names).text for event in outcomes.consequences(campaign))
        luck = outcomes.spare_luck(campaign)
        return sentences(
            stakes and tr("If it stands: {stakes}", stakes=stakes),
            tr("{name} has {luck} luck to spend.", name=roll.who, luck=luck) if luck else "",
        )
    if choosing := campaign.with_status("choosing"):
        who = listed(choosing)
        if len(choosing) > 1:
            return tr("{names} must each cross off a tag as a wound, or fall unconscious.", names=who)
        return tr("{name} must cross off a tag as a wound, or fall unconscious.", name=who)
    for foe, who in campaign.finishing.items():
        return tr("{foe} is about to kill {name}. Damage it, or wake them.", foe=foe, name=names[who])
    if campaign.with_status("unconscious") and campaign.unable.keys() == campaign.party.keys():
        return tr("Nobody is on their feet. End the scene to wake them.")
    if campaign.dead.keys() - campaign.roster.away and campaign.unable.keys() == campaign.party.keys():
        return tr("Nobody here is alive. Bring in a new character, or end the story by starting a new game.")
    return ""


def _first_advice(campaign: Campaign) -> str:
    if not any(sheet.has_rolled or sheet.tags for sheet in campaign.party.values()):
        return tr("Give tags and gear under Sheets, or keep sheets on paper and add extra dice.")
    return ""


def _dice(roll: Roll) -> Iterator[Die]:
    fumble, nudged = roll.score.fumble, roll.score.result != roll.tally["highest"]
    for face in _faces(roll.tally):
        decides = face == roll.tally["highest"]
        yield Die(dice.SIDES, face, mark="" if not decides else "lost" if fumble else "hit", kept=nudged)
    for opposition in roll.attempt.against:
        for face in _faces(opposition.tally) if opposition.tally else ():
            yield Die(dice.SIDES, face, GM_DIE.role, kept=nudged or roll.rerolled)


def _faces(tally: Tally) -> tuple[int | None, ...]:
    highest = [tally["highest"]] if tally["highest"] > 1 or tally.count == 1 else []
    return tally.shown(*highest, *[1] * tally.counts.get("ones", 0))


def _shopping(situation: Situation[Campaign]) -> Iterator[str]:
    for who in situation.state.party:
        if asked := buying.waiting(situation.state, situation.notes, who):
            items = listed(map(words.purchase, asked.values()))
            yield tr("{name} asks the Narrator's price for {item}.", name=who, item=items)


def _cards(sheet: Character) -> Iterator[Card]:
    for tag in sheet.tags:
        text = tr("A wound") if tag in sheet.wounds else "" if words.paper_number(tag) else tr("Tag")
        yield Card(words.tag(tag), text, spent=tag in sheet.wounds, id=tag)
    for item, gear in sheet.gear.items():
        yield Card(item, words.qualities(gear) or tr("Gear"), spent=gear.left == 0)


def _seat(campaign: Campaign, notes: Notes, name: str) -> Seat:
    sheet = campaign.party[name]
    conditions = campaign.conditions.get(name, ())
    meters = [
        Meter(tr("Stress"), sheet.stress, sheet.most_stress, "bar"),
        Meter(tr("Luck"), sheet.luck, style="sparks"),
    ]
    if sheet.wounds:
        meters.append(Meter(tr("Wounds"), len(sheet.wounds), style="slashes"))
    return Seat(
        name,
        ", ".join(conditions) if sheet.status == "up" else tr(words.STATUSES[sheet.status]),
        tuple(meters),
        (*_cards(sheet), *buying.cards(campaign, notes, name)),
        standing="out" if sheet.status == "dead" else "away" if name in campaign.roster.away else "in",
        spotlit=campaign.roll is not None and campaign.roll.who == name,
    )


def _others(campaign: Campaign, names: Names) -> Iterator[Seat]:
    """Foes still standing, tasks under way, and objects and places with a condition."""
    engaged = [opposition.foe for opposition in campaign.roll.attempt.against] if campaign.roll else []
    for name in campaign.standing_foes:
        foe = campaign.foes[name]
        notes = (words.strength(foe, alone=True), *campaign.conditions.get(name, ()))
        victim = campaign.finishing.get(name)
        caption = tr("Finishing {name}", name=names[victim]) if victim else ", ".join(notes)
        health = Meter(tr("Hit points"), foe.hp, foe.most, "bar")
        yield Seat(name, caption, (health,), spotlit=name in engaged)
    for name, task in campaign.tasks.items():
        if not task.done:
            yield Seat(name, tr("Long task"), (Meter(tr("Progress"), task.progress, task.points, "bar"),))
    for name, conditions in campaign.conditions.items():
        if name not in campaign.party and name not in campaign.foes:
            yield Seat(name, ", ".join(conditions))
