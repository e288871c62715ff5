"""Where a controller's or a clicker's press goes: to the lesson if one is open, and else to the gestures."""

from collections.abc import Callable, Mapping

from votive.core.buttons import Edge
from votive.core.language import Label
from votive.features.context import Context
from votive.features.controllers.controller import Controller
from votive.features.controllers.known import KEYBOARD, Known
from votive.features.controllers.learning import Learning, Switch
from votive.features.window.keys import Taught


class Presses:
    """A release always goes where its press went, whatever has opened or been taught since."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._held: dict[Switch, Learning | Edge] = {}

    def press(self, switch: Switch, button: str | None, at: float, names: Mapping[str, Label]) -> bool:
        """Whether anything took it. `names` are what is printed on its device's buttons."""
        if isinstance(lesson := self._context.menus.top, Learning):
            self._held[switch] = lesson
            lesson.press(switch, at)
        elif button:
            # Each switch is its own source, so that its release cannot end another's press.
            edge = self._held[switch] = Edge(button, True, at, f"{id(switch[0])} {switch[1]}", names=names)
            self._context.put(edge)
        return switch in self._held

    def release(self, switch: Switch, at: float, *, void: bool = False) -> None:
        match self._held.pop(switch, None):
            case Edge(button=button, source=source):
                self._context.put(Edge(button, False, at, source, void))
            case Learning() as lesson if void or lesson is not self._context.menus.top:
                lesson.drop(switch)
            case Learning() as lesson:
                lesson.release(switch)

    def cancel_all(self, controller: Controller) -> None:
        for switch in [switch for switch in self._held if switch[0] is controller]:
            self.release(switch, self._context.clock.now(), void=True)


class TaughtKeys(Taught):
    def __init__(self, presses: Presses, known: Known, now: Callable[[], float]) -> None:
        self._presses, self._known, self._now = presses, known, now

    def press(self, key: str) -> bool:
        return self._presses.press((KEYBOARD, key), self._known.taught(KEYBOARD).get(key), self._now(), {})

    def release(self, key: str) -> None:
        self._presses.release((KEYBOARD, key), self._now())

    def release_all(self) -> None:
        self._presses.cancel_all(KEYBOARD)
