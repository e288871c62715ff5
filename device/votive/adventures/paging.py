"""Cutting text into pages that can be read aloud from a small screen."""

import re
import textwrap
from collections.abc import Iterable, Iterator

ROW_CHARACTERS = 300  # A menu scrolls by rows, so each must fit the screen.
_SENTENCE = r".+?(?:(?<![.!?…])[.!?…]+[\"'”’»)]*(?:\s+(?![a-z])|$)|[。！？]+[」』]?\s*|$)"
_ABBREVIATION = r"\b(?:Mrs?|Ms|Dr|St|Mt|Prof|Capt|Sgt|[A-Z])\.\s+$"


def paged(paragraphs: Iterable[str], most: int) -> list[str]:
    """Pages of at most `most` characters. A paragraph that fits on one is never split."""
    pages: list[str] = []
    for paragraph in paragraphs:
        for piece in [paragraph] if len(paragraph) <= most else _pieces(paragraph, most):
            if pages and len(pages[-1]) + 1 + len(piece) <= most:
                pages[-1] += " " + piece
            else:
                pages.append(piece)
    return pages


def short_rows(rows: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """A long text goes on in rows that have no label."""
    for label, text in rows:
        for place, piece in enumerate(paged([text], ROW_CHARACTERS)):
            yield "" if place else label, piece


def _pieces(paragraph: str, most: int) -> Iterator[str]:
    sentence = ""
    for match in re.finditer(_SENTENCE, paragraph):
        sentence += match[0]
        if match.end() == len(paragraph) or not re.search(_ABBREVIATION, match[0][-12:]):
            yield from textwrap.wrap(sentence, most)
            sentence = ""
