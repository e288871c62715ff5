"""The format of a game's SQLite file, and its reader: an append-only log chained by checksums.

SQLite does not notice all damage, and closing a database deletes a WAL that it could not read.
So reading never writes, and a side file holds the last sequence number, to show a lost tail.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from votive.core.language import tr
from votive.core.refusal import Refusal

FORMAT = 1
SCHEMA = """CREATE TABLE IF NOT EXISTS entries (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, at INTEGER NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL
)"""
_ROWS = "SELECT seq, kind, at, body, crc FROM entries WHERE seq > ? ORDER BY seq"
_NOT_THE_FILES_FAULT = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
)

Kind: TypeAlias = Literal["game", "move", "undo", "redo", "notes", "recovered"]
Entry: TypeAlias = tuple[int, Kind, int, bytes, int]  # As in SCHEMA; `at` is in Unix seconds.


class GameInfo(msgspec.Struct, frozen=True):
    """The body of a journal's first entry."""

    game: str
    players: tuple[str, ...]


class Contents(NamedTuple):
    entries: list[Entry]  # The longest valid prefix.
    promised: int  # The last sequence number that was acknowledged.
    damaged: bool


def create(connection: sqlite3.Connection) -> None:
    connection.execute(SCHEMA)
    connection.execute(f"PRAGMA user_version={FORMAT}")


def insert(connection: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    # A commit that reported failure may have reached the disk all the same.
    connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", entries)


def write_new(path: Path, entries: Iterable[Entry]) -> None:
    """A whole journal in one commit, where no file is yet."""
    with closing(sqlite3.connect(path)) as connection, connection:
        create(connection)
        insert(connection, entries)


def game_info(first: Entry) -> GameInfo:
    return msgspec.json.decode(first[3], type=GameInfo)


def checksum(seq: int, kind: str, at: int, body: bytes, previous: int) -> int:
    return zlib.crc32(b"%d %b %d %b" % (seq, kind.encode(), at, body), previous)


@lru_cache(maxsize=2)  # Each move asks, several times.
def wal_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def index_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


@lru_cache(maxsize=2)
def mark_of(path: Path) -> Path:
    return path.with_suffix(".last")


def newer(name: str) -> Refusal:
    return Refusal(
        tr("{file} was stored by a newer Votive, and is untouched. Upgrade to open it.", file=name)
    )


def read(path: Path, *, most: int | None = None) -> Contents:
    """What the file holds, or its first `most` entries. This changes nothing, and works during play."""
    promised = _promised(path)
    if not os.path.exists(wal_of(path)):  # noqa: PTH110 (Path.exists raises where it may not look.)
        # Nobody is writing, and a plain read-only open would leave files behind.
        return _read(path, "immutable=1", promised, most)
    try:
        return _read(path, "mode=ro", promised, most)
    except Refusal:
        # A full disk has no room for the WAL's index. This way SQLite builds it in memory.
        return _read(path, "mode=ro&readonly_shm=1", promised, most)


def read_beneath_wal(path: Path) -> Contents:
    """The file proper, which may well lack the latest entries."""
    return _read(path, "immutable=1", promised=0, most=None)


def _read(path: Path, mode: str, promised: int, most: int | None) -> Contents:
    entries: list[Entry] = []
    sound = False
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as connection:
            connection.execute("PRAGMA writable_schema=ON")  # Lets SQLite read a file that was cut short.
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise newer(path.name)
            if not version and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return Contents([], promised, damaged=promised > 0)
            if _gather(_rows(connection), entries, most) and most is None:
                sound = connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_THE_FILES_FAULT:
            raise Refusal(
                tr(
                    "{file} cannot be read ({cause}). Check the disk and its permissions.",
                    file=path.name,
                    cause=error,
                )
            ) from error
    except (UnicodeDecodeError, MemoryError):
        pass  # Damage, as SQLite reports it when it falls inside a name or a length.
    whole = sound and (entries[-1][0] if entries else 0) >= promised
    return Contents(entries, promised, damaged=most is None and not whole)


def never_begun(path: Path) -> bool:
    """Whether a full disk or a power cut stopped the file's very first commit, so it holds no game."""
    try:
        return not mark_of(path).exists() and read(path) == Contents([], 0, damaged=False)
    except (Refusal, OSError):
        return False


def _gather(rows: Iterator[Entry], entries: list[Entry], most: int | None) -> bool:
    """Collect rows while the chain holds, and say whether it held throughout."""
    previous = 0
    for row in rows:
        seq, kind, at, body, crc = row
        try:
            if checksum(seq, kind, at, body, previous) != crc:
                return False
        except (TypeError, AttributeError):
            return False
        entries.append(row)
        previous = crc
        if len(entries) == most:
            break
    return True


def _rows(connection: sqlite3.Connection) -> Iterator[Entry]:
    seq = 0
    try:
        for row in connection.execute(_ROWS, (seq,)):
            seq = row[0]
            yield row
    except sqlite3.DatabaseError:
        # The cursor reads one row ahead, so the row before the damage is still to be had.
        yield from connection.execute(_ROWS + " LIMIT 1", (seq,))
        raise


def _promised(path: Path) -> int:
    try:
        return max(0, int(mark_of(path).read_bytes()[:12]))
    except (OSError, ValueError):
        return 0
