"""What can be read off any game's past moves: its pace, its latest doings and its dice."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from votive.core.language import Message, tr
from votive.core.view import Page, Told
from votive.table.history import History, in_words

RECENT_MOVES = 12
MOVES_FOR_THE_PACE = 120
MOVES_IN_A_NIGHT = 1_000
LONGEST_LULL = 30 * 60  # A longer gap between rolls was a break, or a clock that jumped.
BETWEEN_NIGHTS = 8 * 3600

Backwards: TypeAlias = Iterable[tuple[int, tuple[Told, ...]]]  # Each move's time and words, the latest first.


class Lookback(NamedTuple):
    pace: float  # Mean seconds from one roll to the next, lately; 0 while there are too few to say.
    pages: tuple[Page, ...]


def look_back(history: History) -> Lookback:
    moves = list(islice(history.backwards(), MOVES_IN_A_NIGHT))
    lately = filter(None, (in_words(told) for _, told in moves[:RECENT_MOVES]))
    pages = (Page.titled(Message("Latest moves"), (("", words) for words in lately)), _face_counts(moves))
    return Lookback(_pace(moves[:MOVES_FOR_THE_PACE]), tuple(page for page in pages if page.rows))


def _pace(moves: Backwards) -> float:
    times = [at for at, told in moves if any(part.cue == "roll" for part in told)]
    gaps = [later - earlier for later, earlier in pairwise(times) if 0 <= later - earlier <= LONGEST_LULL]
    return sum(gaps) / len(gaps) if len(gaps) >= 4 else 0.0


def _face_counts(moves: Backwards) -> Page:
    seen: dict[int, Counter[int]] = {}
    later: int | None = None
    for at, told in moves:
        if later is not None and later - at > BETWEEN_NIGHTS:
            break
        later = at
        for tally in (tally for part in told for tally in part.thrown if tally.faces):
            seen.setdefault(tally.sides, Counter()).update(tally.faces)
    rows = (
        (
            tr("{face}s on a d{sides}", face=face, sides=sides),
            tr("{seen} thrown, {expected:.1f} expected", seen=counts[face], expected=counts.total() / sides),
        )
        for sides, counts in sorted(seen.items())
        for face in range(1, sides + 1)
    )
    return Page.titled(Message("Blame the dice"), rows)
