"""What the table sees."""

from collections.abc import Iterator

from votive.core.view import DARK_DIE, GM_DIE, LIGHTS, PLAIN
from votive.games.candle_in_the_dark import chances, lore, pools, words, wounds
from votive.games.candle_in_the_dark.events import Roll, Throw, Wounded
from votive.games.candle_in_the_dark.state import CASTING, Character, State
from votive.kit import Card, Die, Interlude, Lights, Meter, Mood, Names, Seat, Situation, View, tr

MOOD = Mood(
    accent=(226, 72, 80), flame=(255, 110, 56), wax=(142, 28, 42), air="mist", dice=(PLAIN, GM_DIE, DARK_DIE)
)


def view(situation: Situation[State]) -> View:
    state, roll = situation.state, situation.state.roll
    life = sum(player.life for player in state.present)
    full = sum(player.full_life for player in state.present)
    # The last light stays: the game goes on with everyone down, and the screen dims with the lights.
    lit = max(1, LIGHTS * life // full) if full else LIGHTS
    names = CASTING.names(situation)
    return View(
        lore.TITLE,
        tr("Night {night}", night=state.night),
        prompt=_prompt(state, names, at_the_buttons=situation.at_the_buttons),
        verdict=_verdict(roll) if roll else "",
        mood=MOOD,
        lights=Lights(lit, tr("The life left in the company")),
        dice=_dice(state, roll) if roll else (),
        meters=(Meter(tr("Life"), life, full, "bar"),),
        seats=tuple(_seat(state, player) for player in state.players),
        others=tuple(_seat(state, foe) for foe in state.foes if foe.life),
        scene=str(state.night),
        interludes=tuple(_falls(situation, names)),
    )


def _falls(situation: Situation[State], names: Names) -> Iterator[Interlude]:
    """A player's character going down, or an epic foe's."""
    for event in situation.latest:
        if isinstance(event, Wounded) and not event.life and (fallen := situation.state.cast.get(event.who)):
            if not fallen.foe:
                lines = (tr("{name}, what is the last thing that they see?", name=event.who),)
                yield Interlude("death", tr("{name} goes down in the dark.", name=names[event.who]), lines)
            elif fallen.tier == "epic":
                yield Interlude("death", tr("{name} falls at last.", name=event.who))


def _prompt(state: State, names: Names, *, at_the_buttons: bool) -> str:
    roll = state.roll
    if roll is None and state.present and not any(player.life for player in state.present):
        return tr("Everyone here is down. Restore life under Corrections, or end the story with a new game.")
    if roll is None:
        if at_the_buttons and any(foe.life for foe in state.foes):
            return tr("Make a check, or attack.")
        if at_the_buttons and not state.turn and not any(player.sheet for player in state.players):
            return tr("For a check, enter its dice and effect from your paper sheet.")
        return tr("Say what you do, and make a check when it is in doubt.")
    if wounds.can_absorb(state):
        return tr(
            "{target} may spend armor to make it light. If not, {name} picks an effect.",
            target=roll.target,
            name=roll.who,
        )
    if roll.wound == "critical":
        return tr("{name} may pick an effect.", name=roll.who)
    if roll.wound and wounds.falling(state, roll.target):
        return tr("Once accepted, this wound downs {name}.", name=names[roll.target])
    tally, pool = roll.throw.tally, roll.throw.pool
    fields = {"highest": tally["highest"], "effect": pool.effect, "dice": pools.makeup(pool)}
    if focus := chances.focus_bonus(tally):
        return tr("Highest {highest} + focus {focus} + effect {effect}, from {dice}.", focus=focus, **fields)
    return tr("Highest {highest} + effect {effect}, from {dice}.", **fields)


def _verdict(roll: Roll) -> str:
    if roll.wound:
        return tr("Critical wound") if roll.wound == "critical" else tr("Light wound")
    if roll.kind == "surprise":
        # Translators: The verdicts on an attempt to surprise someone: it works, or it fails.
        return tr("Surprised") if roll.success else tr("Noticed")
    return tr("Success") if roll.success else tr("Miss") if roll.target else tr("Failure")


def _dice(state: State, roll: Roll) -> tuple[Die, ...]:
    dice = _thrown(roll.throw, GM_DIE.role if state.cast[roll.who].foe else PLAIN.role)
    return dice + _thrown(roll.against, DARK_DIE.role) if roll.against else dice


def _thrown(throw: Throw, role: str) -> tuple[Die, ...]:
    """The dice that count glow: the highest, and any that add focus."""
    tally = throw.tally
    highest, counting = tally["highest"], 1 + chances.focus_bonus(tally)
    faces = tally.shown(*[highest] * counting)
    hits = [place for place, face in enumerate(faces) if face == highest][:counting]
    return tuple(
        Die(tally.sides, face, role, "hit" if place in hits else "") for place, face in enumerate(faces)
    )


def _seat(state: State, character: Character) -> Seat:
    sheet = character.sheet
    meters = [Meter(tr("Life"), character.life, character.full_life, "hearts")]
    if not character.foe:
        meters.append(Meter(tr("Blood"), character.blood, max(character.blood, lore.BLOOD), "drops"))
    if character.tier != "common":
        meters.append(Meter(tr("Scratches"), character.scratches, lore.SCRATCHES_IN_A_LIFE, "slashes"))
    if armor := max(character.armor, sheet.armor if sheet else 0):
        meters.append(Meter(tr("Armor"), character.armor, armor))
    caption = (
        words.term(character.tier) if character.foe else words.bloodline(sheet.bloodline) if sheet else ""
    )
    return Seat(
        character.name,
        # Translators: Of a character who has no life left.
        caption if character.life else tr("Down"),
        tuple(meters),
        _cards(character),
        "away" if character.name in state.roster.away else "in" if character.life else "out",
        spotlit=state.roll is not None and state.roll.who == character.name,
    )


def _cards(character: Character) -> tuple[Card, ...]:
    """What works once a night."""
    sheet = character.sheet
    if sheet is None:
        return ()
    texts = {name: tr("Advantage, +{score}", score=score) for name, score in sheet.advantages.items()}
    texts |= {effect: tr("Trinket: {name}", name=gear.name) for effect, gear in sheet.powers}
    return tuple(Card(name, text, spent=name in character.used) for name, text in texts.items())
