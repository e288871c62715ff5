"""Bringing a backup's games in: each is added, or brings the stored copy up to date. No move is lost."""

import shutil
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from votive.core.language import tr
from votive.core.refusal import Refusal, require
from votive.core.words import listed, sentences
from votive.storage import journal_format, recovery
from votive.storage.backup import layout
from votive.storage.backup.reading import Archive
from votive.storage.documents import ENDINGS, Documents
from votive.storage.files import put_in_place
from votive.storage.folder import STAGING
from votive.storage.journal import Journal
from votive.storage.journal_format import Entry
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames, missing_games
from votive.voice.recordings import Recordings

SPARE_BYTES = 16 * layout.MB  # Left free, so that play can still be saved.
HIGHEST_KEPT = 9_999  # A game with a higher number is renumbered, so that numbers cannot run out.


class Copy(NamedTuple):
    """A game that is stored here, and began as one of the backup's did."""

    number: int
    journal: Journal
    damaged: bool


@dataclass
class Restored:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    documents: int = 0
    erased: bool = False  # The backup had erased a recording that this device still held.
    diverged: list[int] = field(default_factory=list)  # The numbers of those added beside another copy.
    missing: list[str] = field(default_factory=list)  # The ids of its games that are not installed.

    @property
    def in_words(self) -> str:
        return sentences(self._counts(), journal_format.not_installed(self.missing))

    def _counts(self) -> str:
        if not (self.added or self.updated or self.documents):
            return tr("The backup is restored. Every game in it was here already.")
        counts = tr(
            "The backup is restored. Games added: {added}. Games brought up to date: {updated}. "
            "Games already here: {known}. Adventures and sheets added: {files}.",
            added=self.added,
            updated=self.updated,
            known=self.unchanged,
            files=self.documents,
        )
        copies = tr(
            "Where the game here has gone another way, both are kept. The backup's is No. {numbers}.",
            numbers=listed(map(str, self.diverged)),
        )
        erased = tr("Recordings that were erased or replaced there are now gone here too.")
        return sentences(counts, copies if self.diverged else "", erased if self.erased else "")


