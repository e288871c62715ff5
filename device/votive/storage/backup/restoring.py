"""Adding a backup's games beside those that are stored. Nothing is ever replaced."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from votive.core import limits
from votive.core.language import tr
from votive.core.refusal import Refusal, require
from votive.core.words import tidy
from votive.storage import journal_format
from votive.storage.backup import layout
from votive.storage.backup.reading import Archive, Span
from votive.storage.documents import ENDINGS, Documents
from votive.storage.files import put_in_place, sync_folder
from votive.storage.journal_format import Entry
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.storage.shelf import Label

SPARE_BYTES = 16 * layout.MB  # Left free, so that play can still be saved.
HIGHEST_KEPT = 9_999  # A game keeps its number where it can, but no backup may use the numbers up.


class Restored(NamedTuple):
    games: list[int]  # By their numbers here.
    skipped: int  # Games that were here already.
    files: int  # Recordings, adventures and sheets.

    @property
    def in_words(self) -> str:
        if not self.games and not self.files:
            return tr("The backup is restored. Every game in it was here already.")
        return tr(
            "The backup is restored. Games added: {added}. Games already here: {known}. "
            "Recordings, adventures and sheets added: {files}.",
            added=len(self.games),
            known=self.skipped,
            files=self.files,
        )


class Restore:
    """`unpack` is slow, and any thread may run it. The rest is for the one that plays.

    Games wait in a folder of their own until `finish`, so a fault or a power cut leaves no half of one.
    """

    def __init__(self, data: Path, saved_games: SavedGames, preferences: Preferences) -> None:
        self._data, self._saved_games, self._preferences = data, saved_games, preferences
        self._waiting = data / "restoring"
        self._stored, self._in_memory = saved_games.numbers(), saved_games.in_memory()
        # For each game in the backup, the stored one that has it all.
        self._twins: dict[int, int | None] = {}
        self._wanted: list[str] = []  # The recordings that are not here.
        self._documents = 0

    def unpack(self, archive: Archive) -> None:
        """The data folder must have been claimed."""
        self._archive = archive
        self._find_twins()
        new = [number for number, twin in self._twins.items() if twin is None]
        with self._on_disk():
            self.discard()
            names = (*map(layout.journal_of, new), *self._wanted, *self._document_names())
            needed = sum(map(archive.size, names)) + SPARE_BYTES
            require(
                needed <= shutil.disk_usage(self._data).free,
                tr(
                    "That backup needs {size} MB free on this device, so nothing was restored.",
                    size=needed // layout.MB,
                ),
            )
            (self._waiting / "games").mkdir(parents=True)
            for number in new:
                journal_format.write_new(self._waiting_journal(number), archive.entries(number))
            for name in self._wanted:
                self._copy(name)
            folders = {kind: Documents(self._data, kind) for kind in ENDINGS}
            for name in self._document_names():
                kind, _, own_name = name.partition("/")
                self._documents += folders[kind].add(own_name, archive.read(name))

    def finish(self) -> Restored:
        manifest, saved_games, preferences = self._archive.manifest, self._saved_games, self._preferences
        with self._on_disk():
            places = self._places()
            added = {number: place for number, place in places.items() if self._twins[number] is None}
            if added:  # Or the next start would open the highest number, and not the game on the table.
                opened = preferences.latest(saved_games.numbers()) or places.get(manifest.opened or 0)
                preferences.remember_game(opened or max(added.values()), newest=max(added.values()))
            (self._data / "games").mkdir(exist_ok=True)
            for number, place in places.items():
                self._move_recordings(number, place)
                label, here = _tidied(manifest.games[number]), saved_games.shelf.label(place)
                kept = label if number in added else here
                saved_games.shelf.relabel(place, replace(kept, name=here.name or label.name))
                if number in added:
                    put_in_place(self._waiting_journal(number), saved_games.path(place))
        self.discard()
        preferences.adopt(manifest.settings, manifest.names)
        return Restored(list(added.values()), len(places) - len(added), len(self._wanted) + self._documents)

    def discard(self) -> None:
        shutil.rmtree(self._waiting, ignore_errors=True)

    def _find_twins(self) -> None:
        beginnings: dict[int, list[int]] = {}
        for number in sorted(self._stored):
            for first in self._entries(number, 1):
                beginnings.setdefault(first[4], []).append(number)
        for number, span in self._archive.games.items():
            twins = (each for each in beginnings.get(span.first, ()) if self._holds(each, span))
            self._twins[number] = next(twins, None)
            self._wanted += self._missing_recordings(number)

    def _entries(self, number: int, most: int) -> list[Entry]:
        if number in self._in_memory:
            return self._in_memory[number][:most]
        with suppress(Refusal):
            return journal_format.read(self._saved_games.path(number), most=most).entries
        return []

    def _holds(self, number: int, span: Span) -> bool:
        entries = self._entries(number, span.length)
        return len(entries) == span.length and entries[-1][4] == span.last

    def _missing_recordings(self, number: int) -> Iterator[str]:
        twin = self._twins[number]
        for kind in layout.RECORDINGS:
            for name in self._archive.inside(layout.recordings_of(number, kind)):
                if twin is None:
                    yield name
                elif "draft" not in name:  # The game that is here has long since kept or dropped that.
                    here = self._data / layout.recordings_of(twin, kind) / Path(name).name
                    yield from () if os.path.lexists(here) else (name,)

    def _document_names(self) -> list[str]:
        return [name for kind in ENDINGS for name in self._archive.inside(kind)]

    def _waiting_journal(self, number: int) -> Path:
        return self._waiting / f"{number}.sqlite3"

    def _copy(self, name: str) -> None:
        path = self._waiting / name
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            file.writelines(self._archive.chunks(name))
            file.flush()
            os.fsync(file.fileno())

    def _places(self) -> dict[int, int]:
        """Each game's number here."""
        highest, places = self._saved_games.highest(self._preferences.newest), {}
        for number, twin in self._twins.items():
            if twin is None:
                highest = number if highest < number <= HIGHEST_KEPT else highest + 1
            places[number] = highest if twin is None else twin
        return places

    def _move_recordings(self, number: int, place: int) -> None:
        for kind in layout.RECORDINGS:
            source = self._waiting / layout.recordings_of(number, kind)
            target = self._data / layout.recordings_of(place, kind)
            if source.exists():
                target.mkdir(exist_ok=True)
                for path in list(source.iterdir()):
                    if not os.path.lexists(target / path.name):
                        path.rename(target / path.name)
                sync_folder(target)

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            self.discard()
            cause = getattr(error, "strerror", None) or error
            raise Refusal(
                tr("The backup cannot be restored onto this device: {cause}.", cause=cause)
            ) from error
        except BaseException:
            self.discard()
            raise


def _tidied(label: Label) -> Label:
    """A backup may have come from anywhere, and these words are shown."""

    def short(name: str) -> str:
        return tidy(name)[: limits.NAME_CHARACTERS]

    seated = label.seated
    if seated:
        seated = replace(seated, names=tuple(map(short, seated.names[: limits.PLAYERS])))
    return replace(label, name=short(label.name), seated=seated)
