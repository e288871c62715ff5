"""The stick at the table: noticing it, its rows in the menu, and saying how each errand went."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from votive.console.dialogs import ListDialog, Question
from votive.console.menus import DEVICE, KEEPSAKE
from votive.core.action import Action
from votive.core.display import Menu
from votive.core.game import AnyGame
from votive.core.language import Message, tr
from votive.core.part import MenuEntry, Part
from votive.core.refusal import Refusal, require
from votive.core.words import tidy
from votive.features.context import Context
from votive.features.stick import looking
from votive.features.stick.errand import Ending, Errand, saying
from votive.hardware.stick import Ports, Stick
from votive.sound import music
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames

if TYPE_CHECKING:
    from votive.storage.backup.restoring import Restore

LOOK_EVERY = 1.0
LONGEST_REST = 10.0  # Seconds to wait for systemd to unmount it. The files are synced either way.
PULLED = Message("The stick was pulled out too soon. Nothing here is lost. Put it in again, and start over.")


class Stores(NamedTuple):
    saved_games: SavedGames
    preferences: Preferences
    games: Mapping[str, AnyGame]


class UsbStick(Part):
    """The code for each errand is imported when it is first run."""

    polls = True

    def __init__(self, context: Context, stores: Stores, ports: Ports) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._stores, self._ports = stores, ports
        self._stick: Stick | None = None
        self._errand: Errand | None = None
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
            if self._errand and not self._pulled:
                self._pulled = self._errand.ending is None
                self._errand.stop(patience=60 if simulated else 0)
        self._follow(now)
        if sticks and not (self._stick or self._errand):
            self._stick = sticks[-1]
            self._bring_in()
            self._follow(now)

    def next_deadline(self) -> float | None:
        return self._look_at if self._errand or self._ports.bytes_a_second is None else None

    def menu_entries(self) -> Iterator[MenuEntry]:
        table = self._table
        if table.game_number is not None and table.view().stage == "dark" and not table.practising:
            tonight = partial(self._save, [table.game_number])
            # Translators: "It" is tonight's chronicle.
            yield MenuEntry(tr("Put it on a USB stick"), tonight, group=str(KEEPSAKE), first=True)
        if self._stick:
            yield MenuEntry(tr("USB stick…"), self._open_menu)
        if os.path.isdir(self._context.data.path / music.FROM_STICKS):  # noqa: PTH112 (It never raises.)
            yield MenuEntry(tr("Erase the music from sticks"), self._ask_to_erase_music, group=str(DEVICE))

    def status(self) -> dict[str, str]:
        return {"stick": "busy" if self._errand else "in"} if self._stick else {}

    def close(self) -> None:
        if self._errand:
            self._errand.stop(patience=2)

    def _open_menu(self) -> None:
        """Not a group of the main menu, which would close at a pull with a notice that hid ours."""
        self._menus.open(_StickMenu(self._errands))

    def _errands(self) -> tuple[MenuEntry, ...]:
        return (
            MenuEntry(tr("Save the chronicles and a backup"), self._save_all),
            MenuEntry(tr("Restore a backup…"), self._find_backups),
        )

    # Errands

    def _start(self, work: Callable[[Errand], Ending], doing: str, *, writing: bool = False) -> None:
        stick, pace = self._free_stick(), self._ports.bytes_a_second
        self._errand = Errand(stick.root, work) if pace is None else Errand(stick.root, work, allowance=pace)
        self._began, self._rest_by = self._context.clock.now(), None
        self._pulled, self._writing = False, writing
        self._context.say(doing)

    def _free_stick(self) -> Stick:
        if self._stick is None:
            raise Refusal(tr("Put a USB stick in first. It must be FAT32 or exFAT."))
        require(not self._errand, tr("The stick is busy. Leave it in."))
        return self._stick

    def _follow(self, now: float) -> None:
        if (errand := self._errand) is None:
            return
        if pace := self._ports.bytes_a_second:
            errand.allow(pace * (1 + max(0, now - self._began)))
        if errand.ending is None:
            return
        if self._writing and self._stick and not self._ports.at_rest(self._stick):
            self._rest_by = self._rest_by or now + LONGEST_REST
            if now < self._rest_by:
                return
        self._errand = None
        news = errand.ending()  # Even after a pull: a restore may have read all that it needs.
        self._table.notices.report(tr(PULLED) if self._pulled else news)

    def _bring_in(self) -> None:
        from votive.features.stick.bringing_in import Importer

        self._claim()
        self._start(
            Importer(self._context.data.path).bring_in, tr("Votive is reading the USB stick. Leave it in.")
        )

    def _save_all(self) -> None:
        self._save([each.number for each in self._stores.saved_games.listings() if not each.label.put_away])

    def _save(self, chronicles: list[int]) -> None:
        from votive.features.stick.saving import Saving

        self._free_stick()
        saving = Saving(self._context.data.path, *self._stores, chronicles, self._context.clock.wall())
        self._start(saving.save, tr("Votive is writing to the stick. Leave it in."), writing=True)

    def _find_backups(self) -> None:
        asked_in = self._menus.top

        def find(errand: Errand) -> Ending:
            try:
                found = [path for top in looking.tops(errand.root) for path in looking.files(top, (".zip",))]
            except OSError as error:
                raise Refusal(tr("The stick cannot be read: {cause}.", cause=error.strerror)) from error
            require(found, tr("There is no backup at the top of the stick, or in its Votive folder."))
            return partial(offer, sorted(found, key=lambda path: path.stem, reverse=True))

        def offer(found: list[Path]) -> str:
            if self._menus.top is asked_in:
                rows = [MenuEntry(tidy(path.stem), partial(self._ask_to_restore, path)) for path in found]
                self._menus.open(ListDialog(tr("Restore a backup"), lambda: rows))
            return ""

        self._start(find, tr("Votive is looking for backups."))

    def _ask_to_restore(self, path: Path) -> None:
        lines = (tidy(path.stem), tr("Its games are added beside those here. Nothing is replaced."))
        self._menus.open(
            Question(self._menus, Menu(tr("Restore this backup?"), lines), partial(self._restore, path))
        )

    def _restore(self, path: Path) -> None:
        from votive.storage.backup.reading import Archive
        from votive.storage.backup.restoring import Restore

        self._free_stick()
        self._claim()
        restore = Restore(self._context.data.path, self._stores.saved_games, self._stores.preferences)

        def unpack(errand: Errand) -> Ending:
            try:
                with errand.read(path) as file:
                    restore.unpack(Archive(file))
            except OSError as error:
                return saying(tr("That backup cannot be read: {cause}.", cause=error.strerror))
            return partial(self._finish, restore)

        self._start(unpack, tr("Votive is restoring the backup. Leave the stick in."))
        self._menus.close()

    def _finish(self, restore: "Restore") -> str:
        self._claim()
        restored = restore.finish()
        self._table.do(Action("set", {}))  # So that every part hears of the settings that came with it.
        self._table.reread_takes()
        return restored.in_words

    def _claim(self) -> None:
        try:
            self._context.data.claim()
        except OSError as error:
            raise Refusal(
                tr("Nothing can be copied onto this device: {cause}.", cause=error.strerror or error)
            ) from error

    # Music

    def _ask_to_erase_music(self) -> None:
        asking = Menu(tr("Erase the music from sticks?"), (tr("Only this device's copies are erased."),))
        self._menus.open(Question(self._menus, asking, self._erase_music))

    def _erase_music(self) -> None:
        require(not self._errand, tr("The stick is busy. Leave it in."))
        self._claim()
        try:
            shutil.rmtree(self._context.data.path / music.FROM_STICKS)
        except OSError as error:
            raise Refusal(tr("The music cannot be erased: {cause}.", cause=error.strerror)) from error
        self._context.say(tr("The music from sticks is erased."))


class _StickMenu(ListDialog):
    """Its title is that of the row that opens it."""

    def __init__(self, entries: Callable[[], tuple[MenuEntry, ...]]) -> None:
        super().__init__("", entries)
        self.on_language()

    def on_language(self) -> None:
        self._title = tr("USB stick…").removesuffix("…")
