"""From a file's bytes to tidy lines, and from Markdown's marks to plain words."""

import re
from functools import cache

from markdown_it import MarkdownIt

from votive.core import limits, loose_toml
from votive.core.language import Message, plural, tr
from votive.core.refusal import Refusal, require
from votive.core.words import sentences, tidy

MOST_LINES = 5_000  # Each takes a moment to read, and the table waits meanwhile.
MOST_BRACKETS = 5_000  # Markdown searches far ahead from each one.
LONGEST_PARAGRAPH = 20_000
_SAVE_AS_TEXT = Message("Save it as plain text or Markdown.")
_OTHER_FORMATS = {
    "PK\x03\x04": Message("The file is a Word or OpenDocument file, not plain text."),
    "ÐÏ\x11à": Message("The file is a Word file, not plain text."),
    "%PDF-": Message("The file is a PDF, not plain text."),
    "{\\rtf": Message("The file is rich text, not plain text."),
    **dict.fromkeys(("<!DOCTYPE", "<!doctype", "<html"), Message("The file is a web page, not plain text.")),
}
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
# Marks with no width, and a terminal's colours.
_INVISIBLE = re.compile(r"[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]|\x1b\[[0-9;]*m")


def decode(raw: bytes) -> str:
    _refuse_other_formats(raw[:16].decode("latin-1"))
    return loose_toml.decode(raw)


def split(text: str) -> tuple[list[str], list[str]]:
    """Its lines, and its comments, which a Markdown preview would hide from the players."""
    most = limits.DOCUMENT_BYTES
    require(
        len(text.encode(errors="replace")) <= most,
        tr("The file is over the limit of {size} KB.", size=most // 1024),
    )
    _refuse_other_formats(text.lstrip("\ufeff \r\n"))
    not_text = sentences(tr("The file is not plain text."), tr(_SAVE_AS_TEXT))
    require("\0" not in text, not_text)
    require(
        text.count("[") <= MOST_BRACKETS, tr("The file has over {most} square brackets.", most=MOST_BRACKETS)
    )
    text = _INVISIBLE.sub("", _in_its_own_alphabet(text)).replace("\r\r\n", "\n")
    require(
        len(text.splitlines()) <= MOST_LINES,
        plural(
            MOST_LINES,
            "The file has over {count} line. Shorten it.",
            "The file has over {count} lines. Shorten it.",
        ),
    )
    lines = (line.rstrip() for line in _COMMENT.sub("", text).splitlines())
    comments = (tidy(comment) for comment in _COMMENT.findall(text))
    return [line for line in lines if not re.fullmatch(r"\s*(```|~~~)\w*", line)], [*filter(None, comments)]


def plain(marked: str) -> str:
    """Emphasis and links give up their marks. Anything like HTML stays as it was typed."""
    if len(marked) > LONGEST_PARAGRAPH:
        raise Refusal(
            plural(
                LONGEST_PARAGRAPH,
                "One paragraph has over {count} character. Break it up with empty lines.",
                "One paragraph has over {count} characters. Break it up with empty lines.",
            )
        )
    tokens = _markdown().parseInline(marked)[0].children or ()
    return tidy("".join(token.content for token in tokens if token.type != "image"))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})


def _refuse_other_formats(start: str) -> None:
    for signature, what_it_is in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise Refusal(sentences(tr(what_it_is), tr(_SAVE_AS_TEXT)))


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
