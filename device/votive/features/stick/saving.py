"""Putting a backup and chronicles on a stick."""

import errno
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from votive.chronicle.export import render, sealed_until_the_end
from votive.core.game import AnyGame
from votive.core.language import Message, tr
from votive.core.refusal import Refusal
from votive.core.words import sentences
from votive.features.stick import looking
from votive.features.stick.errand import UNFINISHED, Ending, Errand, saying
from votive.sound.messages import folder_for
from votive.storage.backup.writing import Packer
from votive.storage.journal import Journal
from votive.storage.names import portable, unused
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.table.history import stored

log = logging.getLogger(__name__)

SAVED = Message("It is saved in the stick's Votive folder. The stick is safe to pull.")
FULL = Message(
    "The stick is full, so not everything is on it. Nothing here is lost. Make room, or try another."
)
READ_ONLY = Message("The stick is read-only, so nothing was saved. Unlock it, or try another.")
_WHY = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: READ_ONLY, errno.EACCES: READ_ONLY}


class Saving:
    """Make it on the loop's thread. It is the games as they stand then."""

    def __init__(
        self,
        data: Path,
        saved_games: SavedGames,
        preferences: Preferences,
        games: Mapping[str, AnyGame],
        chronicles: Sequence[int],
        wall: float,
    ) -> None:
        self._data, self._saved_games, self._games, self._wall = data, saved_games, games, wall
        self._packer = Packer(data, saved_games, preferences)
        self._in_memory = saved_games.in_memory()
        self._names = {number: saved_games.shelf.label(number).name for number in chronicles}

    def save(self, errand: Errand) -> Ending:
        faults = self._packer.faults
        try:
            home = next(iter(looking.folders(errand.root, looking.HOME)), errand.root / looking.HOME)
            home.mkdir(exist_ok=True)
            for scrap in looking.files(home, (UNFINISHED,)):
                if scrap.name.endswith((f".zip{UNFINISHED}", f".html{UNFINISHED}")):
                    scrap.unlink()
            for name, pieces in self._chronicles():
                with errand.write(home / name) as file:
                    file.writelines(pieces)
            with errand.write(unused(home / f"Backup {_dated(self._wall)}.zip")) as file:
                self._packer.write(file)
        except OSError as error:
            log.warning("The stick cannot be written: %s", error)
            failed = tr(
                "The stick cannot be written: {cause}. Nothing here is lost. Put it in again.",
                cause=error.strerror,
            )
            raise Refusal(_WHY.get(error.errno or 0, failed)) from error
        for fault in faults:
            log.warning("%s", fault)
        return saying(sentences(tr(SAVED), *faults[:1]))

    def _chronicles(self) -> Iterator[tuple[str, Iterator[bytes]]]:
        saved_games = self._saved_games
        for number, name in self._names.items():
            try:
                held = self._in_memory.get(number)
                journal = Journal(held) if held else saved_games.read(number)[0]
                record = stored(saved_games, number, journal, self._games).record()
            except Refusal as refusal:
                self._packer.faults.append(str(refusal))
                continue
            snapshot = sealed_until_the_end(record, folder_for(self._data, number))
            title = f"{_dated(journal.entries[0][2])} No. {number} {name or record.game.title}"
            yield portable(f"{title}.html"), render(snapshot, "html")


def _dated(wall: float) -> str:
    return time.strftime("%Y-%m-%d %H.%M", time.localtime(max(0, wall)))
