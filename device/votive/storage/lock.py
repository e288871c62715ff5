"""Locking a file against other processes."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


class Taken(OSError):
    """Another process holds the lock."""


def hold(path: Path) -> Callable[[], None]:
    """Lock it, and return the way to let go. Raises an OSError if it cannot."""
    # Importing filelock would be a fifteenth of the whole start, so it gets only the hard cases.
    with suppress(ImportError, OSError):
        return _flock(path)
    import filelock

    lock = filelock.FileLock(path, timeout=0, thread_local=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Taken("another Votive is playing from its folder") from None
    return lock.release


def _flock(path: Path) -> Callable[[], None]:
    """The same lock as filelock takes on Unix."""
    import fcntl

    file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o644), "rb", buffering=0)
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        file.close()
        raise
    return file.close
