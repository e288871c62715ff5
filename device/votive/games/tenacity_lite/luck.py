"""Spending luck on the open roll."""

from votive.games.tenacity_lite import dice, odds
from votive.games.tenacity_lite.events import LuckSpent
from votive.games.tenacity_lite.outcomes import open_roll
from votive.games.tenacity_lite.roll_telling import if_nudged
from votive.games.tenacity_lite.rolls import earn_luck
from votive.games.tenacity_lite.state import Campaign, Roll
from votive.kit import Move, percent, refuse_if, sentences, tr


def why_not(campaign: Campaign, roll: Roll) -> str:
    unlucky = tr("{name} has no luck. Doubles and advantages earn it.", name=roll.who)
    return campaign.unable.get(roll.who, "" if campaign.party[roll.who].luck else unlucky)


def spend(move: Move[Campaign]) -> None:
    roll = move.on_roll(open_roll(move.state))
    move.only(roll.who)
    refuse_if(why_not(move.state, roll))
    luck, difficulty = move.state.party[roll.who].luck, roll.attempt.difficulty
    barred = {"plus": tr("Adding 1 cannot save a fumble. Throw again instead.")} if roll.score.fumble else {}
    ways = {"plus": tr("Add 1"), "reroll": tr("Throw again")}
    way = move.ask.one_of("spend", tr("Spend a point to"), ways, barred=barred)
    nudged = dice.judge(roll.score.result + 1, difficulty)
    if not roll.score.fumble:
        move.ask.remark(sentences(tr("{name} has {luck} luck.", name=roll.who, luck=luck), if_nudged(nudged)))
    if difficulty and move.show_odds:
        chance = percent(odds.chances(roll.tally.count, difficulty)["success"])
        move.ask.remark(tr("The chance that a new throw succeeds is {chance}.", chance=chance))
    if way == "plus":
        move.record(LuckSpent(roll.who, luck - 1, nudged))
        return
    if bought := roll.score.result - roll.tally["highest"]:
        move.ask.remark(tr("It drops the +{bought} bought so far.", bought=bought))
    (tally,) = move.throw(dice.hand(roll.tally.count))
    move.record(LuckSpent(roll.who, luck - 1, dice.score(tally, difficulty), tally))
    earn_luck(move, roll.who, tally)
