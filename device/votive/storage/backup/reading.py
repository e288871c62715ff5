"""Reading a backup that may have come from anywhere. Nothing here writes."""

import zipfile
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from votive.core import limits
from votive.core.language import Message
from votive.core.refusal import Refusal, require
from votive.core.words import tidy
from votive.storage import format_1, journal_format
from votive.storage.backup import layout, members
from votive.storage.backup.members import DAMAGED, NOT_A_BACKUP, Member
from votive.storage.journal import STEPS, Journal
from votive.storage.journal_format import Entry, Label

NEWER = Message("That backup was made by a newer Votive. Upgrade to restore it.")

CHUNK = 256 * 1024
# What zipfile and msgspec raise on bad data. NotImplementedError and RecursionError are RuntimeErrors.
_BAD_DATA = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


class TooNew(Refusal):
    pass


class _Versioned(msgspec.Struct):
    format: int


@contextmanager
def opened(
    path: Path, read: Callable[[Path], BinaryIO] = lambda path: path.open("rb")
) -> Iterator["Archive"]:
    """The backup in a zip file or a folder. Raises a Refusal unless all of it is valid."""
    with ExitStack() as stack:
        with _refusing(NOT_A_BACKUP):
            require(path.is_dir() or path.is_file() or not path.exists(), NOT_A_BACKUP)
            files = (
                members.of_folder(path, read)
                if path.is_dir()
                else members.of_zip(stack.enter_context(read(path)))
            )
        yield Archive(files)


class Archive:
    def __init__(self, files: dict[str, Member]) -> None:
        self.files = files
        self._folders: dict[str, list[str]] = defaultdict(list)
        for name in files:
            self._folders[name.rpartition("/")[0]].append(name)
        with _refusing(DAMAGED):
            raw = self.read(layout.MANIFEST)
            if msgspec.json.decode(raw, type=_Versioned).format > layout.FORMAT:
                raise TooNew(NEWER)
            self.manifest = msgspec.json.decode(raw, type=layout.Manifest)
        journals = set(map(layout.journal_of, self.manifest.games))
        require(self.manifest.files == len(files) - 1 and journals == set(self.inside("games")), DAMAGED)
        self.first_entries = {number: self._checked(number) for number in sorted(self.manifest.games)}
        for name in files.keys() - journals:
            deque(self._chunks(name), maxlen=0)  # Reading a file to its end makes zipfile check its checksum.

    def inside(self, folder: str) -> list[str]:
        return self._folders.get(folder, [])

    def read(self, name: str) -> bytes:
        return b"".join(self._chunks(name))

    def game(self, number: int) -> Journal:
        """Its sounds are read from the backup when they are wanted."""
        entries = list(self._entries(number))
        journal = Journal(entries, label=_tidied(self.manifest.games[number].of_game(entries[0])))
        with _refusing(DAMAGED):
            format_1.add_recordings(journal, dict(self._loose_files(number)))
            for name, recording in self._details(number).items():
                words = recording.words and tidy(recording.words)[: limits.TEXT_CHARACTERS]
                sound = partial(self.read, layout.sound_of(number, name))
                journal.recordings.add(name, replace(recording, words=words), sound)
            journal.drop_unreachable_takes()
        return journal

    def _details(self, number: int) -> layout.Details:
        name = layout.details_of(number)
        return msgspec.json.decode(self.read(name), type=layout.Details) if name in self.files else {}

    def _loose_files(self, number: int) -> Iterator[tuple[str, format_1.LooseFile]]:
        for folder in format_1.FOLDERS:
            for name in self.inside(layout.folder_of(number, folder)):
                file = self.files[name]
                yield (
                    name.partition(".")[2],
                    format_1.LooseFile(file.size, file.written_at, partial(self.read, name)),
                )

    def _chunks(self, name: str) -> Iterator[bytes]:
        with _refusing(DAMAGED), self.files[name].open() as file:
            while chunk := file.read(CHUNK):
                yield chunk

    def _entries(self, number: int) -> Iterator[Entry]:
        with _refusing(DAMAGED), self.files[layout.journal_of(number)].open() as file:
            lines = iter(partial(file.readline, layout.ENTRY_BYTES), b"")
            yield from journal_format.chained(map(layout.entry_of, lines))

    def _checked(self, number: int) -> Entry:
        """Validate a game one entry at a time, to save memory. Returns its first entry."""
        with _refusing(DAMAGED):
            entries = self._entries(number)
            if (first := next(entries, None)) is None or first.kind != "game":
                raise Refusal(DAMAGED)
            journal_format.game_info(first)
            moves = played = 0
            for _, kind, _, body, _ in entries:
                played += STEPS.get(kind, 0)
                moves = played if kind == "move" else moves
                require(kind not in STEPS or 0 < played <= moves, DAMAGED)
                if kind == "notes":
                    msgspec.json.decode(body, type=dict[str, str])
            for name, recording in self._details(number).items():
                sound = self.files.get(layout.sound_of(number, name))
                require(
                    recording.size == (sound.size if sound else 0) and abs(recording.made) < 2**35, DAMAGED
                )
        require(moves, DAMAGED)
        return first


def _tidied(label: Label) -> Label:
    """Clean and shorten its names, which come from outside and go on the screen."""

    def short(name: str) -> str:
        return tidy(name)[: limits.NAME_CHARACTERS]

    return replace(label, name=short(label.name), players=tuple(map(short, label.players[: limits.PLAYERS])))


@contextmanager
def _refusing(otherwise: Message) -> Iterator[None]:
    try:
        yield
    except (*_BAD_DATA, msgspec.DecodeError) as error:
        raise Refusal(otherwise) from error
    except OSError as error:
        raise members.unreadable(error) from error
