"""Remembers what has been worked out from the table, such as a view or a hint, until the table changes."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from votive.table.clock import Clock

T = TypeVar("T")


class Memo:
    """`memo(work, *args)` returns `work(*args)`, and calls it only the first time.

    `work` must depend only on its arguments and the table. Nothing is kept past the end of the minute,
    because play by post has waits that run out with no move. `Table.do` checks every action afresh.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock, self._minute = clock, 0.0
        self._results: dict[Hashable, Any] = {}

    def __call__(self, work: Callable[..., T], *args: Hashable) -> T:
        if (minute := self._clock.wall() // 60) != self._minute:
            self._minute, self._results = minute, {}
        if (key := (work, args)) not in self._results:
            self._results[key] = work(*args)
        return cast(T, self._results[key])

    def clear(self) -> None:
        self._results.clear()
