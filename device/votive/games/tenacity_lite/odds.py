"""Exact odds of a roll, before any luck."""

from fractions import Fraction
from functools import cache

from votive.core import limits
from votive.games.tenacity_lite import words
from votive.games.tenacity_lite.dice import MOST_DICE, SIDES
from votive.kit import Form, Message, Odds, percent, plural, tr

_CHANCES = {
    "success": Message("{chance} success"),
    "tie": Message("{chance} tie"),
    "failure": Message("{chance} failure"),
    "fumble": Message("{chance} fumble"),
}


def chances(dice: int, difficulty: int) -> dict[str, Fraction]:
    def clean_up_to(face: int) -> Fraction:
        """No die above `face`, and no more than one 1."""
        others = face - 1
        return Fraction(others**dice + dice * others ** (dice - 1), SIDES**dice) if face else Fraction(0)

    return {
        "success": clean_up_to(SIDES) - clean_up_to(difficulty),
        "tie": clean_up_to(difficulty) - clean_up_to(difficulty - 1),
        "failure": clean_up_to(difficulty - 1),
        "fumble": 1 - clean_up_to(SIDES),
    }


@cache
def chances_against_dice(dice: int, foe_dice: int) -> dict[str, Fraction]:
    total = dict.fromkeys(_CHANCES, Fraction(0))
    for face in range(1, SIDES + 1):
        is_highest = Fraction(face**foe_dice - (face - 1) ** foe_dice, SIDES**foe_dice)
        for outcome, chance in chances(dice, face).items():
            total[outcome] += is_highest * chance
    return total


def in_words(dice: int, odds: dict[str, Fraction]) -> str:
    parts = (tr(_CHANCES[outcome], chance=percent(chance)) for outcome, chance in odds.items() if chance)
    return plural(dice, "{count} die: {odds}.", "{count} dice: {odds}.", odds=", ".join(parts))


def ask(form: Form) -> dict[str, Odds]:
    dice = min(form.integer("dice", tr("Dice"), 1, limits.DICE_IN_A_THROW), MOST_DICE)
    difficulty = form.integer("difficulty", tr("Difficulty"), 1, SIDES, start=5)
    return {key: Odds(tr(words.OUTCOMES[key]), chance) for key, chance in chances(dice, difficulty).items()}
