"""The guard against a second tap, or a second hand, that follows a move too closely to be meant."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from votive.console.gestures import HAIR, Gesture
from votive.core.refusal import require

LOCKOUT = 1.5 - HAIR


class DoubleTapGuard:
    def __init__(self) -> None:
        self._gesture: Gesture | None = None
        self._moved_at = -math.inf

    @contextmanager
    def handling(self, gesture: Gesture) -> Iterator[None]:
        self._gesture = gesture
        try:
            yield
        finally:
            self._gesture = None

    def note_move(self) -> None:
        """Only a move that a gesture made starts the lockout."""
        if self._gesture:
            self._moved_at = self._gesture.at

    @property
    def too_soon(self) -> bool:
        """Whether the gesture being handled is a tap that came too soon after a move to make another."""
        gesture = self._gesture
        return gesture is not None and not gesture.held and gesture.at - self._moved_at < LOCKOUT

    def check(self) -> None:
        """Refuse such a tap, in silence."""
        require(not self.too_soon, "")
