"""What a backup may hold. A file that is not named here is neither written to one nor taken from one."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta

from votive.core import limits
from votive.storage import format_1
from votive.storage.documents import ENDINGS
from votive.storage.journal_format import Entry, Kind
from votive.storage.preferences import Changed
from votive.voice.recordings import Recording

FORMAT = 2
MANIFEST = "votive-backup.json"
MB = 2**20

MOST_BYTES = 4_000 * MB  # Packed or unpacked. FAT32 takes no file of 4 GB.
MOST_FILES = 30_000
INDEX_BYTES = 4 * MB  # The zip's own list of its files, which is read whole.
MANIFEST_BYTES = MB
JOURNAL_BYTES = 32 * MB
ENTRY_BYTES = 2 * MB
DETAILS_BYTES = 8 * MB

_GAMES = r"games/[0-9]{4,9}\."
_JOURNAL = re.compile(_GAMES + "jsonl")
_DETAILS = re.compile(_GAMES + r"recordings/details\.json")
_SOUND = re.compile(_GAMES + rf"(recordings/[0-9a-f]{{16}}\.wav|{format_1.FILE.pattern})")
_DOCUMENT = re.compile(r"([a-z]+)/[^./~][^/]*?(\.[^./]*)?")

Number = Annotated[int, Meta(ge=0, le=999_999_999)]
Moment = Annotated[int, Meta(ge=-(2**35), le=2**35)]  # Unix seconds, within what `datetime` accepts.
Details = dict[Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")], Recording]
_LINE = msgspec.json.Decoder(tuple[Number, Kind, Moment, str, int])  # An Entry, with its body as text.


class Manifest(msgspec.Struct, frozen=True):
    format: int
    files: int  # How many others there are, so that a lost one is noticed.
    games: dict[Number, format_1.ShelfLabel]
    opened: int | None
    settings: dict[str, Changed]
    names: tuple[str, ...]


def folder_of(number: int, kind: str) -> str:
    return f"games/{number:04}.{kind}"


def journal_of(number: int) -> str:
    return f"games/{number:04}.jsonl"


def details_of(number: int) -> str:
    return f"{folder_of(number, 'recordings')}/details.json"


def sound_of(number: int, name: str) -> str:
    return f"{folder_of(number, 'recordings')}/{name}.wav"


def line_of(entry: Entry) -> bytes:
    seq, kind, at, body, crc = entry
    return msgspec.json.encode((seq, kind, at, body.decode(), crc)) + b"\n"


def entry_of(line: bytes) -> Entry:
    seq, kind, at, text, crc = _LINE.decode(line)
    return Entry(seq, kind, at, text.encode(), crc)


def most_bytes(name: str) -> int | None:
    """How big the file of this name may be, or None if a backup holds no such file."""
    if name == MANIFEST:
        return MANIFEST_BYTES
    for pattern, most in (
        (_JOURNAL, JOURNAL_BYTES),
        (_DETAILS, DETAILS_BYTES),
        (_SOUND, limits.RECORDING_BYTES),
    ):
        if pattern.fullmatch(name):
            return most
    if (found := _DOCUMENT.fullmatch(name)) and (found[2] or "").lower() in ENDINGS.get(found[1], ()):
        return limits.DOCUMENT_BYTES
    return None
