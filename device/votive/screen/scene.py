"""Everything in its place. A Scene is worked out once for each Display, and drawn many times."""

from collections.abc import Sequence

from msgspec import Struct
from pygame import Rect

from votive.screen.art import candles, tray
from votive.screen.drawing.boxes import seen_from_front
from votive.screen.drawing.marks import Mark
from votive.screen.drawing.paint import Size
from votive.screen.seats import Place


class Scene(Struct, frozen=True):
    sky: Rect  # The candles' room, where the air moves and cards burn.
    stands: tuple[candles.Stand, ...]
    spots: tuple[tray.Spot, ...] = ()
    places: tuple[Place, ...] = ()
    words: Sequence[Mark] = ()
    news: Sequence[Mark] = ()  # They ease in: a verdict, or a big moment's latest line.
    warning: Sequence[Mark] = ()  # It never fades.
    truth: Sequence[Mark] = ()  # It comes and goes in its own time.
    hold: Rect | None = None
    lying: bool = False  # The table sits all round it.
    candlelight: float = 1.0
    emblem: Rect | None = None  # Where a big moment has its picture.

    @property
    def marks(self) -> list[Mark]:
        return [
            *(mark for place in self.places for mark in place.marks),
            *self.words,
            *self.news,
            *self.warning,
            *self.truth,
        ]

    def written_on(self, size: Size) -> list[Rect]:
        """Where the sky has words or foes in it."""
        areas = [place.area for place in self.places if not place.facing]
        if self.lying:
            areas += [
                seen_from_front(mark.area, mark.facing, size)
                for mark in (*self.news, *self.words, *self.truth)
            ]
        return areas
