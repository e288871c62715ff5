"""What every game's corrections share: their place in the menu, and a roll made by the wrong hand."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from votive.core.form import Barred
from votive.core.move import Move, Verb

S = TypeVar("S")

GROUP = "Corrections"


def reassigning(run: Callable[[Move[S]], None]) -> Verb[S]:
    return Verb("reassign", "The wrong hand rolled", run, group=GROUP)


def ask_right_hand(move: Move[Any], names: Iterable[str], was: str, barred: Barred) -> str:
    """Who should have made the roll that `was` made."""
    return move.ask.one_of("who", "Give it to", names, barred={**barred, was: f"It is already {was}'s roll."})


def reassigned(was: str, who: str) -> str:
    return f"That roll was {who}'s, not {was}'s."
