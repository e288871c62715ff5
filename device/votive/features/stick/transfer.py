"""One piece of slow work with a stick, on a thread, so that play never waits for it."""

import errno
import io
import math
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from votive.background.threads import in_thread
from votive.storage.files import put_in_place

# What to tell the table, or a last step to run on the loop's thread, which returns that.
Outcome: TypeAlias = str | Callable[[], str]
Work: TypeAlias = Callable[["Transfer"], Outcome]

UNFINISHED = ".part"
BUFFER = 256 * 1024


class Transfer:
    """`work` opens the stick's files with `read` and `write`, so that it can be cancelled or throttled."""

    def __init__(self, root: Path, work: Work, bytes_a_second: float | None) -> None:
        self.root, self._bytes_a_second = root, bytes_a_second
        self._moved, self._allowance, self._stopped = 0, bytes_a_second or math.inf, False
        self._changed = threading.Condition()
        self.outcome = in_thread(partial(work, self))
        self.outcome.add_done_callback(lambda _: self._wake())

    def has_ended(self, seconds: float) -> bool:
        """A simulated stick first catches up: this blocks until it has moved all it could in `seconds`."""
        if self._bytes_a_second:
            with self._changed:
                self._allowance = math.inf if self._stopped else self._bytes_a_second * (1 + seconds)
                self._changed.notify_all()
                self._changed.wait_for(lambda: self.outcome.done() or self._moved > self._allowance)
        return self.outcome.done()

    def stop(self, timeout: float = 0) -> None:
        self._stopped = True
        self._wake()
        wait([self.outcome], timeout)

    def read(self, path: Path) -> BinaryIO:
        return io.BufferedReader(_Counted(path, "r", self._count), BUFFER)

    @contextmanager
    def write(self, path: Path) -> Iterator[BinaryIO]:
        """The file gets its name only once all of it is on the stick."""
        draft = path.with_name(path.name + UNFINISHED)
        try:
            draft.unlink(missing_ok=True)
            with io.BufferedWriter(_Counted(draft, "x", self._count), BUFFER) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            put_in_place(draft, path)
        finally:
            if not self._stopped:
                with suppress(OSError):
                    draft.unlink()

    def _count(self, size: int) -> None:
        with self._changed:
            self._moved += size
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._stopped or self._moved <= self._allowance)
            if self._stopped:
                raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()


class _Counted(io.FileIO):
    def __init__(self, path: Path, mode: str, count: Callable[[int], None]) -> None:
        super().__init__(path, mode)
        self._count = count

    def readinto(self, buffer: Any, /) -> int | None:
        size = super().readinto(buffer)
        self._count(size or 0)
        return size

    def write(self, content: Any, /) -> int:
        self._count(len(content))
        return super().write(content)
