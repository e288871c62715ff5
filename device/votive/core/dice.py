"""Dice as the rules see them: a Tally of the few counts that matter, with faces as optional detail."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from votive.core.action import Field
from votive.core.form import Barred, Form
from votive.core.language import Label, Message, plural, tr

Roller: TypeAlias = Callable[[int], int]  # From a die's sides to the face that it shows.
Counts: TypeAlias = Mapping[str, int]
OUTCOME, SUCCESS, FAILURE = "success", "yes", "no"  # The field for quick dice, and its two answers.


class Reading(Struct, frozen=True):
    """One number that the rules take from a handful of dice."""

    key: str
    label: Label
    of: Callable[[Sequence[int]], int]
    # The least and most that it can be, given the earlier readings of the same hand.
    bounds: Callable[["Hand", Counts], tuple[int, int]]


class Hand(Struct, frozen=True):
    """Dice to throw together. With real dice, a reading's field is named `prefix` plus its key."""

    name: str | Callable[[int], str]  # Words for so many of them, such as "3 hope dice", or just "hope".
    count: int
    sides: int
    readings: tuple[Reading, ...]
    prefix: str = ""

    def in_words(self) -> str:
        if callable(self.name):
            return self.name(self.count)
        if self.name:
            # Translators: {name} is their kind, or the foe who throws them.
            return plural(self.count, "{count} {name} die", "{count} {name} dice", name=self.name)
        return so_many(self.count)


class Tally(Struct, frozen=True, array_like=True):
    """What a Hand showed. `faces` is empty when the dice were real."""

    count: int
    sides: int
    counts: dict[str, int]
    faces: tuple[int, ...] = ()

    def __getitem__(self, key: str) -> int:
        if key not in self.counts:
            raise KeyError(f"The Hand has no reading {key!r}, only {list(self.counts)}.")
        return self.counts[key]

    def shown(self, *entered: int) -> tuple[int | None, ...]:
        """A face for each die. Of real dice only the `entered` ones are known, and the rest are None."""
        return self.faces or (*entered, *[None] * (self.count - len(entered)))


def so_many(count: int) -> str:
    return plural(count, "{count} die", "{count} dice")


def showing(face: int, key: str, label: Label = "") -> Reading:
    """How many dice show `face`. Use it beside other `showing` readings only."""
    return Reading(
        key,
        label or key.capitalize(),
        lambda faces: faces.count(face),
        lambda hand, known: (0, hand.count - sum(known.values())),
    )


def at_least(face: int, key: str, label: Label) -> Reading:
    """How many dice show `face` or more."""
    return Reading(
        key, label, lambda faces: sum(each >= face for each in faces), lambda hand, _: (0, hand.count)
    )


# Translators: The sum of the faces of some dice.
TOTAL = Reading("total", Message("Total"), sum, lambda hand, _: (hand.count, hand.count * hand.sides))
HIGHEST = Reading(
    "highest",
    Message("Highest"),
    lambda faces: max(faces, default=0),
    lambda hand, _: (1, hand.sides) if hand.count else (0, 0),
)


def tally(hand: Hand, faces: tuple[int, ...]) -> Tally:
    return Tally(hand.count, hand.sides, {reading.key: reading.of(faces) for reading in hand.readings}, faces)


def roll(hand: Hand, roller: Roller) -> Tally:
    return tally(hand, tuple(roller(hand.sides) for _ in range(hand.count)))


def enter(hand: Hand, form: Form) -> Tally:
    """Ask the table what its own dice show, skipping whatever follows from earlier answers."""
    dice = hand.in_words()
    if hand.count:
        # Translators: {dice} is such as "3 hope dice".
        form.remark(tr("Throw {dice} (d{sides}).", dice=dice, sides=hand.sides))
    known: dict[str, int] = {}
    for reading in hand.readings:
        low, high = reading.bounds(hand, known)
        # Translators: A field's label, such as "Sixes of 3 hope dice".
        label = tr("{reading} of {dice}", reading=reading.label, dice=dice)
        known[reading.key] = form.integer(hand.prefix + reading.key, label, low, high, thrown=True)
    return Tally(hand.count, hand.sides, known)


def enter_outcome(form: Form, barred: Barred) -> bool:
    """Ask the table only whether its own dice succeed. `barred` rules out SUCCESS or FAILURE."""
    choices = {SUCCESS: tr("Success"), FAILURE: tr("Failure")}
    return form.one_of(OUTCOME, tr("The dice show"), choices, barred=barred, thrown=True) == SUCCESS


def is_outcome(field: Field) -> bool:
    return field.thrown and field.kind == "one_of"
