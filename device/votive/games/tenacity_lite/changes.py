"""How each event changes the campaign."""

from collections.abc import Container, Mapping
from typing import TypeVar

from msgspec.structs import asdict

from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite.state import Campaign, Character, Roll
from votive.kit import Joined, Roster, RosterEvent, replace

T = TypeVar("T")


def apply(campaign: Campaign, event: e.AnyEvent) -> Campaign:
    if isinstance(event, e.RollEvent):
        return _roll(campaign, event)
    if isinstance(event, e.BodyEvent):
        return _spare_the_woken(_body(campaign, event))
    if isinstance(event, e.WorldEvent):
        return _world(campaign, event)
    if isinstance(event, e.SheetEvent):
        return _sheet(campaign, event)
    if isinstance(event, e.TimeEvent):
        return _time(campaign, event)
    return _roster(campaign, event)


def _roll(campaign: Campaign, event: e.RollEvent) -> Campaign:
    if isinstance(event, e.Rolled):
        return _rolled(campaign, event)
    if isinstance(event, e.Accepted | e.NothingCame):
        return replace(campaign, roll=None)
    roll = campaign.roll
    assert roll
    match event:
        case e.LuckSpent(_, _, score, tally):
            roll = Roll(roll.who, roll.attempt, tally or roll.tally, score, roll.luck - 1, bool(tally))
        case e.DoublesEarned(_, points):
            roll = replace(roll, luck=roll.luck + points)
        case e.Reassigned(was, who, aid, was_luck):
            campaign = _changed(_changed(campaign, was, luck=was_luck), who, has_rolled=True)
            roll = replace(roll, who=who, attempt=replace(roll.attempt, aid=aid))
    return replace(_changed(campaign, event.who, luck=event.luck), roll=roll)


def _rolled(campaign: Campaign, event: e.Rolled) -> Campaign:
    campaign = _changed(campaign, event.who, has_rolled=True)
    if isinstance(event.attempt.aim, e.Attack):
        campaign = _changed(campaign, event.who, last_attack=event.attempt.aid)
    difficulty, foe = campaign.last_difficulty, campaign.last_foe
    for opposition in event.attempt.against:
        if opposition.foe:
            foe = opposition.foe
        else:
            difficulty = opposition.difficulty
    roll = Roll(event.who, event.attempt, event.tally, event.score)
    return replace(campaign, roll=roll, last_difficulty=difficulty, last_foe=foe)


def _body(campaign: Campaign, event: e.BodyEvent) -> Campaign:
    who = event.who
    wounds = campaign.party[who].wounds
    match event:
        case e.AdvantageMade(_, to, luck):
            return _changed(campaign, to, luck=luck)
        case e.Hurt(_, _, stress, status):
            return _changed(campaign, who, stress=stress, status=status)
        case e.Healed(_, _, stress):
            return _changed(campaign, who, stress=stress, status="up")
        case e.Wounded(_, tag, stress):
            return _changed(campaign, who, stress=stress, status="up", wounds=(*wounds, tag))
        case e.Fainted():
            return _changed(campaign, who, status="unconscious")
        case e.Recovered(_, tag):
            return _changed(campaign, who, wounds=_except(wounds, tag))
        case e.Killed():
            return _changed(campaign, who, status="dead", asked={}, declined={})
        case e.Adjusted():
            given = {key: value for key, value in asdict(event).items() if value is not None}
            return _changed(campaign, **given)


def _spare_the_woken(campaign: Campaign) -> Campaign:
    """Only someone unconscious has a finishing count."""
    party = campaign.party
    finishing = {foe: who for foe, who in campaign.finishing.items() if party[who].status == "unconscious"}
    return replace(campaign, finishing=finishing)


