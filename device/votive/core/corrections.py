"""What every game's corrections share: their place in the menu, counters, and a roll by the wrong hand."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from votive.core.form import Barred
from votive.core.language import Label, Message, tr
from votive.core.move import Move, Verb

S = TypeVar("S")

GROUP = Message("Corrections")


def correction(name: str, label: Label, run: Callable[[Move[S]], None]) -> Verb[S]:
    return Verb(name, label, run, group=GROUP)


def reassigning(run: Callable[[Move[S]], None]) -> Verb[S]:
    return correction("reassign", Message("The wrong hand rolled"), run)


def ask_number(move: Move[Any], key: str, label: str, low: int, high: int, now: int) -> int:
    """A new value for a counter. It stays as it is `now` unless one is given, even above `high`."""
    return move.ask.integer(key, label, low, max(high, now), default=now)


def ask_right_hand(move: Move[Any], names: Iterable[str], was: str, barred: Barred) -> str:
    """Who should have made the roll that `was` made."""
    already = tr("It is already {name}'s roll.", name=was)
    return move.ask.one_of("who", tr("Give it to"), names, barred={**barred, was: already})


def reassigned(was: str, who: str) -> str:
    return tr("That roll was {name}'s, not {other}'s.", name=who, other=was)
