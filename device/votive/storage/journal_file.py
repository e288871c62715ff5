"""Writing a journal's file, for as long as the file at its path is the one that we left there."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from votive.storage import journal_format, recovery
from votive.storage.files import Fingerprint, fingerprint
from votive.storage.folder import DataFolder
from votive.storage.journal_format import Entry

log = logging.getLogger(__name__)

Files = tuple[Fingerprint | None, Fingerprint | None]  # The file's, and its WAL's.
NO_FILES: Files = (None, None)


def files_at(path: Path) -> Files:
    return fingerprint(path), fingerprint(journal_format.wal_of(path))


class JournalFile:
    """SQLite writes on happily to a file that has been deleted or swapped, so each write looks first."""

    def __init__(
        self, folder: DataFolder, path: Path, found: Files | None = NO_FILES, holds: int = 0
    ) -> None:
        """`found` held that many entries when it was read. It is None for a damaged file."""
        self.holds = holds  # How many entries are known to be in the file.
        self._folder, self._path = folder, path
        self._left, self._written = found, holds
        self._connection: sqlite3.Connection | None = None
        self._failing = False

    def write(self, entries: Sequence[Entry]) -> None:
        try:
            if files_at(self._path) != self._left:
                self._rewrite(entries)
            elif self._written < len(entries):
                self._append(entries)
        except (sqlite3.Error, OSError) as error:
            if not self._failing:
                log.warning("%s cannot be written, so play goes on unsaved: %s", self._path, error)
            self.holds, self._failing = 0, True
            self.close()
        else:
            self.holds, self._failing = len(entries), False

    def checkpoint(self) -> None:
        """Move the WAL into the file proper, where one bad bit costs less."""
        if self._connection and self._is_ours():
            with suppress(sqlite3.Error):
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._note_our_changes()

    def close(self) -> None:
        if self._connection:
            ours = self._is_ours()
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None
            if ours:
                self._note_our_changes()

    def _append(self, entries: Sequence[Entry]) -> None:
        self._folder.claim()
        try:
            self._commit(entries[self._written :])
        finally:
            self._note_our_changes()
        if not self._is_ours():
            raise OSError("it was replaced during a write")
        self._mark(entries)

    def _rewrite(self, entries: Sequence[Entry]) -> None:
        self._folder.claim()
        recovery.replace(self._path, entries, before_the_swap=self.close)
        self._left = files_at(self._path)
        self._mark(entries)

    def _commit(self, entries: Sequence[Entry]) -> None:
        if self._connection is None:
            self._path.parent.mkdir(exist_ok=True)
            self._connection = sqlite3.connect(self._path, isolation_level=None, timeout=0.2)
            self._connection.execute("PRAGMA journal_mode=WAL")
            self._connection.execute("PRAGMA synchronous=FULL")
            self._connection.execute("BEGIN IMMEDIATE")
            journal_format.create(self._connection)
        else:
            self._connection.execute("BEGIN IMMEDIATE")
        journal_format.insert(self._connection, entries)
        self._connection.execute("COMMIT")

    def _mark(self, entries: Sequence[Entry]) -> None:
        self._written = len(entries)
        # Overwritten in place, so it needs no new space, and unsynced, so it can only lag.
        path = journal_format.mark_of(self._path)
        with suppress(OSError), path.open("r+b" if path.exists() else "wb", buffering=0) as file:
            file.write(b"%012d\n" % entries[-1][0])

    def _is_ours(self) -> bool:
        try:
            return files_at(self._path) == self._left
        except OSError:
            return False

    def _note_our_changes(self) -> None:
        """Our own writes change sizes and times, but never which file it is. Only closing ends a WAL."""
        with suppress(OSError):
            file, wal = files_at(self._path)
            old_file, old_wal = self._left or NO_FILES
            if file and _still(old_file, file) and (self._connection is None or _still(old_wal, wal)):
                self._left = file, wal


def _still(before: Fingerprint | None, now: Fingerprint | None) -> bool:
    return before is None or (now is not None and now.inode == before.inode)
