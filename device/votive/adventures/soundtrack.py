"""The music and the sounds that an adventure names, as in "Midway: drums.mp3" under "Music"."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from votive.adventures import timed
from votive.adventures.adventure import MusicLines
from votive.adventures.names import MUSIC, SOUNDS, kind_of
from votive.core.documents.entries import Rows

if TYPE_CHECKING:
    from votive.adventures.markup import Block

ENDINGS = (".mp3", ".m4a", ".aac", ".ogg", ".opus", ".flac", ".wav", ".aif", ".aiff", ".wma")
ENDING = re.compile(rf"(?:{'|'.join(map(re.escape, ENDINGS))})\b", re.I)
MOST_LINES = 50

_HEADING = rf"(?i)\W*(?:(?P<music>{MUSIC})|(?P<sounds>{SOUNDS}))\W*"
_IN_A_NOTE = rf"(?i)(?:^|(?<=[.!?;] ))({MUSIC}|{SOUNDS}) ?: (.+?(?:[.!?](?= )|$))"
_NAME = rf"(?i)(.+?{ENDING.pattern}[^,;]*|.+)[,; ]*"
_LABELLED = r"(.+?)(?: ?:| [-–—]) (.+)"


def read(blocks: list["Block"]) -> tuple[MusicLines, Rows]:
    """The lines of music, and each sound's label and file."""
    lines = list(_lines(blocks))[:MOST_LINES]
    music = tuple((candles, text) for kind, candles, text in lines if kind == "music")
    sounds = (_sound(name) for kind, _, text in lines if kind == "sounds" for name in names_in(text))
    return music, tuple(dict.fromkeys(sounds))


def names_in(line: str) -> list[str]:
    """A comma after a file's ending begins another name."""
    return [name.removesuffix(".") for name in re.findall(_NAME, line)]


def _sound(text: str) -> tuple[str, str]:
    stem = ENDING.split(text)[0]
    found = re.fullmatch(_LABELLED, stem)
    return (found[1], text[found.start(2) :]) if found else (stem, text)


def _lines(blocks: list["Block"]) -> Iterator[tuple[str, int, str]]:
    """Each one's kind, its point in candles, and its text."""
    section = point = ""
    section_level = point_level = 0
    for block in blocks:
        text, level = block.whole, block.level
        if kind := _kind(text):
            section, section_level = kind, level
            point = "" if 0 < level <= point_level else point
            continue
        if _is_a_heading(block):
            point, point_level = text if re.match(timed.MARK, text) else "", level
            section = section if point and not 0 < level <= section_level else ""
        unmarked, *marked = re.split(timed.MARK, text)
        for mark, piece in ((point, unmarked), *zip(marked[::2], marked[1::2], strict=True)):
            candles, piece = timed.candles_at(mark) if mark else timed.EARLY, piece.strip()
            if labelled := re.findall(_IN_A_NOTE, piece):
                # "Sound: dripping water" describes a place.
                named = (each for each in labelled if _kind(each[0]) == "music" or ENDING.search(each[1]))
                yield from ((_kind(label), candles, name) for label, name in named if _is_a_name(name))
            elif section and _is_a_name(piece):
                yield section, candles, piece
            elif piece and not section_level:
                section = ""  # Without "#" headings, prose ends the list.


def _kind(heading: str) -> str:
    return (found.lastgroup or "") if (found := re.fullmatch(_HEADING, heading)) else ""


def _is_a_heading(block: "Block") -> bool:
    text = block.whole
    stands_out = (block.bold or text.isupper()) and not (block.bullet or ENDING.search(text))
    is_named = re.fullmatch(timed.MARK, text) or (kind_of(text.partition(":")[0]) and not ENDING.search(text))
    return bool(block.level or stands_out or is_named or text.endswith(":"))


def _is_a_name(text: str) -> bool:
    """Whether it names a file, and is no sentence about the music."""
    return bool(ENDING.search(text)) or 0 < len(text.split()) <= (2 if text.endswith(tuple(".!?")) else 8)
