"""The format of a game's SQLite file, and its reader: a log chained by checksums, and the recordings.

SQLite does not notice all damage, and closing a database deletes a WAL that it could not read.
So reading never writes, and a side file holds the last sequence number, to show a lost tail.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from votive.core.language import Message, tr
from votive.core.refusal import Refusal
from votive.core.words import quoted, sentences
from votive.voice.recordings import Recording

FORMAT = 2
SCHEMA = (
    """CREATE TABLE IF NOT EXISTS entries (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, at INTEGER NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL
)""",
    # Format 1 had only the table above.
    "CREATE TABLE IF NOT EXISTS label (id INTEGER PRIMARY KEY, details BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS recordings (name TEXT PRIMARY KEY, details BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS sounds (name TEXT PRIMARY KEY, crc INTEGER NOT NULL, wav BLOB NOT NULL)",
)
_ROWS = "SELECT seq, kind, at, body, crc FROM entries WHERE seq > ? ORDER BY seq"
_CHECK = "PRAGMA quick_check(entries)"
# A full disk has no room for the WAL's index. This way SQLite builds it in memory.
_WITHOUT_AN_INDEX = "mode=ro&readonly_shm=1"
_NOT_THE_FILES_FAULT = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
)
# A corrupt name, length or row raises one of the last three.
FAULTS = (sqlite3.Error, msgspec.DecodeError, ValueError, MemoryError, TypeError)

Kind: TypeAlias = Literal["game", "move", "undo", "redo", "notes", "recovered"]


class Entry(NamedTuple):
    seq: int
    kind: Kind
    at: int  # Unix seconds.
    body: bytes
    crc: int  # It continues from that of the entry before.


class GameInfo(msgspec.Struct, frozen=True):
    """The body of a journal's first entry."""

    game: str
    players: tuple[str, ...]
    id: str = ""  # Random. A game that began in format 1 has none.


