"""The game's own copy of its adventure, and the pages that it gives to look up."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from votive.adventures.adventure import Adventure, under
from votive.adventures.names import PUBLIC, kind_of
from votive.core import reserved
from votive.core.documents.entries import Rows
from votive.core.language import Message, tr
from votive.core.move import Notes
from votive.core.view import Page

NOTE = reserved.NOTE_PREFIX + "adventure"


def note(adventure: Adventure) -> dict[str, str]:
    return {NOTE: msgspec.json.encode(adventure).decode()}


def of(notes: Notes) -> Adventure | None:
    return _decoded(notes[NOTE]) if NOTE in notes else None


def public_pages(notes: Notes) -> list[Page]:
    if (adventure := of(notes)) is None:
        return []
    rows = (
        *(("", paragraph) for paragraph in adventure.opening),
        *_under(tr("Goal"), adventure.goal),
        *_under(tr("Warnings"), adventure.warnings),
    )
    pages = (
        Page.titled(adventure.title, rows),
        *(Page.titled(each.label, each.rows) for each in adventure.sections),
    )
    return [each for each in pages if each.rows]


def gm_pages(notes: Notes) -> list[Page]:
    if (adventure := of(notes)) is None:
        return []
    pages = (
        Page.titled(Message("GM notes"), adventure.gm_notes),
        Page.titled(Message("The GM's foes"), adventure.foes),
    )
    return [replace(each, kind="gm") for each in pages if each.rows]


def whole(adventure: Adventure) -> Page:
    """All of it on one page, secrets included."""
    notes = note(adventure)
    opening, *rest = (*public_pages(notes), *gm_pages(notes)) or (Page.titled(adventure.title, ()),)
    return Page.titled(
        adventure.title, (*opening.rows, *(row for each in rest for row in under(each.title, each.rows)))
    )


def _under(label: str, texts: Sequence[str]) -> Rows:
    return tuple(("" if place else label, text) for place, text in enumerate(texts))


@lru_cache(maxsize=2)
def _decoded(text: str) -> Adventure:
    adventure = msgspec.json.decode(text, type=Adventure)
    if adventure.version > 1:
        return adventure
    public = tuple(page for page in adventure.sections if kind_of(page.title) in PUBLIC)
    kept = (row for page in adventure.sections if page not in public for row in under(page.title, page.rows))
    return replace(adventure, sections=public, gm_notes=(*kept, *adventure.gm_notes))
