"""Exact odds of one throw."""

from fractions import Fraction
from functools import cache

from votive.core import limits
from votive.games.claus_manor.state import FOLK_TALE
from votive.kit import Form, Message, Odds, Refusal, percent, require, tr

LABELS = {
    "worse": Message("Things get worse"),
    "complication": Message("Success with a complication"),
    "success": Message("Success"),
    "spirit_rises": Message("Spirit rises"),
}


@cache
def chances(light: int, dark: int, spirit: int) -> dict[str, Fraction]:
    def none_above(face: int, dice: int = light + dark) -> Fraction:
        return Fraction(face, 6) ** dice

    def dark_on_top_with(face: int) -> Fraction:
        return (none_above(face, dark) - none_above(face - 1, dark)) * none_above(face, light)

    return {
        "worse": none_above(3),
        "complication": none_above(5) - none_above(3),
        "success": 1 - none_above(5),
        "spirit_rises": sum(map(dark_on_top_with, range(spirit + 1, 7)), Fraction(0)),
    }


def spirit_risk(light: int, dark: int, spirit: int) -> str:
    chance = percent(chances(light, dark, spirit)["spirit_rises"])
    if spirit == FOLK_TALE - 1:
        # Translators: The chance that a servant leaves play, and becomes a legend.
        return tr("{chance} folk tale", chance=chance)
    return tr("{chance} Spirit rises", chance=chance)


def in_words(light: int, dark: int, spirit: int) -> str:
    odds = {outcome: percent(chance) for outcome, chance in chances(light, dark, spirit).items()}
    text = tr("{success} success, {complication} complication, {worse} worse", **odds)
    # Translators: The chances of each outcome, and then such as "42% Spirit rises".
    return tr("{odds}; {risk}", odds=text, risk=spirit_risk(light, dark, spirit)) if dark else text


def ask(form: Form) -> dict[str, Odds]:
    most = limits.DICE_IN_A_THROW
    light = form.integer("light", tr("Light dice"), 0, most, default=0, start=1)
    dark = form.integer("dark", tr("Dark dice"), 0, most, default=0)
    spirit = form.integer("spirit", tr("Spirit"), 1, FOLK_TALE, default=1)
    require(light + dark, tr("A throw needs a die."), "A throw needs a die. Add light=1 or dark=1.")
    if light + dark > most:
        raise Refusal(tr("A throw has at most {most} dice, not {total}.", most=most, total=light + dark))
    return {key: Odds(tr(LABELS[key]), chance) for key, chance in chances(light, dark, spirit).items()}