class Label(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the list of stored games shows."""

    name: str = ""
    put_away: bool = False
    players: tuple[str, ...] = ()  # The latest, which the entries could tell only by a replay.


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)  # The longest valid prefix.
    recordings: dict[str, Recording] = field(default_factory=dict)
    label: Label | None = None  # None in format 1, and until its migration is complete.
    acknowledged: int = 0  # The last sequence number that was reported saved, from the side file.
    damaged: bool = False

    @property
    def lost_entries(self) -> bool:
        return self.acknowledged > (self.entries[-1].seq if self.entries else 0)


def game_info(first: Entry) -> GameInfo:
    return msgspec.json.decode(first.body, type=GameInfo)


def checksum(seq: int, kind: str, at: int, body: bytes, previous: int) -> int:
    return zlib.crc32(b"%d %b %d %b" % (seq, kind.encode(), at, body), previous)


def chained(rows: Iterable[tuple[int, Kind, int, bytes, int]]) -> Iterator[Entry]:
    """The rows as entries. Raises a ValueError at the first that does not follow from the one before."""
    previous_seq = previous_crc = 0
    for seq, kind, at, body, crc in rows:
        if seq <= previous_seq or checksum(seq, str(kind), at, body, previous_crc) != crc:
            raise ValueError(f"The chain of checksums breaks at entry {seq}")
        yield Entry(seq, kind, at, body, crc)
        previous_seq, previous_crc = seq, crc


def wal_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def index_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


def mark_of(path: Path) -> Path:
    return path.with_suffix(".last")


class NotInstalled(Refusal):
    """A journal is of a game whose package is missing or broken."""


def not_installed(games: Iterable[str]) -> str:
    """A sentence for each of these ids, for a backup or a restore that holds such a game."""
    kept = Message("{game} is not installed here. Its games are kept whole, and open once it is.")
    return sentences(*(tr(kept, game=quoted(game)) for game in sorted(set(games))))


def newer(name: str) -> Refusal:
    return Refusal(
        tr("{file} was stored by a newer Votive, and is untouched. Upgrade to open it.", file=name)
    )


def unreadable(name: str, cause: object) -> Refusal:
    return Refusal(
        tr("{file} cannot be read ({cause}). Check the disk and its permissions.", file=name, cause=cause)
    )


# Writing


def create(connection: sqlite3.Connection) -> None:
    """It also turns a file of format 1 into format 2."""
    for statement in SCHEMA:
        connection.execute(statement)
    connection.execute(f"PRAGMA user_version={FORMAT}")


def insert(connection: sqlite3.Connection, entries: Sequence[Entry]) -> None:
    """They replace any from there on: a commit that reported failure may have reached the disk."""
    connection.execute("DELETE FROM entries WHERE seq >= ?", (entries[0].seq,))
    connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", entries)


def put_label(connection: sqlite3.Connection, label: Label) -> None:
    connection.execute("INSERT OR REPLACE INTO label VALUES (1, ?)", (msgspec.json.encode(label),))


def put_recording(connection: sqlite3.Connection, name: str, details: Recording | None, wav: bytes) -> None:
    """With no `details` it is removed. With no `wav`, the sound that is stored stays."""
    connection.execute("DELETE FROM recordings WHERE name = ?", (name,))
    if details:
        connection.execute("INSERT INTO recordings VALUES (?, ?)", (name, msgspec.json.encode(details)))
    if not (details and details.size):
        connection.execute("DELETE FROM sounds WHERE name = ?", (name,))
    elif wav:
        connection.execute("INSERT OR REPLACE INTO sounds VALUES (?, ?, ?)", (name, zlib.crc32(wav), wav))


def is_damage(fault: Exception, path: Path) -> bool:
    """Whether a write failed because of what is in the file, and so would always fail."""
    if error_code(fault) == sqlite3.SQLITE_READONLY:
        with path.open("rb") as file:
            return file.read(19)[18:] > b"\2"  # SQLite takes a higher version here to forbid writing.
    return error_code(fault) not in _NOT_THE_FILES_FAULT


def write_mark(path: Path, entries: list[Entry]) -> None:
    """Record the last sequence number. It is written in place, so it works on a full disk."""
    mark = mark_of(path)
    with suppress(OSError), mark.open("r+b" if mark.exists() else "wb", buffering=0) as file:
        file.write(b"%012d %08x\n" % (entries[-1].seq, entries[0].crc))


# Reading


def read(path: Path, *, brief: bool = False) -> Contents:
    """What the file holds. `brief` is only the first entry and the label. It works during play."""
    mark = _mark(path)  # First, since a table that is playing keeps raising it.
    try:
        contents = _read(path, "immutable=1" if _at_rest(path) else "mode=ro", brief)
    except Refusal:
        if _at_rest(path):
            raise
        contents = _read(path, _WITHOUT_AN_INDEX, brief)
    seq, _, first = mark.partition(" ")
    # The mark may be left from another game that had this file's name.
    ours = not (first and contents.entries) or first == f"{contents.entries[0].crc:08x}"
    contents.acknowledged = int(seq) if ours and seq.isdecimal() else 0
    contents.damaged |= not brief and contents.lost_entries
    return contents


def read_beneath_wal(path: Path) -> Contents:
    """The main file alone, ignoring its WAL. It may lack the latest entries."""
    return _read(path, "immutable=1", brief=False)


def read_sound(path: Path, name: str, *, checked: bool = False) -> bytes:
    """Nothing if it cannot be read."""
    for mode in ("immutable=1",) if _at_rest(path) else ("mode=ro", _WITHOUT_AN_INDEX):
        with suppress(sqlite3.Error), closing(_connect(path, mode)) as connection:
            if wav := sound(connection, name, checked=checked):
                return wav
    return b""


def sound(connection: sqlite3.Connection, name: str, *, checked: bool) -> bytes:
    """Use `checked` if the file may have been overwritten. Otherwise, a flipped bit is only a click."""
    with suppress(*FAULTS):
        for crc, wav in connection.execute("SELECT crc, wav FROM sounds WHERE name = ?", (name,)).fetchall():
            return bytes(wav) if not checked or zlib.crc32(wav) == crc else b""
    return b""


def recordings(connection: sqlite3.Connection) -> Iterator[tuple[str, Recording]]:
    for name, details in connection.execute("SELECT name, details FROM recordings"):
        yield name, msgspec.json.decode(details, type=Recording)


def never_begun(path: Path) -> bool:
    """Whether a full disk or a power cut stopped the file's very first commit, so it holds no game."""
    try:
        return not mark_of(path).exists() and read(path, brief=True) == Contents()
    except (Refusal, OSError):
        return False


def _at_rest(path: Path) -> bool:
    """Whether nobody is writing. A plain read-only open would then leave files behind."""
    return not os.path.exists(wal_of(path))  # noqa: PTH110 (Path.exists raises where it may not look.)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)
    connection.execute("PRAGMA writable_schema=ON")  # Lets SQLite read a file that was cut short.
    return connection


def _read(path: Path, mode: str, brief: bool) -> Contents:
    contents = Contents()
    with _noting_damage(path, contents), closing(_connect(path, mode)) as connection:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise newer(path.name)
        if not version and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            return contents
        with _noting_damage(path, contents):  # Damage to the entries must not cost the recordings.
            contents.entries.extend(chained(islice(_rows(connection), 1 if brief else None)))
            # Checking the sounds too would read every one of them at each start.
            contents.damaged = not brief and connection.execute(_CHECK).fetchone()[0] != "ok"
        if version > 1:
            contents.recordings.update(() if brief else recordings(connection))
            for (label,) in connection.execute("SELECT details FROM label"):
                contents.label = msgspec.json.decode(label, type=Label)
    return contents


@contextmanager
def _noting_damage(path: Path, contents: Contents) -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        if error_code(error) in _NOT_THE_FILES_FAULT:
            raise unreadable(path.name, error) from error
        contents.damaged = True


def error_code(fault: Exception) -> int:
    return getattr(fault, "sqlite_errorcode", 0) & 0xFF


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


def _mark(path: Path) -> str:
    try:
        return mark_of(path).read_text("ascii")[:21].strip()
    except (OSError, ValueError):
        return ""
