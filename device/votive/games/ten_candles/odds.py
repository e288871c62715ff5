"""Exact odds."""

from fractions import Fraction
from functools import cache
from math import comb

from votive.core import limits
from votive.games.ten_candles.rules import CANDLES, Rules
from votive.games.ten_candles.setup import ask_rule_set
from votive.kit import Form, Odds, tr

SIXTH = Fraction(1, 6)


def odds(form: Form) -> dict[str, Odds]:
    pool = form.integer("pool", tr("Dice in the pool"), 0, CANDLES)
    hope = form.integer("hope", tr("Hope dice"), 0, limits.DICE_IN_A_THROW - CANDLES, default=0)
    candles = form.integer("candles", tr("Candles lit"), 1, CANDLES, default=max(pool, 1))
    rules = ask_rule_set(form)
    return {
        "success": Odds(tr("Success"), success(pool, hope, rules)),
        "narrates": Odds(tr("Roller narrates"), narrates(pool + hope, candles, rules)),
        "rolls": Odds(tr("Rolls left in the scene"), rolls_left(pool), chance=False),
    }


def success(pool: int, hope: int, rules: Rules) -> Fraction:
    return 1 - (5 * SIXTH) ** pool * ((4 if rules.hope_fives else 5) * SIXTH) ** hope


def narrates(dice: int, candles: int, rules: Rules) -> Fraction:
    if not rules.gm_dice:
        return Fraction(0)
    ways = ((mine, theirs) for mine in range(dice + 1) for theirs in range(min(mine, CANDLES - candles + 1)))
    return sum((_sixes(dice, mine) * _sixes(CANDLES - candles, theirs) for mine, theirs in ways), Fraction(0))


@cache
def rolls_left(pool: int) -> Fraction:
    """Expected rolls until a failure, that one included, with no cards or hope dice."""

    def succeeds_losing(ones: int) -> Fraction:
        rest = pool - ones
        return comb(pool, ones) * SIXTH**ones * ((5 * SIXTH) ** rest - (4 * SIXTH) ** rest)

    after_losses = sum(succeeds_losing(ones) * rolls_left(pool - ones) for ones in range(1, pool))
    # A success with no 1s leaves things as they were, which puts the answer on both sides.
    return (1 + after_losses) / (1 - succeeds_losing(0))


def _sixes(dice: int, count: int) -> Fraction:
    return comb(dice, count) * SIXTH**count * (5 * SIXTH) ** (dice - count)
