"""Replacing a journal's file that is damaged, or is not ours. Nothing that it held is ever deleted."""

import itertools
import logging
import shutil
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from votive.core.refusal import Refusal
from votive.storage import journal_format
from votive.storage.files import copy_durably, put_in_place, sync_folder
from votive.storage.journal_format import Entry, index_of, mark_of, wal_of

log = logging.getLogger(__name__)


def keep_leftover_wal(path: Path) -> None:
    """Copy the WAL that a crash left, which SQLite will soon fold in and remove."""
    if wal_of(path).stat().st_size:
        shutil.copyfile(wal_of(path), path.with_suffix(".leftover-wal"))


def replace(path: Path, entries: Sequence[Entry], before_the_swap: Callable[[], None]) -> None:
    """Write the whole game again. Until the last step the old file stands, so a crash only means retrying."""
    path.parent.mkdir(exist_ok=True)
    fresh = path.with_suffix(".rebuilt")
    fresh.unlink(missing_ok=True)
    try:
        journal_format.write_new(fresh, entries)
        if path.exists() and not _is_earlier_copy(path, entries):
            _copy_aside(path)
        before_the_swap()
        _fold_wal_in(path)
        _remove_wal(path)
        put_in_place(fresh, path)
    finally:
        fresh.unlink(missing_ok=True)


def set_aside(path: Path) -> None:
    """For a file with nothing left to play."""
    _copy_aside(path)
    _remove_wal(path)
    path.unlink()


def folder_aside(path: Path) -> Path:
    """Where the file at `path` would be kept."""
    folders = (path.parent / "damaged" / f"{path.stem}.{number}" for number in itertools.count(1))
    return next(folder for folder in folders if not folder.exists())


def _is_earlier_copy(path: Path, entries: Sequence[Entry]) -> bool:
    try:
        # Our WAL would hide whatever has been written over the file beneath it.
        readings = journal_format.read(path), journal_format.read_beneath_wal(path)
    except Refusal:
        return False
    return all(not each.damaged and each.entries == list(entries[: len(each.entries)]) for each in readings)


def _copy_aside(path: Path) -> None:
    kept = folder_aside(path)
    kept.mkdir(parents=True)
    try:
        for file in (path, wal_of(path), mark_of(path)):
            if file.exists():
                copy_durably(file, kept / file.name)
    except OSError:
        with suppress(OSError):  # Or each try on a full disk would leave a folder behind.
            shutil.rmtree(kept)
        raise
    sync_folder(kept)
    sync_folder(kept.parent)
    log.warning("%s was damaged or replaced. The files as they were found are in %s", path, kept)


def _fold_wal_in(path: Path) -> None:
    """The WAL must go before the swap, and a crash between the two must not take saved moves with it."""
    if path.exists() and wal_of(path).exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0.2)) as connection:
            connection.execute("PRAGMA wal_checkpoint(FULL)")


def _remove_wal(path: Path) -> None:
    wal_of(path).unlink(missing_ok=True)
    index_of(path).unlink(missing_ok=True)
