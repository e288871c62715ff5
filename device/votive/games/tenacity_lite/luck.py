"""Spending luck on the open roll."""

from votive.core.move import Move
from votive.core.refusal import require
from votive.core.words import percent
from votive.games.tenacity_lite import dice, odds
from votive.games.tenacity_lite.events import LuckSpent
from votive.games.tenacity_lite.outcomes import open_roll
from votive.games.tenacity_lite.rolls import earn_luck
from votive.games.tenacity_lite.state import Campaign, Roll
from votive.games.tenacity_lite.telling import came_of_it

WAYS = {"plus": "Add 1", "reroll": "Throw again"}


def why_not(campaign: Campaign, roll: Roll) -> str:
    if roll.who in campaign.unable:
        return campaign.unable[roll.who]
    return "" if campaign.party[roll.who].luck else f"{roll.who} has no luck. Doubles and advantages earn it."


def spend(move: Move[Campaign]) -> None:
    roll = move.on_roll(open_roll(move.state))
    move.only(roll.who)
    obstacle = why_not(move.state, roll)
    require(not obstacle, obstacle)
    luck, difficulty = move.state.party[roll.who].luck, roll.attempt.difficulty
    barred = {"plus": "Adding 1 cannot save a fumble. Throw again instead."} if roll.score.fumble else {}
    way = move.ask.one_of("spend", "Spend a point to", WAYS, barred=barred)
    nudged = dice.judge(roll.score.result + 1, difficulty)
    if not roll.score.fumble:
        better = came_of_it(nudged) if difficulty else nudged.result
        move.ask.remark(f"{roll.who} has {luck} luck. Adding 1 makes it {better}.")
    if difficulty and move.show_odds:
        chance = percent(odds.chances(roll.tally.count, difficulty)["success"])
        move.ask.remark(f"The chance that a new throw succeeds is {chance}.")
    if way == "plus":
        move.record(LuckSpent(roll.who, luck - 1, nudged))
        return
    if bought := roll.score.result - roll.tally["highest"]:
        move.ask.remark(f"It drops the +{bought} bought so far.")
    (tally,) = move.throw(dice.hand(roll.tally.count))
    move.record(LuckSpent(roll.who, luck - 1, dice.score(tally, difficulty), tally))
    earn_luck(move, roll.who, tally)
