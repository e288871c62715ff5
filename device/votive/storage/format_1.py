"""Reading what format 1 kept outside a game's file, in a data folder or in a backup.

    games/0001.voices/NAME.wav       A take. NAME.draft is one that was cut off, and NAME.txt has its words.
    games/0001.messages/OWNER.wav    A last message. OWNER-draft.wav is its retake.
    shelf.json                       The games' labels, by number.

The next flush writes all this into the game's file, and only then removes the loose recordings.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from votive.core import limits
from votive.core.words import tidy
from votive.storage.files import Fingerprint, fingerprint
from votive.storage.journal import Journal
from votive.storage.journal_format import Contents, Entry, Label, game_info, unreadable
from votive.storage.small_file import SmallFile
from votive.voice import wav
from votive.voice.recordings import SHORTEST_MESSAGE, Recording, Sound

FOLDERS = ("voices", "messages")
FILE = re.compile(r"voices/[0-9a-f]{16}\.(wav|txt|draft)|messages/([0-9a-f]{16})(-draft)?\.wav")


class Seated(msgspec.Struct, frozen=True):
    names: tuple[str, ...]
    game: int  # The checksum of the game's first entry.


class ShelfLabel(msgspec.Struct, frozen=True, omit_defaults=True):
    """A Label, as shelf.json has it, and as a backup's manifest still does."""

    name: str = ""
    put_away: bool = False
    seated: Seated | None = None

    def of_game(self, first: Entry) -> Label:
        players = self.seated.names if self.seated and self.seated.game == first.crc else ()
        return Label(self.name, self.put_away, players)


def _is_unmigrated(found: Contents) -> bool:
    with suppress(msgspec.DecodeError, IndexError):
        return found.label is None and not game_info(found.entries[0]).id
    return False


def label(data: Path, number: int, found: Contents) -> Label:
    """A stored game's, in either format."""
    if not _is_unmigrated(found):
        return found.label or Label()
    shelf = SmallFile(data / "shelf.json", dict[int, ShelfLabel], lambda: None).value or {}
    return shelf.get(number, ShelfLabel()).of_game(found.entries[0])


class LooseFile(NamedTuple):
    size: int
    written_at: int
    read: Sound


def add_recordings(journal: Journal, files: Mapping[str, LooseFile]) -> list[str]:
    """`files` go by names such as voices/NAME.wav. Returns the names of those that can be deleted.

    A finished take that no move ever named is not among them, since its move may be in a damaged journal.
    """
    takes, used = journal.takes(), []
    for take in takes:
        sound = files.get(f"voices/{take}.wav") or files.get(f"voices/{take}.draft")
        text = files.get(f"voices/{take}.txt")
        words = tidy(text.read().decode(errors="replace")[: limits.TEXT_CHARACTERS]) if text else None
        if sound and wav.seconds(sound.size):
            journal.recordings.add(take, Recording(sound.size, words), sound.read)
        elif words:
            journal.recordings.add(take, Recording(words=words), bytes)
    for name, file in files.items():
        if (found := FILE.fullmatch(name)) and (owner := found[2]):
            used.append(name)
            if wav.seconds(file.size) >= SHORTEST_MESSAGE:
                # The name is a hash of the sound, so every old backup gives it the same one.
                digest = hashlib.sha256(owner.encode() + file.read()).hexdigest()[:16]
                details = Recording(file.size, owner=owner, retake=bool(found[3]), made=file.written_at)
                journal.recordings.add(digest, details, file.read)
        elif Path(name).stem in takes or name.endswith(".draft"):
            used.append(name)
    return used


def gather(journal: Journal, path: Path, found: Contents) -> dict[Path, Fingerprint]:
    """Add the recordings that lie beside an unmigrated file. Returns the files to remove once it has them."""
    if not _is_unmigrated(found):
        return {}
    try:
        beside = {name: (file, seen) for name, file in _beside(path) if (seen := fingerprint(file))}
        files = {
            name: LooseFile(seen.size, seen.written_at // 10**9, partial(_read, file, seen))
            for name, (file, seen) in beside.items()
        }
        used = add_recordings(journal, files)
        if path.with_suffix(".voices").is_dir():  # Format 1 erased a take by deleting its files.
            for take in journal.takes().keys() - journal.recordings.details.keys():
                journal.recordings.erase(take)
        return dict(beside[name] for name in used)
    except OSError as error:  # Going on would mark the unreadable recordings as lost.
        raise unreadable(str(error.filename), error.strerror) from error


def _beside(path: Path) -> Iterator[tuple[str, Path]]:
    for folder in FOLDERS:
        with suppress(FileNotFoundError, NotADirectoryError):
            for file in path.with_suffix(f".{folder}").iterdir():
                if FILE.fullmatch(name := f"{folder}/{file.name}") and not file.is_symlink():
                    yield name, file


def remove(files: Mapping[Path, Fingerprint]) -> None:
    for file, seen in files.items():
        if fingerprint(file) == seen:
            file.unlink()
        with suppress(OSError):
            file.parent.rmdir()


def _read(file: Path, seen: Fingerprint) -> bytes:
    """Nothing if the file has changed, since a replaced folder may hold another game's."""
    return file.read_bytes() if fingerprint(file) == seen else b""
