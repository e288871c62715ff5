"""What a chronicle holds. These shapes are also its JSON, so fields may be added but never changed."""

from datetime import datetime

from msgspec import Struct

from votive.core.view import Cue


class Die(Struct, frozen=True):
    sides: int
    face: int | None  # None for a real die whose face nobody entered.
    role: str = "plain"
    mark: str = ""


class Card(Struct, frozen=True):
    title: str
    text: str
    spent: bool
    secret: bool


class Meter(Struct, frozen=True):
    label: str
    value: int
    most: int


class Character(Struct, frozen=True):
    name: str
    character: str
    caption: str
    standing: str
    fate: str  # The words of their death.
    meters: tuple[Meter, ...]
    cards: tuple[Card, ...]
    message_seconds: float | None
    about: str = ""  # Who they are. It is among the cards too.


class Line(Struct, frozen=True):
    at: datetime
    text: str
    kind: Cue
    who: str
    dice: tuple[Die, ...] = ()
    card: Card | None = None
    shown: Card | None = None  # The card that is played.
    bookkeeping: bool = False
    story: str = ""  # These two mean what they do in `Told`.
    passing: bool = False
    # The rest are for a truth or a remembered line, and mean what they do in `core.line`.
    number: int | None = None
    words: str = ""
    struck: bool = False
    by_ear: bool = False
    voice_seconds: float | None = None
    truth: int | None = None
    replaces: int | None = None
    replaced_by: int | None = None
    of_a_beat: bool = False  # It was told of the line before it.

    @property
    def stands(self) -> bool:
        return not (self.struck or self.replaced_by)


class Chapter(Struct, frozen=True):
    title: str
    lights: int  # Burning as it opens.
    lines: list[Line]
    scene_title: str = ""  # The GM's name for it.
    ritual: bool = False  # A round of truths, which opens the chapter after it.


class Point(Struct, frozen=True):
    rolls: int  # Made so far.
    value: int
    most: int


class Chart(Struct, frozen=True):
    label: str
    who: str  # Empty for the table's own meter.
    points: tuple[Point, ...]

    @property
    def top(self) -> int:
        """The height of its scale."""
        return max(1, *(max(point.value, point.most) for point in self.points))


class Page(Struct, frozen=True):
    title: str
    rows: tuple[tuple[str, str], ...]
    kind: str = "record"  # Or "story", which only repeats lines of the chapters.


class Chronicle(Struct, frozen=True, kw_only=True):
    format: int = 1
    game: str
    title: str
    adventure: str | None = None
    opening: tuple[str, ...] = ()  # The adventure's, in paragraphs.
    began: datetime
    latest: datetime
    finished: bool
    lights: int
    rolls: int
    players: tuple[Character, ...]
    others: tuple[Character, ...]
    chapters: tuple[Chapter, ...]
    charts: tuple[Chart, ...]
    pages: tuple[Page, ...]
