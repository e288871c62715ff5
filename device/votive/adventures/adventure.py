"""An adventure as it has been read. Stored games hold these shapes, so give a new field a default."""

from typing import TypeAlias

from msgspec import Struct

Rows: TypeAlias = tuple[tuple[str, str], ...]  # A label and its text; either may be empty.


class Section(Struct, frozen=True):
    title: str
    rows: Rows


class Adventure(Struct, frozen=True, omit_defaults=True):
    title: str
    opening: tuple[str, ...]  # Paragraphs.
    goal: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()  # Anyone may read these, and none of what follows.
    foes: Rows = ()
    gm_notes: Rows = ()


def paragraphs(rows: Rows) -> tuple[str, ...]:
    return tuple(": ".join(filter(None, row)) for row in rows)
