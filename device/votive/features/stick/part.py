"""The stick at the table: noticing it, its rows in the menu, and saying how each transfer went."""

import logging
import math
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from votive.chronicle.snapshot import Snapshot
from votive.console.dialogs import ListDialog, Question, Submenu
from votive.console.menus import DEVICE, KEEPSAKE
from votive.core.action import Action
from votive.core.display import Menu
from votive.core.language import Message, tr
from votive.core.part import MenuEntry, Part
from votive.core.refusal import Refusal, refusing_os_errors, require
from votive.core.words import tidy
from votive.features.context import Context
from votive.features.sound.music_folder import FROM_STICKS
from votive.features.stick import bringing_in, looking, saving
from votive.features.stick.ports import Ports, Stick
from votive.features.stick.transfer import Outcome, Transfer
from votive.storage.backup import layout, reading
from votive.storage.backup.restoring import Restore
from votive.storage.backup.writing import Packer
from votive.storage.saved_games import missing_games
from votive.table.history import replayed

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0
LONGEST_REST = 10.0  # Seconds to wait for systemd to unmount it. The files are synced either way.
READING = Message("Votive is reading the USB stick. Leave it in.")
WRITING = Message("Votive is writing to the stick. Leave it in.")
PULLED = Message("The stick was pulled out too soon. Nothing here is lost. Put it in again, and start over.")


