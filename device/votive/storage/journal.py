"""One game's entries, all of them in memory, and as many as the disk will take in its file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from votive.storage.journal_file import JournalFile
from votive.storage.journal_format import Entry, Kind, checksum


class Journal:
    """Appends never fail: what the disk refuses waits for the next `flush`.

    Without a file it is a scratch game, or one that is only being read.
    """

    def __init__(self, entries: Iterable[Entry] = (), file: JournalFile | None = None) -> None:
        self.entries = list(entries)
        self._file = file
        self._batching = False

    @property
    def seq(self) -> int:
        return self.entries[-1][0] if self.entries else 0

    @property
    def saved(self) -> bool:
        """As of the latest flush."""
        return self._file is None or self._file.holds == len(self.entries)

    def append(self, kind: Kind, at: float, body: bytes = b"", *, after: int = 0) -> Entry:
        seq, previous = max(self.seq, after) + 1, self.entries[-1][4] if self.entries else 0
        self.entries.append((seq, kind, int(at), body, checksum(seq, kind, int(at), body, previous)))
        return self.entries[-1]

    def flush(self) -> None:
        """Make sure that the file holds every entry, by one transaction."""
        if self._file and not self._batching:
            self._file.write(self.entries)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """One commit for all that is appended meanwhile. Not for play, where each move is shown at once."""
        self._batching = True
        try:
            yield
        finally:
            self._batching = False
            self.flush()

    def checkpoint(self) -> None:
        if self._file:
            self._file.checkpoint()

    def close(self) -> None:
        if self._file:
            self._file.close()
