"""Opening a journal for play after a crash or damage. Nothing is ever deleted."""

import itertools
import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from votive.core.refusal import Refusal
from votive.storage import journal
from votive.storage.journal import Contents

log = logging.getLogger(__name__)


def keep_leftover_wal(path: Path) -> None:
    """Copy the WAL that a crash left, which SQLite will soon fold in and remove."""
    wal = journal.wal_of(path)
    with suppress(OSError):
        if wal.stat().st_size:
            shutil.copyfile(wal, path.with_suffix(".leftover-wal"))


def rebuild(path: Path, contents: Contents) -> Path:
    """Put the valid entries in the file's place, and return the folder that keeps the damaged files."""
    try:
        kept = _new_folder(path)
        wal = journal.wal_of(path)
        for file in (path, wal, journal.mark_of(path)):
            if file.exists():
                shutil.copyfile(file, kept / file.name)
        # Until the last step the old file stands, so a crash here only means recovering again.
        fresh = path.with_suffix(".rebuilt")
        fresh.unlink(missing_ok=True)
        if contents.entries:
            with closing(sqlite3.connect(fresh)) as connection, connection:
                journal.create(connection)
                connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", contents.entries)
        wal.unlink(missing_ok=True)
        path.with_name(path.name + "-shm").unlink(missing_ok=True)
        if contents.entries:
            fresh.replace(path)
        else:
            path.unlink()
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"{path.name} is damaged, and cannot be mended ({error}). Free some space.") from error
    log.warning("%s was damaged. The files as they were found are in %s", path, kept)
    return kept


def _new_folder(path: Path) -> Path:
    folders = (path.parent / "damaged" / f"{path.stem}.{number}" for number in itertools.count(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir(parents=True)
    return folder
