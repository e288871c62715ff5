"""The Narrator's corrections, for whatever the table got wrong. They leave an open roll open."""

from votive.core.corrections import ask_number, ask_right_hand
from votive.games.tenacity_lite import dice, rolls
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite.outcomes import open_roll
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign
from votive.kit import Move, Refusal, require, tr


def reassign(move: Move[Campaign]) -> None:
    campaign, roll = move.state, move.on_roll(open_roll(move.state))
    who = ask_right_hand(move, campaign.roster.names, roll.who, campaign.unable)
    aid = rolls.ask_aid(move, who)
    wrong_hand = campaign.party[roll.who]
    luck = campaign.party[who].luck + roll.luck
    lacks = tr("{name} lacks the luck that was spent on this roll. Undo the spending first.", name=who)
    require(luck >= 0, lacks)
    move.record(e.Reassigned(roll.who, who, aid, max(0, wrong_hand.luck - roll.luck), luck))
    for name in roll.attempt.aid.gear:
        gear = wrong_hand.gear[name]
        if gear.left is not None:
            move.record(e.UsesSet(roll.who, name, gear.left + 1, "refunded"))
    rolls.use_gear(move, who, aid)


def character(move: Move[Campaign]) -> None:
    who = move.who(tr("Who"))
    sheet = move.state.party[who]
    stress = ask_number(move, "stress", tr("Stress"), 0, MOST_POINTS, sheet.stress)
    luck = ask_number(move, "luck", tr("Luck"), 0, MOST_POINTS, sheet.luck)
    most = ask_number(move, "max_stress", tr("Maximum stress"), 1, MOST_POINTS, sheet.most_stress)
    points = ask_number(
        move, "character_points", tr("Character points"), 0, MOST_POINTS, sheet.character_points
    )
    wealth = ask_number(move, "wealth", tr("Wealth"), 0, MOST_POINTS, sheet.wealth)
    if stress > most and stress != sheet.stress:
        raise Refusal(tr("{name}'s maximum stress is {most}. Raise that too.", name=who, most=most))
    before = (sheet.stress, sheet.most_stress, sheet.luck, sheet.character_points, sheet.wealth)
    after = (min(stress, most), most, luck, points, wealth)
    changed = (None if new == old else new for old, new in zip(before, after, strict=True))
    if sheet.status == "dead" and stress:  # The story has told of their death, so it tells of this too.
        move.record(e.Healed(who, stress, stress, woke=True))
    move.record(e.Adjusted(who, "up" if stress else sheet.status_at_zero, *changed))


def foe(move: Move[Campaign]) -> None:
    foes = move.state.foes
    require(foes, tr("There is no foe to correct."))
    name = move.ask.one_of("foe", tr("Foe"), list(foes), start=move.state.last_foe, subject=True)
    was = foes[name]
    hp = ask_number(move, "hp", tr("Hit points"), 0, MOST_POINTS, was.hp)
    armor = move.ask.integer("armor", tr("Armor"), 0, MOST_POINTS, default=was.armor)
    count = move.ask.integer("dice", tr("Dice (0 for a rating)"), 0, dice.MOST_FOE_DICE, default=was.dice)
    rating = 0 if count else move.ask.integer("rating", tr("Rating"), 1, dice.SIDES, default=was.rating or 5)
    move.record(e.FoeSet(name, e.Foe(hp, max(hp, was.most), rating, count, armor), corrected=True))


def task(move: Move[Campaign]) -> None:
    tasks = move.state.tasks
    require(tasks, tr("There is no task to correct."))
    name = move.ask.one_of("task", tr("Task"), list(tasks), start=list(tasks)[-1], subject=True)
    was = tasks[name]
    progress = ask_number(move, "progress", tr("Progress"), 0, MOST_POINTS, was.progress)
    points = ask_number(move, "points", tr("Points needed"), 1, MOST_POINTS, was.points)
    move.record(e.TaskSet(name, e.Task(points, progress, progress >= points), corrected=True))


def scene(move: Move[Campaign]) -> None:
    number = ask_number(move, "scene", tr("Scene"), 1, MOST_POINTS, move.state.scene)
    expedition = ask_number(move, "expedition", tr("Expedition"), 1, MOST_POINTS, move.state.expedition)
    move.record(e.TimeSet(number, expedition))
