"""An adventure as a game holds it. Stored games have these shapes, so give a new field a default."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from votive.core.documents.entries import Rows
from votive.core.language import Message

# The titles that we give to pages. They are stored in English, and translated where they are shown.
PLACES = Message("Places")
CHARACTERS = Message("Ready-made characters")
MORE = Message("More", "section of an adventure")
_OUR_TITLES = {title.text: title for title in (PLACES, CHARACTERS, MORE)}

MusicLines = tuple[tuple[int, str], ...]  # Each as it was typed, after its point in the night, in candles.


class PublicPage(Struct, frozen=True):
    title: str
    rows: Rows

    @property
    def label(self) -> str | Message:
        return _OUR_TITLES.get(self.title, self.title)


class Adventure(Struct, frozen=True, omit_defaults=True):
    title: str
    opening: tuple[str, ...]  # Paragraphs.
    goal: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    sections: tuple[PublicPage, ...] = ()  # Anyone may read these, and none of what follows.
    foes: Rows = ()
    gm_notes: Rows = ()
    version: int = 1  # In version 1, `sections` also held every section of an unknown kind.
    music: MusicLines = ()
    sounds: Rows = ()  # Each one's label and file.

    @property
    def characters(self) -> Rows:
        return next((page.rows for page in self.sections if page.title == CHARACTERS.text), ())


class Playable(NamedTuple):
    """An adventure in a list. It is not parsed until it is loaded."""

    title: str
    game: str  # The id of the only game that it is for. The owner's own have none.
    load: Callable[[], Adventure]
    translated_title: str = ""  # If it loads in the table's language. Commands still go by `title`.


def paragraphs(rows: Rows) -> tuple[str, ...]:
    return tuple(": ".join(filter(None, row)) for row in rows)


def under(label: str, rows: Rows) -> Rows:
    """The rows, with `label` on the first, or above it if it has its own."""
    if not label:
        return rows
    return ((label, rows[0][1]), *rows[1:]) if rows and not rows[0][0] else ((label, ""), *rows)
