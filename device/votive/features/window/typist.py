"""The keyboard as a keyboard, while the menu wants words."""

from collections.abc import Callable

import pygame

from votive.console.gestures import TAP
from votive.core.buttons import TALK, DirectInput, Key, Text
from votive.core.display import Display, Typing

_KEYS = {
    pygame.K_RETURN: Key("enter"),
    pygame.K_KP_ENTER: Key("enter"),
    pygame.K_ESCAPE: Key("escape"),
    pygame.K_BACKSPACE: Key("backspace"),
}
_REPEAT = (400, 40)  # Milliseconds until a held Backspace repeats, and between repeats.
_TURN_THE_WHEEL = (
    pygame.K_LEFT,
    pygame.K_RIGHT,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
    pygame.K_F5,
)
_MOST_PASTED = 10_000


class Typist:
    def __init__(self, put: Callable[[DirectInput], None]) -> None:
        self._put = put
        self._typing: Typing = "no"
        self._prepared: bool | None = None  # Whether SDL has text input on.
        self._hinted: set[str] = set()  # Buttons whose letters must not begin a text.
        self._down: set[int] = set()
        self._button_key: int | None = None  # The key that went down last, while it is held as a button.
        self._unsure: tuple[Text, float] | None = None  # T's letter and its time, while it may be TALK.

    def show(self, display: Display) -> None:
        self._typing = display.typing
        self._hinted = {hint.buttons[0] for hint in display.hints if hint.buttons in (("burn",), (TALK,))}

    def begin(self) -> None:
        """For a new window."""
        self._prepared = None
        self.prepare()

    def prepare(self) -> None:
        """Text input is off unless it is wanted, or a held key would bring up a list of accents."""
        if (wanted := self._typing != "no") != self._prepared:
            self._prepared = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
            pygame.key.set_repeat(*(_REPEAT if wanted else (0,)))

    def repeats(self, key: int) -> bool:
        """Note a key going down. Only Backspace may act again while it is held, and only in a text."""
        again = key in self._down
        self._down.add(key)
        return again and not (key == pygame.K_BACKSPACE and self._typing == "on")

    def press(self, event: pygame.event.Event, button: str | None, at: float) -> bool:
        """Whether the key is typing, and so is not the `button` that it usually is."""
        self._button_key = None
        if self._typing == "no":
            return False
        if _is_paste(event):
            self._type(Text(_clipboard()[:_MOST_PASTED]), at)
            return True
        if self._typing == "offered":
            letter = pygame.K_a <= event.key <= pygame.K_z
            return button is None or (letter and button not in self._hinted)
        if key := _KEYS.get(event.key):
            self._put(DirectInput(key, at))
        return event.key not in _TURN_THE_WHEEL

    def is_a_button(self, key: int) -> None:
        """SDL sends this key's letter all the same."""
        self._button_key = key

    def release(self, key: int) -> None:
        self._down.discard(key)
        if key == self._button_key:
            self._button_key = None

    def release_all(self) -> None:
        self._down.clear()
        self._button_key = self._unsure = None

    def handle(self, event: pygame.event.Event, at: float) -> None:
        text = Text(event.text, unfinished=event.type == pygame.TEXTEDITING)
        if self._typing != "no" and self._button_key is None:
            self._type(text, at)
        elif self._typing == "offered" and self._button_key == pygame.K_t:
            self._unsure = self._unsure or (text, at)

    def settle_t(self, at: float, cancel_talk: Callable[[], None]) -> None:
        """Call at any other key event. Held, T is for speaking a text. Only struck, it begins "Tom"."""
        if self._unsure and at - self._unsure[1] <= TAP:
            cancel_talk()
            self._type(self._unsure[0], at)
        self._unsure = None

    def _type(self, text: Text, at: float) -> None:
        if text.text or self._typing == "on":
            self._put(DirectInput(text, at))
            self._typing = "on"  # The next key may come before the next Display does.


def _is_paste(event: pygame.event.Event) -> bool:
    held = getattr(event, "mod", 0)
    if event.key == pygame.K_INSERT:
        return bool(held & pygame.KMOD_SHIFT)
    # Windows reports AltGr as Ctrl with Alt.
    return (
        event.key == pygame.K_v
        and bool(held & (pygame.KMOD_CTRL | pygame.KMOD_META))
        and not held & pygame.KMOD_ALT
    )


def _clipboard() -> str:
    """Upstream pygame cannot read it as text."""
    try:
        return pygame.scrap.get_text()
    except (AttributeError, UnicodeError, pygame.error):
        return ""
