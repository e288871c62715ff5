"""The GM's notes that are marked for a point in the night, as in "Midway: the bell stops"."""

import re
from functools import lru_cache
from typing import NamedTuple

from votive.adventures.adventure import Adventure
from votive.adventures.names import any_of
from votive.core.view import LIGHTS

EARLY, MIDWAY, LATE, LAST = LIGHTS, 6, 3, 1

# Patterns for a whole label, with a line for each of our languages.
_POINTS = {
    EARLY: """early(?: on| in the night| game)?|at the (?:start|beginning)
        früh|(?:am|zu) (?:anfang|beginn)
        al (?:principio|inicio|comienzo)|temprano
        au début|tôt
        all['’]inizio|presto
        na początku|wcześnie
        no (?:começo|início)|cedo
        в начале|вначале|рано""",
    MIDWAY: """(?:mid|half)-?way(?: through)?|mid ?(?:point|game)|(?:in the )?middle
        (?:in der |zur )?(?:mitte|halbzeit)
        (?:a|hacia) (?:la )?mitad
        à mi-parcours|au milieu
        a metà
        w połowie
        no meio|na metade
        в середине""",
    LATE: """late(?: on| in the night| game)?|(?:near|towards?) the end
        spät|gegen ende
        (?:hacia el|al) final|tarde
        vers la fin|tard
        verso la fine|tardi
        pod koniec|późno
        perto do (?:fim|final)
        ближе к концу|в конце|поздно""",
    LAST: """(?:(?:for|at) )?(?:the )?(?:last|final) candle
        (?:für die )?letzte kerze
        (?:para la )?última vela
        (?:pour la )?dernière bougie
        (?:per l['’])?ultima candela
        na ostatnią świecę|ostatnia świeca
        para a última vela
        для последней свечи|последняя свеча""",
}
_CANDLES = r"(?:candles?|kerzen?|velas?|bougies?|candel[ae]|świec[aey]?|свеч(?:[аи]|ей))"
_COUNTED = rf"""(?:(?:at|with|bei|con|à|avec|a|przy|com|при) )?(?:10|[1-9]) {_CANDLES}(?: left| burning)?
    (?:at )?{_CANDLES} (?:10|[1-9])"""
_LABEL = "|".join(map(any_of, (*_POINTS.values(), _COUNTED)))
# It is compiled when it is first used, since that would slow every start.
MARK = rf"(?i)(?:^|(?<=[.!?…;”\"»)] ))({_LABEL})(?: ?:| [-–—] |$)"


class TimedNote(NamedTuple):
    candles: int  # It is due once no more than this many burn.
    label: str  # As it was typed.
    text: str


def notes(adventure: Adventure) -> tuple[TimedNote, ...]:
    """In the night's order."""
    found = (
        TimedNote(candles_at(point), point, text) for point, _, text in _pieces(adventure) if point and text
    )
    return tuple(sorted(found, key=lambda note: -note.candles))


def other_notes(adventure: Adventure) -> list[tuple[str, str]]:
    return [(label, text) for point, label, text in _pieces(adventure) if not point and (label or text)]


@lru_cache(maxsize=4)  # It is asked after every move.
def _pieces(adventure: Adventure) -> list[tuple[str, str, str]]:
    """Each one's point, if it has one, its label and its text. A mark ends with its paragraph."""
    pieces, heading = [], ""
    for label, paragraph in adventure.gm_notes:
        if label or re.fullmatch(MARK, paragraph):
            heading = label if re.match(MARK, label) else "" if label else paragraph
        unmarked, *marked = re.split(MARK, paragraph)
        pieces.append((heading.rstrip(": "), label, unmarked.strip()))
        pieces += [(point, "", text.strip()) for point, text in zip(marked[::2], marked[1::2], strict=True)]
    # A line of music needs nothing of the GM, so it is never due.
    return [
        ("", point, text) if point and (candles_at(point), text) in adventure.music else (point, label, text)
        for point, label, text in pieces
    ]


def candles_at(label: str) -> int:
    """A heading may go on after its mark, as "Late: the boiler room" does."""
    mark = re.split(MARK, label)[1]
    if number := re.search("[0-9]+", mark):
        return int(number[0])
    return next(count for count, names in _POINTS.items() if re.fullmatch(any_of(names), mark, re.I))