class UsbStick(Part):
    polls = True

    def __init__(self, context: Context, ports: Ports) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._ports = ports
        self._stick: Stick | None = None
        self._transfer: Transfer | None = None
        self._began = self._look_at = 0.0
        self._pulled = self._writing = False
        self._rest_by: float | None = None

    def step(self, now: float) -> None:
        simulated = self._ports.bytes_a_second is not None
        if now < self._look_at and not simulated:
            return
        self._look_at = now + LOOK_EVERY
        sticks = self._ports.sticks()
        if self._stick not in sticks:
            self._stick = None
            if self._transfer and not self._pulled:
                self._pulled = not self._transfer.outcome.done()
                self._transfer.stop(timeout=60 if simulated else 0)
        self._follow(now)
        if sticks and not (self._stick or self._transfer):
            self._stick = sticks[-1]
            self._bring_in_our_folder()
            self._follow(now)

    def next_deadline(self) -> float | None:
        return self._look_at if self._transfer or self._ports.bytes_a_second is None else None

    def menu_entries(self) -> Iterator[MenuEntry]:
        table = self._table
        if table.game_number is not None and table.view().stage == "dark" and not table.practising:
            tonight = partial(self._save_chronicles, [table.game_number])
            # Translators: "It" is tonight's chronicle.
            yield MenuEntry(tr("Put it on a USB stick"), tonight, group=str(KEEPSAKE), first=True)
            if Snapshot(table.record()).has_voices:
                yield MenuEntry(
                    tr("Put the radio play on a USB stick"),
                    partial(tonight, "mp3"),
                    group=str(KEEPSAKE),
                    first=True,
                )
        if self._stick:
            yield MenuEntry(tr("USB stick…"), self._open_menu)
        if os.path.isdir(self._context.data.path / FROM_STICKS):  # noqa: PTH112 (It never raises.)
            yield MenuEntry(tr("Erase the music from sticks"), self._ask_to_erase_music, group=str(DEVICE))

    def status(self) -> dict[str, str]:
        return {"stick": "busy" if self._transfer else "in"} if self._stick else {}

    def close(self) -> None:
        if self._transfer:
            self._transfer.stop(timeout=2)

    def _open_menu(self) -> None:
        """A group of the main menu would close when the stick is pulled, with a notice that hides ours."""
        self._menus.open(Submenu(tr("USB stick…").removesuffix("…"), self._rows))

    def _rows(self) -> tuple[MenuEntry, ...]:
        return (
            MenuEntry(tr("Bring something in…"), self._find_files),
            MenuEntry(tr("Save a chronicle…"), self._list_chronicles),
            *self._radio_play_row(),
            MenuEntry(tr("Save a backup, with every game's secrets"), self._ask_to_back_up),
            MenuEntry(tr("Restore a backup…"), self._find_backups),
        )

    # Transfers

    def _start(self, work: Callable[[Transfer], Outcome], doing: str, *, writing: bool = False) -> None:
        stick, pace = self._free_stick(), self._ports.bytes_a_second
        self._transfer = Transfer(stick.root, work, allowance=pace or math.inf)
        self._began, self._rest_by = self._context.clock.now(), None
        self._pulled, self._writing = False, writing
        self._context.say(doing)

    def _free_stick(self) -> Stick:
        if self._stick is None:
            raise Refusal(tr("Put a USB stick in first. It must be FAT32 or exFAT."))
        require(not self._transfer, tr("The stick is busy. Leave it in."))
        return self._stick

    def _follow(self, now: float) -> None:
        if (transfer := self._transfer) is None:
            return
        if pace := self._ports.bytes_a_second:
            transfer.allow(pace * (1 + max(0, now - self._began)))
        if not transfer.outcome.done():
            return
        if self._writing and self._stick and not self._ports.at_rest(self._stick):
            self._rest_by = self._rest_by or now + LONGEST_REST
            if now < self._rest_by:
                return
        self._transfer = None
        news = _news_of(transfer)  # Even after a pull: a restore may have read all that it needs.
        self._table.notices.report(tr(PULLED) if self._pulled else news)

    def _offer(self, title: str, find: Callable[[Path], list[MenuEntry]], nothing: str) -> None:
        """Look through the stick, and list what is found."""
        asked_in = self._menus.top

        def look(transfer: Transfer) -> Outcome:
            with refusing_os_errors(Message("The stick cannot be read: {cause}.")):
                rows = find(transfer.root)
            require(rows, nothing)
            return partial(show, rows)

        def show(rows: list[MenuEntry]) -> str:
            if self._menus.top is asked_in:
                self._menus.open(ListDialog(title, lambda: rows))
            return ""

        self._start(look, tr(READING))

    # Bringing in

    def _bring_in_our_folder(self) -> None:
        self._start(self._importer().bring_in_our_folder, tr(READING))

    def _find_files(self) -> None:
        def find(root: Path) -> list[MenuEntry]:
            return [
                MenuEntry(
                    tidy(shown.name),
                    partial(self._bring_in, paths),
                    tidy("/".join(shown.relative_to(root).parts[:-1])),
                )
                for shown, paths in bringing_in.on_offer(root).items()
            ]

        nothing = tr("The stick has no adventures, sheets or music outside its Votive folder.")
        self._offer(tr("Bring something in"), find, nothing)

    def _bring_in(self, paths: list[Path]) -> None:
        self._start(partial(self._importer().bring_in, paths), tr(READING))

    def _importer(self) -> bringing_in.Importer:
        self._claim()
        return bringing_in.Importer(self._context.data.path, self._table.adventures)

    # Saving

    def _radio_play_row(self) -> Iterator[MenuEntry]:
        number = self._table.game_number
        if number is not None and not self._table.practising and Snapshot(self._table.record()).has_voices:
            yield MenuEntry(
                tr("Save this game's radio play"), partial(self._save_chronicles, [number], "mp3")
            )

    def _list_chronicles(self) -> None:
        games = self._table.stored_games()
        require(games, tr("No game is stored."))
        rows = [
            MenuEntry(words, partial(self._save_chronicles, [int(number)])) for number, words in games.items()
        ]
        everything = MenuEntry(tr("Every chronicle"), partial(self._save_chronicles, list(map(int, games))))
        self._menus.open(
            ListDialog(tr("Save a chronicle"), lambda: [*rows, everything] if rows[1:] else rows)
        )

    def _save_chronicles(self, numbers: Sequence[int], format: str = "html") -> None:
        work = partial(
            saving.save_chronicles, self._context.saved_games.snapshot(), self._context.games, numbers, format
        )
        self._start(work, tr(WRITING), writing=True)

    def _ask_to_back_up(self) -> None:
        lines = (
            tr("It holds every stored game, with its secret cards, GM notes and sealed messages."),
            tr("Use a stick of your own."),
        )
        self._menus.open(
            Question(self._menus, Menu(tr("Save a backup on this stick?"), lines), self._back_up)
        )

    def _back_up(self) -> None:
        context = self._context
        packer = Packer(context.data.path, context.saved_games, context.preferences)
        missing = missing_games((each.first for each in context.saved_games.listings()), context.games)
        self._start(
            partial(saving.save_backup, packer, context.clock.wall(), missing), tr(WRITING), writing=True
        )

    # Restoring

    def _find_backups(self) -> None:
        def find(root: Path) -> list[MenuEntry]:
            tops = looking.tops(root)
            zips = [path for top in tops for path in looking.files(top, (".zip",))]
            unpacked = [
                path for top in tops for path in looking.folders(top) if (path / layout.MANIFEST).exists()
            ]
            found = sorted([*zips, *unpacked], key=lambda path: path.stem, reverse=True)
            return [
                MenuEntry(tidy(path.name.removesuffix(".zip")), partial(self._ask_to_restore, path))
                for path in found
            ]

        nothing = tr("There is no backup at the top of the stick, or in its Votive folder.")
        self._offer(tr("Restore a backup"), find, nothing)

    def _ask_to_restore(self, path: Path) -> None:
        lines = (tidy(path.name), tr("Its games are added, or brought up to date. No move is lost."))
        self._menus.open(
            Question(self._menus, Menu(tr("Restore this backup?"), lines), partial(self._restore, path))
        )

    def _restore(self, path: Path) -> None:
        def unpack(transfer: Transfer) -> Outcome:
            with reading.opened(path, transfer.read) as archive:
                return partial(self._finish, Restore(self._context.data.path, archive), path.name)

        self._claim()
        self._start(unpack, tr("Votive is restoring the backup. Leave the stick in."))
        self._menus.close()

    def _finish(self, restore: Restore, name: str) -> str:
        self._claim()
        context = self._context
        replay = partial(replayed, games=context.games, name=name)
        try:
            restored = restore.finish(context.saved_games, context.preferences, context.games, replay)
        finally:
            self._table.reload()
        self._table.do(Action("set", {}))  # So that every part hears of the settings that came with it.
        return restored.in_words

    def _claim(self) -> None:
        with refusing_os_errors(Message("Nothing can be copied onto this device: {cause}.")):
            self._context.data.claim()

    # Music

    def _ask_to_erase_music(self) -> None:
        asking = Menu(tr("Erase the music from sticks?"), (tr("Only this device's copies are erased."),))
        self._menus.open(Question(self._menus, asking, self._erase_music))

    def _erase_music(self) -> None:
        require(not self._transfer, tr("The stick is busy. Leave it in."))
        self._claim()
        with refusing_os_errors(Message("The music cannot be erased: {cause}.")):
            shutil.rmtree(self._context.data.path / FROM_STICKS)
        self._context.say(tr("The music from sticks is erased."))


def _news_of(transfer: Transfer) -> str:
    try:
        outcome = transfer.outcome.result()
        return outcome if isinstance(outcome, str) else outcome()
    except Refusal as refusal:
        return str(refusal)
    except Exception:
        log.exception("The work with the stick failed")
        return tr("Something went wrong with the stick. Play goes on; the log has more.")
