"""Reading a pool of d10s, and its exact odds."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import comb
from typing import Literal, TypeAlias, cast

from votive.core import limits
from votive.core.dice import Counts
from votive.games.candle_in_the_dark import lore
from votive.kit import HIGHEST, Form, Hand, Message, Odds, Reading, Tally, tr

Focus: TypeAlias = Literal["tens", "matches"]

SIDES = 10
MOST_EFFECT = 99
MOST_DIFFICULTY = 999


def _tens_possible(hand: Hand, known: Counts) -> tuple[int, int]:
    return (1, hand.count) if known["highest"] == SIDES else (0, 0)


def _matches_possible(hand: Hand, known: Counts) -> tuple[int, int]:
    return hand.count if known["highest"] == 1 else 1, hand.count


# The dice that focus counts. Each after the first adds 1.
_FOCUSED: dict[Focus, Reading] = {
    "tens": Reading("tens", Message("Tens"), lambda faces: faces.count(SIDES), _tens_possible),
    "matches": Reading(
        "matches", Message("Dice showing the highest"), lambda f: f.count(max(f)), _matches_possible
    ),
}


def hand(count: int, focus: Focus, name: str | Callable[[int], str] = "", prefix: str = "") -> Hand:
    return Hand(name, count, SIDES, (HIGHEST, _FOCUSED[focus]), prefix)


def focus_bonus(tally: Tally) -> int:
    return max(0, *(tally.counts.get(key, 0) - 1 for key in _FOCUSED))


def chance(dice: int, effect: int, difficulty: int, focus: Focus) -> Fraction:
    ways = sum(ways for worth, ways in _ways(dice, focus).items() if worth + effect >= difficulty)
    return Fraction(ways, SIDES**dice)


def opposed(ours: tuple[int, int], theirs: tuple[int, int], focus: Focus) -> Fraction:
    """The chance that our dice and effect meet or beat theirs."""
    dice, effect = theirs
    wins = sum(ways * chance(*ours, worth + effect, focus) for worth, ways in _ways(dice, focus).items())
    return Fraction(wins, SIDES**dice)


def ask_focus(form: Form) -> Focus:
    labels = {"tens": tr("each extra 10 adds 1"), "matches": tr("each match adds 1")}
    # Translators: What extra tens or matching dice add to a roll.
    return cast(Focus, form.one_of("focus", tr("Focus"), labels, default="tens", rare=True))


def odds(form: Form) -> dict[str, Odds]:
    dice = form.integer("dice", tr("Dice"), 1, limits.DICE_IN_A_THROW, start=4)
    # Translators: The number that is added to the highest die.
    effect = form.integer("effect", tr("Effect"), 0, MOST_EFFECT, start=4)
    difficulty = form.integer("difficulty", tr("Difficulty"), 1, MOST_DIFFICULTY, start=13)
    focus = ask_focus(form)
    return {
        "success": Odds(tr("Success"), chance(dice, effect, difficulty, focus)),
        "critical": Odds(tr("Critical"), chance(dice, effect, difficulty + lore.CRITICAL_MARGIN, focus)),
    }


@cache
def _ways(dice: int, focus: Focus) -> Counter[int]:
    """How many throws are worth each number, focus included."""
    ways: Counter[int] = Counter()
    for highest in range(1, SIDES + 1):
        for matches in range(1, dice + 1):
            bonus = matches - 1 if focus == "matches" or highest == SIDES else 0
            ways[highest + bonus] += comb(dice, matches) * (highest - 1) ** (dice - matches)
    return ways
