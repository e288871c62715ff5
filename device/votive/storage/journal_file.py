"""Keeping a game's file the same as the game in memory, whatever is done to the data folder."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from votive.core.refusal import Refusal
from votive.storage import format_1, journal_format, recovery
from votive.storage.files import Fingerprint, draft_of, fingerprint
from votive.storage.folder import DataFolder
from votive.storage.journal import Journal
from votive.storage.journal_format import Contents
from votive.voice.recordings import Recording, Recordings

log = logging.getLogger(__name__)

Files = tuple[Fingerprint | None, Fingerprint | None]  # The file's, and its WAL's.
NO_FILES: Files = (None, None)


def files_at(path: Path) -> Files:
    return fingerprint(path), fingerprint(journal_format.wal_of(path))


def chronicle_of(data: Path, number: int, ending: str) -> Path:
    """Where the menu saves that game's chronicle, or its radio play."""
    return data / "chronicles" / f"{number:04}.{ending}"


class JournalFile:
    """SQLite keeps writing to a file that has been deleted or replaced, so each write checks for that."""

    def __init__(
        self, folder: DataFolder, path: Path, free_path: Callable[[], Path], found: Contents
    ) -> None:
        """`found` is what was just read from `path`. The game moves to `free_path()` if another takes it."""
        self.path, self.saved = path, False  # `saved` is as of the latest write.
        # A write found recordings lost, or words that another process wrote. The table resets these.
        self.recordings_changed, self.lost_voices = False, 0
        self.journal = Journal(found.entries, Recordings(found.recordings, self._sound), found.label)
        # Format 1's recordings, to remove once the file holds them.
        self._loose = format_1.gather(self.journal, path, found)
        self.journal.drop_unreachable_takes()
        self._folder, self._free_path = folder, free_path
        self._on_disk = found  # What the file holds.
        self._expected: Files | None = None  # As we left them. None while the file is known to be damaged.
        if not found.damaged:
            self._expected = files_at(path) if found.entries else NO_FILES
        self._connection: sqlite3.Connection | None = None
        self._closing = threading.Lock()  # Other threads read sounds through the connection.
        self._data_version = 0
        self._failing = False  # So that a run of failures is logged once.

    @property
    def number(self) -> int:
        return int(self.path.stem)

    def write(self) -> None:
        try:
            if not (self._is_as_we_left_it() or self._take_in_new_words()):
                self._rewrite()
            self._update_or_repair()
        except (*journal_format.FAULTS, OSError, Refusal) as error:
            if not self._failing:
                log.warning("%s cannot be written, so play goes on unsaved: %s", self.path, error)
            self.saved, self._failing = False, True
            if journal_format.error_code(error) == sqlite3.SQLITE_READONLY:
                self.close()  # It would stay read-only after the cause was mended.
        else:
            self.saved, self._failing = True, False

    def hold_open(self) -> None:
        """Through an open connection, the sounds can still be read after the file has been deleted."""
        if self.saved and self.journal.recordings.details and not self._connection:
            with suppress(*journal_format.FAULTS, OSError), self._noting_our_changes():
                self._connect()

    def checkpoint(self) -> None:
        """Move the WAL into the main file. One bad bit in a WAL loses every commit after it."""
        with suppress(sqlite3.Error, OSError):
            if self._connection and self._is_as_we_left_it():
                with self._noting_our_changes():
                    self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._closing, suppress(sqlite3.Error, OSError), self._noting_our_changes():
            connection, self._connection = self._connection, None
            if connection:
                connection.close()

    def _sound(self, name: str, *, checked: bool = False) -> bytes:
        sound = journal_format.read_sound(self.path, name, checked=checked)
        with self._closing:
            if self._connection and not sound:
                return journal_format.sound(self._connection, name, checked=True)
        return sound

    # Writing what has changed

    def _update_or_repair(self) -> None:
        """Reading checks only the entries, so damage to the rest of the file first shows in a write."""
        try:
            self._update()
        except journal_format.FAULTS as fault:
            if not journal_format.is_damage(fault, self.path):
                raise
            self._expected = None
            self._rewrite()

    def _update(self) -> None:
        """The moves go first and each recording by itself, so that a full disk costs as little as it can."""
        journal, held, recordings = self.journal, self._on_disk, self.journal.recordings
        if not journal.continues(held.entries):  # A restore has replaced the last few.
            held.entries = [
                old for old, new in zip(held.entries, journal.entries, strict=False) if old == new
            ]
        if new := journal.entries[len(held.entries) :]:
            with self._transaction() as connection:
                journal_format.insert(connection, new)
            held.entries += new
            journal_format.write_mark(self.path, held.entries)
        if recordings.details != held.recordings or recordings.unwritten:
            self._update_recordings()
        if journal.label != held.label:
            self._folder.claim()
            format_1.remove(self._loose)
            with self._transaction() as connection:
                journal_format.put_label(connection, journal.label)
            held.label, self._loose = journal.label, {}

    def _update_recordings(self) -> None:
        recordings, held = self.journal.recordings, self._on_disk.recordings
        erasing = self._remove_chronicle_if_erasing()
        for name in recordings.details | held:
            if recordings.details.get(name) != held.get(name) or name in recordings.unwritten:
                unwritten = recordings.unwritten.get(name)
                sound = self._noting_loss(name, unwritten()) if unwritten else b""
                with self._transaction() as connection:
                    journal_format.put_recording(connection, name, recordings.details.get(name), sound)
                recordings.unwritten.pop(name, None)
                if name in recordings.details:
                    held[name] = recordings[name]
                else:
                    del held[name]
        if erasing:
            self.checkpoint()  # The WAL may still hold the sound.

    def _remove_chronicle_if_erasing(self) -> bool:
        """The saved chronicle and radio play hold a copy of each voice, as may their drafts."""
        erasing = self.journal.recordings.lacks_any_of(self._on_disk.recordings)
        if erasing:
            self._folder.claim()
            for path in (chronicle_of(self._folder.path, self.number, ending) for ending in ("html", "mp3")):
                path.unlink(missing_ok=True)
                with suppress(OSError):  # Windows keeps one that is being written. Its writer removes it.
                    draft_of(path).unlink()
        return erasing

    def _noting_loss(self, name: str, sound: bytes) -> bytes:
        """`sound` was read in order to be written. If it is empty, the recording has been lost."""
        if not sound:
            self.journal.recordings.details[name] = replace(self.journal.recordings[name], size=0)
            self.recordings_changed, self.lost_voices = True, self.lost_voices + 1
        return sound

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self._folder.claim()
        with self._noting_our_changes(), self._connection or self._connect() as connection:
            connection.execute("BEGIN IMMEDIATE")
            if self._on_disk.label is None:
                journal_format.create(connection)
            yield connection
        if not self._is_as_we_left_it():
            raise OSError("it was replaced during a write")

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(0o700, exist_ok=True)
        connection = sqlite3.connect(self.path, isolation_level=None, timeout=0.2, check_same_thread=False)
        try:
            # secure_delete overwrites an erased voice with zeros.
            connection.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            )
            self._data_version = _data_version(connection)
        except journal_format.FAULTS:
            connection.close()
            raise
        self._connection = connection
        return connection

    # When the file is not as we left it

    def _take_in_new_words(self) -> bool:
        """`votive speech transcribe` writes to the same WAL during play. Says whether that is all it was."""
        (file, wal), (old_file, old_wal) = files_at(self.path), self._expected or NO_FILES
        if not (self._connection and file == old_file and old_wal and _same_file(old_wal, wal)):
            return False
        with suppress(sqlite3.DatabaseError):
            if (version := _data_version(self._connection)) != self._data_version:
                self._adopt_words(journal_format.recordings(self._connection))
                self._expected, self._data_version = (file, wal), version
        return self._expected == (file, wal)

    def _adopt_words(self, found: Iterable[tuple[str, Recording]]) -> None:
        recordings = self.journal.recordings
        for name, recording in found:
            written = self._on_disk.recordings.get(name, Recording()).words
            if recording.words is not None and recording.words != written:
                recordings.set_words(name, recording.words)
                self.recordings_changed = True

    def _rewrite(self) -> None:
        """Write the whole game afresh: over an earlier or damaged copy of it, but beside any other game."""
        self._folder.claim()
        journal, recordings = self.journal, self.journal.recordings
        known_damaged = self._expected is None
        path, found = self.path, recovery.our_copy(self.path, journal, known_damaged=known_damaged)
        if found is None:
            recovery.detach(self.path, self._expected and self._expected[1], self.close)
            path = self._free_path()
        else:
            recordings.merge(Recordings(found.recordings, self._sound))
            self._loose |= format_1.gather(journal, path, found)
            journal.drop_unreachable_takes()
            self.recordings_changed |= recordings.details != self._on_disk.recordings
            self._remove_chronicle_if_erasing()

        def sound(name: str) -> bytes:
            unwritten = recordings.unwritten.get(name)
            return self._noting_loss(name, unwritten() if unwritten else self._sound(name, checked=True))

        damaged = bool(found and (found.damaged or (known_damaged and found.entries)))
        recovery.replace(path, journal, sound, keep_the_old=damaged, before_the_swap=self.close)
        recordings.unwritten.clear()
        self.path, self._expected = path, files_at(path)
        self._on_disk = Contents(list(journal.entries), dict(recordings.details), journal.label)
        journal_format.write_mark(path, journal.entries)
        format_1.remove(self._loose)

    def _is_as_we_left_it(self) -> bool:
        return files_at(self.path) == self._expected

    @contextmanager
    def _noting_our_changes(self) -> Iterator[None]:
        """Update the expected fingerprints after our own write, unless an inode has changed meanwhile."""
        before = None
        with suppress(OSError):
            before = files_at(self.path)
        try:
            yield
        finally:
            if before and before == self._expected:
                with suppress(OSError):
                    file, wal = files_at(self.path)
                    same_wal = self._connection is None or _same_file(before[1], wal)
                    if file and _same_file(before[0], file) and same_wal:
                        self._expected = file, wal


def _same_file(before: Fingerprint | None, now: Fingerprint | None) -> bool:
    return before is None or (now is not None and now.inode == before.inode)


def _data_version(connection: sqlite3.Connection) -> int:
    """It changes when another connection commits."""
    return int(connection.execute("PRAGMA data_version").fetchone()[0])