def _world(campaign: Campaign, event: e.WorldEvent) -> Campaign:
    finishing, conditions = campaign.finishing, campaign.conditions
    match event:
        case e.Progressed(name=name, task=task) | e.TaskSet(name, task):
            return replace(campaign, tasks=campaign.tasks | {name: task})
        case e.Struck(_, name, damage, hp):
            foes = campaign.foes | {name: replace(campaign.foes[name], hp=hp)}
            return replace(campaign, foes=foes, finishing=_without(finishing, [name] if damage else []))
        case e.FoeSet(name, foe, corrected):
            if not foe.hp:
                finishing = _without(finishing, [name])
            if name in campaign.foes and not corrected:  # A new foe takes a beaten one's name.
                conditions = _without(conditions, [name])
            foes = campaign.foes | {name: foe}
            return replace(campaign, foes=foes, finishing=finishing, conditions=conditions)
        case e.Threatened(who, name):
            return replace(campaign, finishing=finishing | {name: who})
        case e.Interrupted(name):
            return replace(campaign, finishing=_without(finishing, [name]))
        case e.Dismissed(gone, tasks):
            return replace(
                campaign,
                foes=_without(campaign.foes, gone),
                tasks=_without(campaign.tasks, tasks),
                finishing=_without(finishing, gone),
                conditions=_without(conditions, gone),
            )
        case e.ConditionSet(on, name):
            others = _except(conditions.get(on, ()), name)
            return replace(campaign, conditions=conditions | {on: (*others, name)})
        case e.ConditionCleared(on, name):
            left = conditions | {on: _except(conditions[on], name)}
            return replace(campaign, conditions={on: names for on, names in left.items() if names})


def _sheet(campaign: Campaign, event: e.SheetEvent) -> Campaign:
    who = event.who
    sheet = campaign.party[who]
    match event:
        case e.Asked(_, purchase):
            declined = _without(sheet.declined, [purchase.name])
            return _changed(campaign, who, asked=sheet.asked | {purchase.name: purchase}, declined=declined)
        case e.Answered(_, purchase, answer):
            declined = sheet.declined | {purchase.name: purchase} if answer == "declined" else sheet.declined
            return _changed(campaign, who, asked=_without(sheet.asked, [purchase.name]), declined=declined)
        case e.Paid(_, points, wealth):
            return _earning(campaign, who, -points, -wealth)
        case e.TagGiven(_, name, healing):
            return _changed(campaign, who, tags=sheet.tags | {name: healing})
        case e.GearGiven(_, name, gear):
            return _changed(campaign, who, gear=sheet.gear | {name: gear})
        case e.UsesSet(_, name, left):
            return _changed(campaign, who, gear=sheet.gear | {name: replace(sheet.gear[name], left=left)})
        case e.Toughened(_, most, stress):
            return _changed(campaign, who, most_stress=most, stress=stress)
        case e.Dropped(_, name, "tag"):
            tags, wounds = _without(sheet.tags, [name]), _except(sheet.wounds, name)
            return _changed(campaign, who, tags=tags, wounds=wounds)
        case e.Dropped(_, name):
            return _changed(campaign, who, gear=_without(sheet.gear, [name]))
        case e.Cast(_, name, tags, gear):
            return _changed(campaign, who, persona=name, tags=tags, gear=gear)
        case e.Recast():
            party = campaign.party | {who: Character(forerunners=sheet.forerunners + 1)}
            return replace(campaign, party=party, conditions=_without(campaign.conditions, [who]))


def _time(campaign: Campaign, event: e.TimeEvent) -> Campaign:
    match event:
        case e.Began(players, tags):
            return Campaign(Roster(players), dict.fromkeys(players, Character(tags=dict.fromkeys(tags, 0))))
        case e.SceneEnded(scene, rested):
            party = {who: replace(sheet, luck=0) for who, sheet in campaign.party.items()}
            for who, stress in rested.items():
                party[who] = replace(party[who], stress=stress, status="up", declined={}, last_attack=e.Aid())
            return replace(campaign, scene=scene, party=party, finishing={})
        case e.ExpeditionEnded(expedition, paid, points, wealth):
            for who in paid:
                campaign = _earning(campaign, who, points, wealth)
            return replace(campaign, expedition=expedition)
        case e.TimeSet(scene, expedition):
            return replace(campaign, scene=scene, expedition=expedition)


def _roster(campaign: Campaign, event: RosterEvent) -> Campaign:
    party = campaign.party | {event.who: Character()} if isinstance(event, Joined) else campaign.party
    return replace(campaign, roster=campaign.roster.after(event), party=party)


def _changed(campaign: Campaign, who: str, **changes: object) -> Campaign:
    return replace(campaign, party=campaign.party | {who: replace(campaign.party[who], **changes)})


def _earning(campaign: Campaign, who: str, points: int, wealth: int) -> Campaign:
    sheet = campaign.party[who]
    points, wealth = sheet.character_points + points, sheet.wealth + wealth
    return _changed(campaign, who, character_points=points, wealth=wealth)


def _without(things: Mapping[str, T], names: Container[str]) -> dict[str, T]:
    return {name: thing for name, thing in things.items() if name not in names}


def _except(names: tuple[str, ...], unwanted: str) -> tuple[str, ...]:
    return tuple(name for name in names if name != unwanted)
