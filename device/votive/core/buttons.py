"""The buttons' names, and what their pins report."""

from msgspec import Struct

from votive.core import limits

CONSOLE = ("roll", "burn", "ok", "back", "prev", "next")
PAUSE = "pause"  # An optional button that anyone can reach.
SEATS = tuple(f"seat{number}" for number in range(1, limits.PLAYERS + 1))


class Edge(Struct, frozen=True):
    """A button's level, stamped with the loop's clock at the moment that it was read."""

    button: str
    down: bool
    at: float
    source: str = "pins"  # Two sources may each have a button of one name.
    # Nobody made this edge: the button was found so at start-up, or its source was lost.
    # It ends any gesture in progress and starts none.
    void: bool = False
