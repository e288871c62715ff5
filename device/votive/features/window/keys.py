"""The keyboard as the device's buttons."""

from functools import partial

import pygame

from votive.core.action import Action
from votive.core.buttons import ARROWS, KEYS, PAUSE, SEATS, TALK, Edge
from votive.core.inputs import KEY_NAMES
from votive.core.language import tr
from votive.core.part import Part
from votive.features.context import Context
from votive.features.window.typist import Typist

EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
_BUTTONS = {
    pygame.K_SPACE: "roll",
    pygame.K_b: "burn",
    pygame.K_p: PAUSE,
    pygame.K_t: TALK,
    pygame.K_RETURN: "ok",
    pygame.K_KP_ENTER: "ok",
    pygame.K_BACKSPACE: "back",
    pygame.K_ESCAPE: "back",
    pygame.K_LEFT: "left",
    pygame.K_UP: "up",
    pygame.K_RIGHT: "right",
    pygame.K_DOWN: "down",
    pygame.K_TAB: "tab",
    **{ord(str(KEY_NAMES[seat])): seat for seat in SEATS},
    **{pygame.K_KP1 + index: seat for index, seat in enumerate(SEATS)},
}
# What a presenter's clicker sends. It has no Enter to name in a hint, so these count as buttons.
_CLICKER = {pygame.K_PAGEUP: "prev", pygame.K_PAGEDOWN: "next", pygame.K_F5: "ok", pygame.K_PERIOD: "roll"}
# By position too, since a French keyboard's top row has no digits without Shift.
_BY_POSITION = {pygame.KSCAN_1 + index: seat for index, seat in enumerate(SEATS)}
# SDL's scancodes, which pygame has no names for. A speakerphone's keys only tell the computer.
_VOLUME_STEPS = {128: 1, 129: -1}
# Never taught, so that a keyboard can always work the menu.
_FIXED = (pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_BACKSPACE)


class Taught(Part):
    """Subclass it to give keys meanings of their own. Keys go by SDL's names."""

    def press(self, key: str) -> bool:
        """Whether it took the key, which then loses its usual meaning."""
        return False

    def release(self, key: str) -> None: ...
    def release_all(self) -> None: ...


class Keyboard:
    """A key goes to the first that wants it: a taught meaning, the volume, a text, or its usual button."""

    def __init__(self, context: Context, *, console: bool) -> None:
        """Only a Pi's `console` has no desktop to see to the volume keys."""
        self._context, self._console = context, console
        self.typist = Typist(context.put)
        self._held: dict[int, tuple[str, str]] = {}  # By key: its button, and the source of its edges.

    @property
    def down(self) -> frozenset[str]:
        return frozenset(ARROWS.get(button, button) for button, _ in self._held.values())

    @property
    def _taught(self) -> Taught:
        return self._context.find(Taught) or Taught()

    def handle(self, event: pygame.event.Event, at: float) -> None:
        if event.type == pygame.KEYUP:
            self.typist.settle_t(at, self._cancel_buttons)
            self._key_up(event.key)
        elif event.type != pygame.KEYDOWN:
            self.typist.handle(event, at)
        elif not self.typist.repeats(event.key):
            self.typist.settle_t(at, self._cancel_buttons)
            self._key_down(event, at)

    def cancel(self) -> None:
        """The window has gone, or its focus has. Nobody has let the keys go, so none of them is a tap."""
        self._cancel_buttons()
        self.typist.release_all()
        self._taught.release_all()

    def _key_down(self, event: pygame.event.Event, at: float) -> None:
        """A taught key is a button even in a text, since it may be an arcade encoder's."""
        key = event.key
        button = _BUTTONS.get(key) or _CLICKER.get(key) or _BY_POSITION.get(event.scancode)
        if key not in _FIXED and self._taught.press(_name(key)):
            self.typist.is_a_button(key)
        elif self._console and event.scancode in _VOLUME_STEPS:
            self._context.put(partial(self._turn_volume, _VOLUME_STEPS[event.scancode]))
        elif not self.typist.press(event, button, at):
            self.typist.is_a_button(key)
            if button:
                held = (button, "clicker" if key in _CLICKER else KEYS)
                if held not in self._held.values():  # Two keys on one button make one press.
                    self._send(*held, down=True)
                self._held[key] = held

    def _key_up(self, key: int) -> None:
        self.typist.release(key)
        self._taught.release(_name(key))
        held = self._held.pop(key, None)
        if held and held not in self._held.values():
            self._send(*held, down=False)

    def _cancel_buttons(self) -> None:
        for held in set(self._held.values()):
            self._send(*held, down=False, void=True)
        self._held.clear()

    def _send(self, button: str, source: str, *, down: bool, void: bool = False) -> None:
        self._context.put(Edge(button, down, self._context.clock.now(), source, void=void))

    def _turn_volume(self, steps: int) -> None:
        table = self._context.table
        volume = min(max(table.settings.volume + steps, 0), 10)
        table.do(Action("set", {"volume": volume, "mute": False}))
        self._context.say(tr("The volume is {volume} out of 10.", volume=volume))


def _name(key: int) -> str:
    return pygame.key.name(key, use_compat=False) or f"Key {key}"