class Restore:
    """The constructor unpacks the backup, and may run on any thread. Call `finish` on the loop's thread.

    Games wait in a staging folder until then. Each is moved in atomically, so a killed restore can be rerun.
    """

    def __init__(self, data: Path, archive: Archive) -> None:
        """The data folder must have been claimed."""
        self._staging, self._restored = data / STAGING, Restored()
        self._manifest, self._first_entries = archive.manifest, archive.first_entries
        with self._cleaning_up_after_a_fault():
            self.discard()
            needed = sum(file.size for file in archive.files.values()) + SPARE_BYTES
            require(
                needed <= shutil.disk_usage(data).free,
                tr(
                    "That backup needs {size} MB free on this device, so nothing was restored.",
                    size=needed // layout.MB,
                ),
            )
            self._staging.mkdir(0o700)
            for number in self._first_entries:
                game = archive.game(number)
                recovery.write_new(self._staged_path(number), game, game.recordings.sound)
            for kind in ENDINGS:
                folder = Documents(data, kind)
                for name in archive.inside(kind):
                    self._restored.documents += folder.add(name.partition("/")[2], archive.read(name))

    def finish(
        self,
        saved_games: SavedGames,
        preferences: Preferences,
        games: Collection[str],
        replay: Callable[[Journal], object],
    ) -> Restored:
        """`replay` raises a Refusal at a game that cannot be played, which must not replace one that can."""
        self._restored.missing = missing_games(self._first_entries.values(), games)
        with self._cleaning_up_after_a_fault():
            copies = self._copies_in(saved_games)
            to_update = self._pair_up(copies, replay)
            to_add = _renumbered(copies.keys() - to_update.keys(), saved_games.highest())
            if to_add:
                self._remember_the_open_game(to_add, saved_games.numbers(), preferences)
            for number in copies:
                if number in to_update:
                    self._update(saved_games, to_update[number], self._staged(number))
                else:
                    self._add(saved_games.path(to_add[number]), number, copies[number])
                    self._restored.diverged += [to_add[number]] if copies[number] else []
            unsaved = tr("The disk refuses to write, so not all of it is restored.")
            require(saved_games.saved or not to_update, unsaved)
        self.discard()
        preferences.adopt(self._manifest.settings, self._manifest.names)
        return self._restored

    def discard(self) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)

    def _copies_in(self, saved_games: SavedGames) -> dict[int, list[Copy]]:
        """By each game's number in the backup."""
        copies: dict[Entry | None, list[Copy]] = {first: [] for first in self._first_entries.values()}
        for number, first, _ in saved_games.listings():
            if first in copies:
                with suppress(Refusal):
                    copies[first].append(Copy(number, *saved_games.read(number)))
        return {number: copies[first] for number, first in self._first_entries.items()}

    def _pair_up(self, copies: dict[int, list[Copy]], replay: Callable[[Journal], object]) -> dict[int, int]:
        """For each game's number in the backup, that of the nearest copy here which has not diverged."""
        candidates = []
        for number, stored in copies.items():
            for here, ours, damaged in stored:
                theirs = self._staged(number)
                if not damaged and (ours.has_the_play_of(theirs) or _may_replace(theirs, ours, replay)):
                    candidates.append((abs(len(ours.entries) - len(theirs.entries)), number, here))
        pairs: dict[int, int] = {}
        for _, number, here in sorted(candidates):
            if number not in pairs and here not in pairs.values():
                pairs[number] = here
        return pairs

    def _remember_the_open_game(
        self, to_add: dict[int, int], stored: list[int], preferences: Preferences
    ) -> None:
        """Without this, the next start would open the highest number, not the game on the table."""
        newest = max(to_add.values())
        noted_before_a_kill = preferences.newest == newest
        opened = preferences.latest([*stored, *to_add.values()] if noted_before_a_kill else stored)
        preferences.remember_game(opened or to_add.get(self._manifest.opened or 0, newest), newest)

    def _update(self, saved_games: SavedGames, here: int, theirs: Journal) -> None:
        with saved_games.editing(here, at=0) as ours:
            before = ours.copy()
            if later := not ours.has_the_play_of(theirs):
                ours.entries = theirs.entries
                ours.label = replace(ours.label, players=theirs.label.players)
            ours.label = replace(ours.label, name=ours.label.name or theirs.label.name)
            ours.recordings.merge(theirs.recordings)
        changed = later or ours.recordings.details != before.recordings.details
        self._restored.erased |= any(
            each.erased and before.recordings[name].size for name, each in theirs.recordings.details.items()
        )
        self._restored.updated += changed
        self._restored.unchanged += not changed

    def _add(self, path: Path, number: int, copies: list[Copy]) -> None:
        """What another copy has erased goes before the game is moved in."""
        details = (each for copy in copies for each in copy.journal.recordings.details.items())
        if erased := {name for name, recording in details if recording.erased}:
            game = self._staged(number)
            for name in erased:
                game.recordings.erase(name)
            recovery.replace(self._staged_path(number), game, game.recordings.sound)
        path.parent.mkdir(0o700, exist_ok=True)
        put_in_place(self._staged_path(number), path)
        self._restored.added += 1

    def _staged_path(self, number: int) -> Path:
        return self._staging / f"{number}.sqlite3"

    def _staged(self, number: int) -> Journal:
        found = journal_format.read(path := self._staged_path(number))
        recordings = Recordings(found.recordings, partial(journal_format.read_sound, path))
        return Journal(found.entries, recordings, found.label)

    @contextmanager
    def _cleaning_up_after_a_fault(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            self.discard()
            cause = getattr(error, "strerror", None) or error
            raise Refusal(
                tr("The backup cannot be restored onto this device: {cause}.", cause=cause)
            ) from error
        except Refusal:
            self.discard()
            raise


def _may_replace(theirs: Journal, ours: Journal, replay: Callable[[Journal], object]) -> bool:
    if not theirs.has_the_play_of(ours):
        return False
    try:
        replay(theirs)
    except Refusal as refusal:
        return isinstance(refusal, journal_format.NotInstalled)  # Then ours cannot be played either.
    return True


def _renumbered(numbers: Iterable[int], highest: int) -> dict[int, int]:
    """For each game's number in the backup, the one that it gets here."""
    here = {}
    for number in sorted(numbers):
        here[number] = highest = number if highest < number <= HIGHEST_KEPT else highest + 1
    return here
