"""What the open roll does once it is accepted."""

from collections.abc import Callable, Iterator
from functools import reduce

import msgspec

from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite.changes import apply
from votive.games.tenacity_lite.state import Campaign, Roll
from votive.kit import Move, required, tr

Run = Callable[[Move[Campaign]], None]


def open_roll(campaign: Campaign) -> Roll:
    return required(campaign.roll, tr("No roll is open. Roll first."))


def accept(move: Move[Campaign]) -> None:
    roll = move.on_roll(open_roll(move.state))
    move.only(roll.who)
    if consequences(move.state):
        _close(move)
    else:
        move.record(e.NothingCame(roll.who, roll.score.outcome))


def accepting_first(run: Run) -> Run:
    """The verb `run`, once any open roll has been accepted."""

    def accept_then_run(move: Move[Campaign]) -> None:
        if (roll := move.state.roll) and spare_luck(move.state):
            warning = tr("{name} can still spend luck; this accepts their roll as it is.", name=roll.who)
            move.ask.remark(warning)
        _close(move)
        run(move)

    return accept_then_run


def release(move: Move[Campaign], who: str) -> None:
    """Before a player leaves, a roll that they made or that is aimed at them is accepted."""
    if (roll := move.state.roll) and who in (roll.who, *msgspec.structs.astuple(roll.attempt.aim)):
        move.ask.remark(tr("This accepts {name}'s open roll as it stands.", name=roll.who))
        _close(move)


def settled(campaign: Campaign) -> Campaign:
    """The campaign as the next action will find it."""
    return reduce(apply, _closing(campaign), campaign)


def spare_luck(campaign: Campaign) -> int:
    """The luck that could still be spent on the open roll."""
    roll = campaign.roll
    return campaign.party[roll.who].luck if roll and roll.who not in campaign.unable else 0


def hurt(campaign: Campaign, who: str, stress: int) -> e.Hurt:
    character = campaign.party[who]
    left = max(0, character.stress - stress)
    return e.Hurt(who, character.stress - left, left, character.status if left else character.status_at_zero)


def consequences(campaign: Campaign) -> list[e.AnyEvent]:
    roll = campaign.roll
    if roll is None:
        return []
    events = list(_achieved(campaign, roll))
    margin = roll.score.margin or 0
    if roll.attempt.danger and margin < 0 and campaign.party[roll.who].stress:
        events.append(hurt(campaign, roll.who, -margin))
    return events


def _close(move: Move[Campaign]) -> None:
    for event in _closing(move.state):
        move.record(event)


def _closing(campaign: Campaign) -> list[e.AnyEvent]:
    return [e.Accepted(), *consequences(campaign)] if campaign.roll else []


def _achieved(campaign: Campaign, roll: Roll) -> Iterator[e.AnyEvent]:
    if roll.score.fumble:
        return
    success, aid = roll.score.outcome == "success", roll.attempt.aid
    match roll.attempt.aim:
        case e.Attack(bonus):
            yield from _blows(campaign, roll, bonus + aid.damage)
        case e.Heal(target, bonus):
            patient = campaign.party[target]
            gained = min(roll.score.result // 2 + bonus + aid.healing, patient.most_stress - patient.stress)
            if gained:
                yield e.Healed(target, gained, patient.stress + gained, woke=patient.status == "unconscious")
        case e.Act(name) if success and name and not campaign.tasks[name].done:
            task, gained = campaign.tasks[name], roll.score.margin or 0
            progress = task.progress + gained
            yield e.Progressed(roll.who, name, gained, e.Task(task.points, progress, progress >= task.points))
        case e.Advantage(to) if success:
            yield e.AdvantageMade(roll.who, to, campaign.party[to].luck + 1)
        case e.Condition(on, name) if success:
            yield e.ConditionSet(on, name)


def _blows(campaign: Campaign, roll: Roll, bonus: int) -> Iterator[e.Struck]:
    for opposition in roll.attempt.against:
        foe, margin = campaign.foes[opposition.foe], roll.score.result - opposition.difficulty
        if margin > 0 and foe.hp:
            damage = max(0, margin + bonus - foe.armor)
            yield e.Struck(roll.who, opposition.foe, damage, max(0, foe.hp - damage))
