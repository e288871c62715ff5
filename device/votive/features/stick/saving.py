"""Putting a backup and chronicles on a stick."""

import errno
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from votive.chronicle.export import render
from votive.chronicle.snapshot import Snapshot
from votive.core.game import AnyGame
from votive.core.language import Message, tr
from votive.core.refusal import Refusal
from votive.core.words import sentences
from votive.features.stick import looking
from votive.features.stick.transfer import UNFINISHED, Transfer
from votive.storage.backup.writing import Packer
from votive.storage.journal_format import not_installed
from votive.storage.names import portable, unused
from votive.storage.saved_games import SavedGames
from votive.table.history import replayed

log = logging.getLogger(__name__)

RADIO_PLAYS = "Radio plays"  # An MP3 file in the Votive folder itself would be brought in again, as music.
SAVED = Message("It is saved in the stick's Votive folder. The stick is safe to pull.")
FULL = Message(
    "The stick is full, so not everything is on it. Nothing here is lost. Make room, or try another."
)
READ_ONLY = Message("The stick is read-only, so nothing was saved. Unlock it, or try another.")
_WHY = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: READ_ONLY, errno.EACCES: READ_ONLY}


def save_chronicles(
    saved_games: SavedGames,
    games: Mapping[str, AnyGame],
    numbers: Sequence[int],
    format: str,
    transfer: Transfer,
) -> str:
    faults = []
    with _our_folder(transfer, RADIO_PLAYS if format == "mp3" else "") as home:
        for number in numbers:
            try:
                journal, _ = saved_games.read(number)
                record = replayed(journal, games, saved_games.path(number).name).record()
                title = (
                    f"{_dated(journal.entries[0][2])} No. {number} {journal.label.name or record.game.title}"
                )
                with transfer.write(home / portable(f"{title}.{format}")) as file:
                    file.writelines(render(Snapshot(record), format))
            except Refusal as refusal:
                faults.append(str(refusal))
    return _report(faults, anything=len(faults) < len(numbers))


def save_backup(packer: Packer, wall: float, missing: Sequence[str], transfer: Transfer) -> str:
    with _our_folder(transfer) as home, transfer.write(unused(home / f"Backup {_dated(wall)}.zip")) as file:
        packer.write(file)
    return sentences(_report(packer.faults, anything=True), not_installed(missing))


@contextmanager
def _our_folder(transfer: Transfer, inner: str = "") -> Iterator[Path]:
    try:
        home = next(iter(looking.folders(transfer.root, looking.HOME)), transfer.root / looking.HOME)
        (home := home / inner).mkdir(parents=True, exist_ok=True)
        for scrap in looking.files(home, (UNFINISHED,)):
            if scrap.name.endswith(tuple(ending + UNFINISHED for ending in (".zip", ".html", ".mp3"))):
                scrap.unlink()
        yield home
    except OSError as error:
        log.warning("The stick cannot be written: %s", error)
        failed = tr(
            "The stick cannot be written: {cause}. Nothing here is lost. Put it in again.",
            cause=error.strerror,
        )
        raise Refusal(_WHY.get(error.errno or 0, failed)) from error


def _report(faults: list[str], *, anything: bool) -> str:
    for fault in faults:
        log.warning("%s", fault)
    return sentences(tr(SAVED) if anything else "", *faults[:1])


def _dated(wall: float) -> str:
    return time.strftime("%Y-%m-%d %H.%M", time.localtime(max(0, wall)))
