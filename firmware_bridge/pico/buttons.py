"""Debounced buttons, and the edges that the host has yet to hear of."""

from votive_bridge.protocol import Change, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STEADY_MS = 5  # A level that lasts less is a spark in a long wire, or a worn contact.
BOUNCE_MS = 30


class Buttons:
    def __init__(self, pins: "dict[int, Any]") -> None:
        self.wired = sum([1 << button for button in pins])
        self.first = 0  # The number of the oldest edge in `unheard`.
        self.unheard: list[tuple[int, bool, int]] = []
        self._pins = pins
        self._down = {button: not pin.value() for button, pin in pins.items()}
        self._changed: dict[int, int] = {}  # Since when a button has read otherwise than `_down`.
        self._forgotten: dict[int, int] = {}  # Those of them that began before this session.
        self._bouncing: dict[int, int] = {}

    def scan(self, now: int) -> bool:
        """Note an edge once it has lasted, then look away while the contact bounces. True for a new one."""
        before = len(self.unheard)
        for button, pin in self._pins.items():
            if button in self._bouncing:
                if elapsed(now, self._bouncing[button]) <= BOUNCE_MS:
                    continue
                del self._bouncing[button]
            down = not pin.value()
            if down == self._down[button]:
                self._changed.pop(button, None)
            elif elapsed(now, self._changed.setdefault(button, now)) >= STEADY_MS:
                began = self._bouncing[button] = self._changed.pop(button)
                self._down[button] = down
                if self._forgotten.pop(button, None) != began:
                    self.unheard.append((button, down, began))
        return len(self.unheard) > before

    def changes(self, now: int) -> list[Change]:
        return [Change(button, down, elapsed(now, then)) for button, down, then in self.unheard]

    def heard(self, count: int) -> None:
        """The host has this session's first `count` edges."""
        if self.first < count <= self.first + len(self.unheard):
            self.unheard = self.unheard[count - self.first :]
            self.first = count

    def forget(self) -> None:
        self.first = 0
        self.unheard = []
        self._forgotten.update(self._changed)
