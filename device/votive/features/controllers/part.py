"""Controllers as they come and go: their presses, and their rows in the menu."""

from collections.abc import Iterator, Mapping

from votive.console.dialogs import Question
from votive.console.menus import DEVICE
from votive.core.buttons import SEATS
from votive.core.display import Menu
from votive.core.language import Label, Message, tr
from votive.core.part import MenuEntry, Part
from votive.features.context import Context
from votive.features.controllers.controller import Controller, Identity, is_axis
from votive.features.controllers.joysticks import Joysticks
from votive.features.controllers.known import Known
from votive.features.controllers.learning import TITLE, Learning, Switch
from votive.features.controllers.presses import Presses

HOLD_TO_LEARN = 2.0  # Seconds for which an unknown device's button is held to open the lesson.
# Translators: {menu} is "Device", and {row} is "Learn the buttons".
UNKNOWN = Message("New buttons are plugged in. Hold one down, or choose {menu}, {row}.")
# Translators: Each placeholder is what is printed on a button, such as A or Cross.
GAMEPAD = Message("The gamepad is ready: {ok} chooses, and {back} goes back.")
UNPLUGGED = Message("A controller is unplugged. Plug it back in, and it carries on.")


class Controllers(Part):
    polls = animates = True

    def __init__(self, context: Context, known: Known, presses: Presses) -> None:
        self._context, self._menus = context, context.menus
        self._joysticks, self._known, self._presses = Joysticks(), known, presses
        self._greeted: set[Identity] = set()
        self._learn_at: dict[Switch, float] = {}  # When each opens the lesson, if it is still held.
        self._lesson: Learning | None = None

    def step(self, now: float) -> None:
        self._joysticks.poll(self._context.clock.now(), self)
        if self._lesson and self._menus.top is self._lesson:
            self._lesson.step(now)
        elif any(now >= due for due in self._learn_at.values()):
            self._learn_at.clear()
            if self._menus.may_ask:
                self._learn()

    def next_deadline(self) -> float | None:
        skip = self._lesson.next_skip if self._lesson and self._menus.top is self._lesson else None
        return min((due for due in (self._joysticks.due, skip) if due is not None), default=None)

    def menu_entries(self) -> Iterator[MenuEntry]:
        yield MenuEntry(tr(TITLE), self._learn, group=str(DEVICE))
        if self._known.any_taught:
            yield MenuEntry(tr("Forget the buttons"), self._ask_to_forget, group=str(DEVICE))

    def close(self) -> None:
        if self._lesson:
            self._menus.dismiss(self._lesson)
        self._joysticks.close()

    def plugged(self, controllers: list[Controller]) -> None:
        self._known.add(controllers)
        for controller in controllers:
            news = controller.identity not in self._greeted and not self._known.taught(controller)
            self._greeted.add(controller.identity)
            if news and not isinstance(self._menus.top, Learning):
                self._context.say(_greeting(self._known.marks(controller)))
            elif self._context.table.notices.text == tr(UNPLUGGED):
                self._context.table.notices.dismiss()

    def unplugged(self, controller: Controller) -> None:
        self._presses.cancel_all(controller)
        self._learn_at.clear()
        if self._lesson and self._lesson.is_open:
            self._lesson.unplugged(controller)
        if self._known.buttons(controller):
            self._context.say(tr(UNPLUGGED))
        self._known.remove(controller)

    def moved(self, controller: Controller, control: str, down: bool, at: float) -> None:
        switch, buttons = (controller, control), self._known.buttons(controller)
        if not down:
            self._learn_at.pop(switch, None)
            self._presses.release(switch, at)
            return
        taken = self._presses.press(switch, buttons.get(control), at, self._known.marks(controller))
        # A device with neither OK nor a seat cannot reach the menu, so a hold opens the lesson.
        if not taken and not is_axis(control) and {"ok", *SEATS}.isdisjoint(buttons.values()):
            self._learn_at[switch] = at + HOLD_TO_LEARN

    def _learn(self) -> None:
        if not (self._lesson and self._lesson.is_open):
            self._lesson = Learning(self._context, self._known)
            self._context.table.notices.dismiss()
            self._menus.open(self._lesson)

    def _ask_to_forget(self) -> None:
        asking = Menu(
            tr("Forget the buttons?"), (tr("Every controller and key goes back to how it was at first."),)
        )
        self._menus.open(Question(self._menus, asking, self._forget))

    def _forget(self) -> None:
        self._known.forget()
        self._context.say(tr("The buttons are forgotten."))


def _greeting(marks: Mapping[str, Label]) -> str:
    if marks.keys() >= {"roll", "burn", "ok", "back"}:  # With fewer, it needs teaching.
        return tr(GAMEPAD, ok=marks["ok"], back=marks["back"])
    return tr(UNKNOWN, menu=DEVICE, row=TITLE)
