"""Buttons between GPIO pins and ground, as a stream of stamped edges."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from votive.core.buttons import Edge
from votive.core.language import Message
from votive.features.context import Context
from votive.features.health import Health
from votive.features.pins.config import Pins
from votive.features.pins.header import Header, OnPins

if TYPE_CHECKING:
    from gpiozero import Pin

# Seconds between readings of the levels. A lost release must be found before it becomes a hold.
REREAD_DOWN = 0.1
REREAD_IDLE = 0.5
STEADY = 0.005  # The debounce time. A shorter level is noise from a long wire or a worn contact.
_LOST = Message("A button is not answering. Play goes on.")


class _Pending(NamedTuple):
    """An edge that is waiting out the debounce time."""

    at: float
    ticks: float  # The kernel's stamp. Callbacks can come late and bunched, so only this tells lengths.


class Buttons(OnPins[str]):
    """An edge is queued once its level has lasted `steady` seconds, stamped with when it began.

    lgpio may lose an edge, so the levels are polled too.
    """

    def __init__(self, context: Context, header: Header, steady: float) -> None:
        health = Health("A button", _LOST, context.say, expected=True)
        super().__init__(header, context.config[Pins].buttons(), health)
        self._clock, self._put, self._steady = context.clock.now, context.put, steady
        self._down: set[str] = set()
        self._pending: dict[str, _Pending] = {}  # The oldest first.
        self._differs_since: dict[str, float] = {}  # When a reading first differed from what the edges said.
        # gpiozero holds these only weakly.
        self._callbacks = {name: partial(self._changed, name) for name in self._numbers}
        self._read_at = self._clock()
        self.step(self._read_at)

    def step(self, now: float) -> None:
        if now >= self.next_deadline():
            self._read_at = now
            # Edges go out in the order in which they came, or a later press would make a hold of a tap.
            for name in dict.fromkeys([*self._pending, *self._pins]):
                try:
                    self._take_reading(name, not self._pins[name].state, self._clock())
                except Exception as error:
                    self._fail(name, error, now)
        super().step(now)

    def next_deadline(self) -> float:
        reread = self._read_at + (REREAD_DOWN if self._down else REREAD_IDLE)
        if not (self._pending or self._differs_since):
            return reread
        waiting = {name: edge.at for name, edge in self._pending.items()} | self._differs_since
        return min(reread, min(waiting.values()) + self._steady)

    def _set_up(self, key: str, pin: Pin) -> None:
        pin.when_changed = None  # gpiozero starts to watch a pin only if it has no callback yet.
        pin.input_with_pull("up")
        pin.when_changed = self._callbacks[key]
        self._report(key, not pin.state, self._clock(), void=True)

    def _shut_down(self, key: str, pin: Pin) -> None:
        self._report(key, False, self._clock(), void=True)
        pin.when_changed = None

    def _changed(self, name: str, ticks: float, level: float) -> None:
        """lgpio calls this on a thread of its own, where an exception would silence every button."""
        if self._steady:
            self._put(partial(self._hear, name, not level, _Pending(self._clock(), ticks)))
        else:  # A mock pin, which the loop itself has driven.
            self._report(name, not level, self._clock())

    def _hear(self, name: str, down: bool, new: _Pending) -> None:
        if name in self._pending and down != (name in self._down):
            del self._pending[name]  # The same edge twice: the one between was lost, so neither lasted.
        for other, edge in list(self._pending.items()):
            if new.ticks - edge.ticks >= self._steady:
                self._report(other, other not in self._down, edge.at)
        self._forget(name)
        if down != (name in self._down) and name in self._pins:  # It may have failed since.
            self._pending[name] = new

    def _take_reading(self, name: str, down: bool, now: float) -> None:
        """One polled level confirms a pending edge. With no edge, it takes two, `steady` apart."""
        edge, was_down = self._pending.get(name), name in self._down
        if edge and was_down and now >= edge.at + REREAD_DOWN:
            # After a slow turn the pin may be in its next press, and this one must not become a hold.
            self._report(name, False, edge.at)
            edge, was_down = None, False
        if down != (not was_down if edge else was_down):
            since = self._differs_since.setdefault(name, now)
            if now >= since + self._steady:
                self._report(name, down, since)
        else:
            self._differs_since.pop(name, None)
            if edge and now >= edge.at + self._steady:
                self._report(name, down, edge.at)

    def _report(self, name: str, down: bool, at: float, void: bool = False) -> None:
        self._forget(name)
        if down != (name in self._down):
            self._down ^= {name}
            self._put(Edge(name, down, at, void=void))

    def _forget(self, name: str) -> None:
        self._pending.pop(name, None)
        self._differs_since.pop(name, None)
