"""From a file's bytes to tidy lines, and from Markdown's marks to plain words."""

import re
from functools import cache

from markdown_it import MarkdownIt

from votive.core import limits, loose_toml
from votive.core.refusal import require
from votive.core.words import tidy

MOST_LINES = 5_000  # Each takes a moment to read, and the table waits meanwhile.
LONGEST_PARAGRAPH = 20_000
_SAVE_AS_TEXT = "Save it as plain text or Markdown."
_OTHER_FORMATS = {
    "PK\x03\x04": "a Word or OpenDocument file",
    "ÐÏ\x11à": "a Word file",
    "%PDF-": "a PDF",
    "{\\rtf": "rich text",
    "<!DOCTYPE": "a web page",
    "<!doctype": "a web page",
    "<html": "a web page",
}
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_INVISIBLE = re.compile(
    r"[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]|\x1b\[[0-9;]*m"
)  # And a terminal's colours.


def decode(raw: bytes) -> str:
    _refuse_other_formats(raw[:16].decode("latin-1"))
    return loose_toml.decode(raw)


def split(text: str) -> tuple[list[str], list[str]]:
    """Its lines, and its comments, which a Markdown preview would hide from the players."""
    most = limits.DOCUMENT_BYTES
    require(len(text.encode(errors="replace")) <= most, f"The file is over the limit of {most // 1024} KB.")
    _refuse_other_formats(text.lstrip("\ufeff \r\n"))
    require("\0" not in text, f"The file is not plain text. {_SAVE_AS_TEXT}")
    text = _INVISIBLE.sub("", _in_its_own_alphabet(text)).replace("\r\r\n", "\n")
    require(len(text.splitlines()) <= MOST_LINES, f"The file has over {MOST_LINES:,} lines. Shorten it.")
    lines = (line.rstrip() for line in _COMMENT.sub("", text).splitlines())
    comments = (tidy(comment) for comment in _COMMENT.findall(text))
    return [line for line in lines if not re.fullmatch(r"\s*(```|~~~)\w*", line)], [*filter(None, comments)]


def plain(marked: str) -> str:
    """Emphasis and links give up their marks. Anything like HTML stays as it was typed."""
    require(
        len(marked) <= LONGEST_PARAGRAPH,
        f"One paragraph has over {LONGEST_PARAGRAPH:,} characters. Break it up with empty lines.",
    )
    tokens = _markdown().parseInline(marked)[0].children or ()
    return tidy("".join(token.content for token in tokens if token.type != "image"))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})


def _refuse_other_formats(start: str) -> None:
    for signature, name in _OTHER_FORMATS.items():
        require(not start.startswith(signature), f"The file is {name}, not plain text. {_SAVE_AS_TEXT}")


def _in_its_own_alphabet(text: str) -> str:
    """Whatever is not Unicode comes here as Windows-1252. If most letters have accents, it was not that."""
    letters = [letter for letter in text[:4_000] if letter.isalpha()]
    if sum(not letter.isascii() for letter in letters) * 2 <= len(letters):
        return text
    try:
        raw = text.encode("cp1252")
    except UnicodeEncodeError:
        return text
    from charset_normalizer import from_bytes

    guess = from_bytes(raw, cp_isolation=["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp1252"]).best()
    return str(guess) if guess else text
