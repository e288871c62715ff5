"""The stick's rows in the menu: bringing files in, saving, and restoring."""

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
from votive.core.refusal import refusing_os_errors, require
from votive.core.words import tidy
from votive.features.context import Context
from votive.features.sound.music_folder import FROM_STICKS
from votive.features.stick import bringing_in, looking, saving
from votive.features.stick.part import UsbStick
from votive.features.stick.transfer import Outcome, Transfer
from votive.storage.backup import layout, reading
from votive.storage.backup.restoring import Restore
from votive.storage.backup.writing import Packer
from votive.storage.saved_games import missing_games
from votive.table.history import replayed


class StickMenu(Part):
    def __init__(self, context: Context, usb: UsbStick) -> None:
        self._context, self._table, self._menus, self._usb = context, context.table, context.menus, usb

    def menu_entries(self) -> Iterator[MenuEntry]:
        table = self._table
        if table.game_number is not None and table.view().stage == "dark" and not table.practising:
            tonight = partial(self._save_chronicles, [table.game_number])
            keepsake = partial(MenuEntry, group=KEEPSAKE, first=True)
            # Translators: "It" is tonight's chronicle.
            yield keepsake(tr("Put it on a USB stick"), tonight)
            if Snapshot(table.record()).has_voices:
                yield keepsake(tr("Put the radio play on a USB stick"), partial(tonight, "mp3"))
        if self._usb.stick:
            yield MenuEntry(tr("USB stick…"), self._open_menu)
        if os.path.isdir(self._context.data.path / FROM_STICKS):  # noqa: PTH112 (It never raises.)
            yield MenuEntry(tr("Erase the music from sticks"), self._ask_to_erase_music, group=DEVICE)

    def _open_menu(self) -> None:
        """A group of the main menu would close when the stick is pulled, with a notice that hides ours."""
        self._menus.open(Submenu(tr("USB stick…").removesuffix("…"), lambda: list(self._rows())))

    def _rows(self) -> Iterator[MenuEntry]:
        table = self._table
        yield MenuEntry(tr("Bring something in…"), self._find_files)
        yield MenuEntry(tr("Save a chronicle…"), self._list_chronicles)
        if table.game_number is not None and not table.practising and Snapshot(table.record()).has_voices:
            radio_play = partial(self._save_chronicles, [table.game_number], "mp3")
            yield MenuEntry(tr("Save this game's radio play"), radio_play)
        yield MenuEntry(tr("Save a backup, with every game's secrets"), self._ask_to_back_up)
        yield MenuEntry(tr("Restore a backup…"), self._find_backups)

    def _ask(self, yes: Callable[[], None], question: str, *lines: str) -> None:
        self._menus.open(Question(self._menus, Menu(question, lines), yes))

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

        self._usb.read(look)

    # Bringing in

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
        self._usb.read(partial(self._usb.importer().bring_in, paths))

    # Saving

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
        saved_games, games = self._context.saved_games.snapshot(), self._context.games
        self._usb.write(partial(saving.save_chronicles, saved_games, games, numbers, format))

    def _ask_to_back_up(self) -> None:
        self._ask(
            self._back_up,
            tr("Save a backup on this stick?"),
            tr("It holds every stored game, with its secret cards, GM notes and sealed messages."),
            tr("Use a stick of your own."),
        )

    def _back_up(self) -> None:
        context = self._context
        packer = Packer(context.data.path, context.saved_games, context.preferences)
        missing = missing_games((each.first for each in context.saved_games.listings()), context.games)
        self._usb.write(partial(saving.save_backup, packer, context.clock.wall(), missing))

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
        outcome = tr("Its games are added, or brought up to date. No move is lost.")
        self._ask(partial(self._restore, path), tr("Restore this backup?"), tidy(path.name), outcome)

    def _restore(self, path: Path) -> None:
        def unpack(transfer: Transfer) -> Outcome:
            with reading.opened(path, transfer.read) as archive:
                return partial(self._finish, Restore(self._context.data.path, archive), path.name)

        self._usb.claim_data_folder()
        self._usb.read(unpack, Message("Votive is restoring the backup. Leave the stick in."))
        self._menus.close()

    def _finish(self, restore: Restore, name: str) -> str:
        self._usb.claim_data_folder()
        context = self._context
        replay = partial(replayed, games=context.games, name=name)
        try:
            restored = restore.finish(context.saved_games, context.preferences, context.games, replay)
        finally:
            self._table.reload()
        self._table.do(Action("set", {}))  # So that every part hears of the settings that came with it.
        return restored.in_words

    # Music

    def _ask_to_erase_music(self) -> None:
        only_ours = tr("Only this device's copies are erased.")
        self._ask(self._erase_music, tr("Erase the music from sticks?"), only_ours)

    def _erase_music(self) -> None:
        self._usb.require_idle()
        self._usb.claim_data_folder()
        with refusing_os_errors(Message("The music cannot be erased: {cause}.")):
            shutil.rmtree(self._context.data.path / FROM_STICKS)
        self._context.say(tr("The music from sticks is erased."))
