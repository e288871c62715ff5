"""Making a backup. It only reads the data folder, so it works during play."""

import logging
import stat
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from votive.core.language import Message, tr
from votive.core.refusal import Refusal, require
from votive.core.words import quoted
from votive.storage.backup import layout
from votive.storage.documents import ENDINGS, Documents
from votive.storage.format_1 import Seated, ShelfLabel
from votive.storage.names import portable
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames

log = logging.getLogger(__name__)

TOO_MUCH = Message(
    "A backup holds at most {most} files and {size} MB. Stop Votive, and copy the data folder instead."
)


class Packer:
    """Construct it on the loop's thread, if a table is running. Any thread may then call `write`, once."""

    def __init__(self, data: Path, saved_games: SavedGames, preferences: Preferences) -> None:
        self.faults: list[str] = []  # A sentence for each thing that did not go in whole.
        self._data, self._numbers = data, sorted(saved_games.numbers())
        self._games = saved_games.snapshot()  # It includes moves that a failing disk has not saved.
        self.labels: dict[int, ShelfLabel] = {}  # Of each game that went in.
        self._opened = preferences.latest(self._numbers)
        self._settings, self._names = preferences.changes(), preferences.names

    def write(self, file: BinaryIO) -> None:
        """Raises an OSError only if `file` cannot be written. Failures to read go into `faults`."""
        with zipfile.ZipFile(file, "w") as archive:
            count = 0
            for count, (name, content) in enumerate(self._files(), 1):
                size = file.tell() + len(content) + layout.INDEX_BYTES + layout.MANIFEST_BYTES
                if count >= layout.MOST_FILES or size > layout.MOST_BYTES:
                    raise Refusal(tr(TOO_MUCH, most=layout.MOST_FILES, size=layout.MOST_BYTES // layout.MB))
                _add(archive, name, content)
            manifest = layout.Manifest(
                layout.FORMAT, count, self.labels, self._opened, self._settings, self._names
            )
            _add(archive, layout.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))

    def _files(self) -> Iterator[tuple[str, bytes]]:
        for number in self._numbers:
            try:
                yield from self._game(number)
            except Refusal as refusal:
                self.faults.append(str(refusal))
        for kind in ENDINGS:
            yield from self._documents(kind)

    def _game(self, number: int) -> Iterator[tuple[str, bytes]]:
        journal, damaged = self._games.read(number)
        lines, first, label = list(map(layout.line_of, journal.entries)), journal.entries[0], journal.label
        require(
            sum(map(len, lines)) <= layout.JOURNAL_BYTES and max(map(len, lines)) <= layout.ENTRY_BYTES,
            tr("Game {number} is too long for a backup, so it was left out.", number=number),
        )
        self.labels[number] = ShelfLabel(label.name, label.put_away, Seated(label.players, first.crc))
        yield layout.journal_of(number), b"".join(lines)
        details = dict(journal.recordings.details)
        for name in [name for name, recording in details.items() if recording.size]:
            if sound := journal.recordings.sound(name):
                yield layout.sound_of(number, name), sound
            damaged |= not sound
            details[name] = replace(details[name], size=len(sound))
        if details:
            yield layout.details_of(number), msgspec.json.encode(details)
        if damaged:
            self.faults.append(
                tr("Game {number} is damaged. The backup has as much of it as can be read.", number=number)
            )

    def _documents(self, kind: str) -> Iterator[tuple[str, bytes]]:
        try:
            paths = Documents(self._data, kind).paths()
        except OSError as error:
            self._left_out(kind, error)
            return
        taken = set()
        for place, path in enumerate(paths):
            name = portable(path.name)
            while name.casefold() in taken:
                name = f"{place} {name}"
            taken.add(name.casefold())
            yield from self._file(f"{kind}/{name}", path)

    def _file(self, name: str, path: Path) -> Iterator[tuple[str, bytes]]:
        if (most := layout.most_bytes(name)) is None:
            return
        try:
            with suppress(FileNotFoundError):
                status = path.lstat()  # A symbolic link could point to a secret file.
                if stat.S_ISREG(status.st_mode) and status.st_size <= most:
                    yield name, path.read_bytes()[:most]
                elif not stat.S_ISDIR(status.st_mode):
                    log.warning("%s is a link or is too big, so it was left out.", quoted(path.name))
        except OSError as error:
            self._left_out(path.name, error)

    def _left_out(self, name: str, error: OSError) -> None:
        self.faults.append(
            tr(
                "{file} was left out, since it cannot be read: {cause}.",
                file=quoted(name),
                cause=error.strerror,
            )
        )


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    info = zipfile.ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
    is_sound = name.endswith(".wav")  # It barely shrinks, and would keep a Pi busy.
    archive.writestr(info, content, zipfile.ZIP_STORED if is_sound else zipfile.ZIP_DEFLATED)
