"""Telling everyone what has changed, so that nobody has to keep looking."""

from collections import deque
from collections.abc import Callable

from votive.core.part import Change


class Announcer:
    def __init__(self) -> None:
        self._listeners: list[Callable[[Change], None]] = []
        self._waiting: deque[Change] = deque()

    def listen(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def announce(self, change: Change) -> None:
        """A change that a listener causes waits its turn, so that all hear the same order."""
        self._waiting.append(change)
        if len(self._waiting) > 1:
            return
        try:
            while self._waiting:
                for listener in self._listeners:
                    listener(self._waiting[0])
                self._waiting.popleft()
        finally:
            self._waiting.clear()
