import itertools
from fractions import Fraction

import icepool
import pytest

from votive.core.dice import tally
from votive.core.form import submit
from votive.games.ten_candles import GAME, dice
from votive.games.ten_candles.rules import RULE_SETS


def odds(**args):
    return {key: answer.value for key, answer in submit(GAME.odds, args).items()}


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize(("pool", "hope", "dark"), [(0, 0, 1), (0, 2, 1), (1, 1, 2), (3, 0, 2), (2, 1, 2)])
def test_the_odds_equal_every_throw_judged_by_the_rules(rules, pool, hope, dark):
    hands = (dice.pool_hand(pool), dice.hope_hand(hope, rules), dice.pool_hand(dark))
    throws = itertools.product(*(itertools.product(range(1, 7), repeat=hand.count) for hand in hands))
    unjudged = (dice.unjudged("Ann", *map(tally, hands, faces), dire=False, card="") for faces in throws)
    rolls = [dice.judge(roll, rules) for roll in unjudged]
    ours = odds(pool=pool, hope=hope, candles=10 - dark, rules=rules.name)
    assert ours["success"] == Fraction(sum(roll.success for roll in rolls), len(rolls))
    assert ours["narrates"] == Fraction(sum(roll.narrator == "Ann" for roll in rolls), len(rolls))


@pytest.mark.parametrize(("pool", "hope", "candles"), [(10, 0, 10), (7, 2, 8), (4, 1, 6), (1, 3, 1)])
def test_the_published_odds_equal_icepools(pool, hope, candles):
    six, ours = icepool.d6 == 6, odds(pool=pool, hope=hope, candles=candles, rules="published")
    assert ours["success"] == (pool @ six + hope @ (icepool.d6 >= 5)).probability(">", 0)
    assert ours["narrates"] == ((pool + hope) @ six > (10 - candles) @ six).probability(True)


@pytest.mark.parametrize("pool", [1, 2, 5, 10])
def test_the_rolls_in_a_scene_equal_icepools_markov_chain(pool):
    die = icepool.d6.map(lambda face: icepool.Vector([int(face == 6), int(face == 1)]))

    def next_pool(left):
        return (left @ die).map(lambda seen: left - seen[1] if seen[0] else 0, star=False) if left else 0

    assert odds(pool=pool)["rolls"] == icepool.mean_time_to_absorb(next_pool, pool)


def test_the_two_published_figures():
    assert round(float(odds(pool=10)["rolls"]), 4) == 3.6819
    assert round(float(sum(odds(pool=pool)["rolls"] for pool in range(1, 11))), 2) == 23.81
