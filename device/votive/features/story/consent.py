"""Asking whether voices may be kept, and then trying the microphone."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from votive.console.dialogs import Answer, Choice, ListDialog
from votive.console.menus import Menus
from votive.core.action import Action
from votive.core.buttons import TALK
from votive.core.display import Hint, Menu
from votive.core.language import Message, tr
from votive.core.part import Intent, MenuEntry, Part
from votive.features.context import Context
from votive.features.story.listening import player_at
from votive.voice.microphone import Microphone

YES = Message(
    "Sound is kept only while someone holds a button to speak. "
    "It stays on this device, plays in the chronicle, and can be erased."
)
NO = Message("The microphone stays off, unless you record a last message.")
A_VOICE = 0.4  # On the meter. A quiet room stays below it.

Rows = Callable[[], Sequence[MenuEntry]]
Then = Callable[[], None]


class Consent(Part):
    def __init__(
        self, context: Context, microphone: Microphone, cards: Rows, offer_model: Callable[[Then], None]
    ) -> None:
        """`cards` gives a row for each microphone that can be chosen."""
        self._table, self._menus = context.table, context.menus
        self._microphone, self._cards, self._offer_model = microphone, cards, offer_model

    def ask(self, then: Then, *, said_no: bool = False) -> None:
        answers = (
            Answer(tr("Yes, keep our voices"), tr(YES), partial(self._answer, True, then)),
            Answer(tr("No, keep none"), tr(NO), partial(self._answer, False, then), said_no),
        )
        self._menus.open(Choice(self._menus, tr("Keep your voices?"), answers))

    def claim(self, button: str, held: bool) -> Intent | None:
        """Someone holds a button to speak, as they would with voices on."""
        table, view = self._table, self._table.view()
        if table.settings.listen or not table.playing or table.practising or not held:
            return None
        a_truth = view.stage == "ritual" and (button == "burn" or player_at(button, view))
        return Intent("", partial(self.ask, self._menus.close)) if a_truth or button == TALK else None

    def _answer(self, listen: bool, then: Then) -> None:
        self._table.do(Action("set", {"listen": listen}))
        if listen:
            go_on = partial(self._offer_model, then)
            self._menus.open(MicrophoneTest(self._menus, self._microphone, self._cards, go_on))
        else:
            then()


class Step(ListDialog):
    """A page that follows the yes. It waits to be answered, and ignores the second half of a double tap."""

    timeout: float | None = None

    def __init__(self, menus: Menus, rows: Rows, title: str = "", lines: tuple[str, ...] = ()) -> None:
        super().__init__(title, rows, lines)
        self._menus, self._opened_at = menus, menus.double_tap.tapped_at

    @property
    def hints(self) -> tuple[Hint, ...]:
        if len(self._rows()) > 1:
            return super().hints
        return (Hint.tap("ok", tr("go on")), Hint.tap("back", tr("go back")))

    def way_out(self, label: str, then: Then, value: str = "") -> MenuEntry:
        def leave() -> None:
            self._menus.double_tap.check_since(self._opened_at)
            self._menus.dismiss(self)
            then()

        return MenuEntry(label, leave, value)


class MicrophoneTest(Step):
    """It shows the level, and keeps no sound."""

    def __init__(self, menus: Menus, microphone: Microphone, cards: Rows, then: Then) -> None:
        super().__init__(menus, lambda: [self.way_out(tr("Go on"), then), *cards()])
        self._microphone, self._heard = microphone, False
        microphone.metering = True

    def menu(self) -> Menu:
        level = self._microphone.level
        self._heard = self._microphone.ready and (self._heard or level >= A_VOICE)
        if self._microphone.missing:
            title, line = tr("No microphone was found"), tr("Plug one in now, or at any time tonight.")
        elif self._heard:
            title, line = tr("Votive can hear you"), tr("Nothing has been recorded.")
        else:
            title = tr("Say something")
            line = tr("If the bar stays still, the microphone is muted, or this program may not use it.")
        return replace(super().menu(), title=title, lines=(line,), level=round(level, 1))

    def closed(self) -> None:
        self._microphone.metering = False
