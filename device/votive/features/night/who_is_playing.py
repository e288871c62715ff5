"""The question that seats the players."""

from collections.abc import Callable

from msgspec.structs import replace

from votive.console.letters import DONE
from votive.console.menus import Menus
from votive.console.pickers import ListPicker
from votive.core.action import Offer
from votive.core.display import Hint, Menu
from votive.core.language import tr
from votive.core.part import MenuEntry


class WhoIsPlaying(ListPicker):
    """It waits for its answer, and stays open under the next question."""

    timeout = None

    def __init__(self, menus: Menus, offer: Offer, done: Callable[[tuple[str, ...]], None]) -> None:
        super().__init__(menus, next(field for field in offer.fields if field.key == "players"), done)
        self._shown_at = menus.double_tap.tapped_at

    @property
    def hints(self) -> tuple[Hint, ...]:
        return super().hints if self._ticked else super(ListPicker, self).hints

    def menu(self) -> Menu:
        how = tr("Go clockwise from the GM's left, and leave the GM out.")
        return replace(super().menu(), title=tr("Who is playing?"), lines=(how,))

    def _choices(self) -> list[MenuEntry]:
        done, *others = super()._choices()
        return [done, *others] if self._ticked else others

    def _add(self, name: str) -> None:
        if name:
            super()._add(name)
            self._start_on(tr(DONE))
            self._shown_at = self._menus.double_tap.tapped_at

    def _finish(self) -> None:
        self._menus.double_tap.check_since(self._shown_at)
        self._done(tuple(self._ticked))
