"""The one thread that owns the state. Everything else only puts input in its queue."""

import logging
import math
import queue
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from votive.app.clock import Clock, SimulatedClock
from votive.console.console import Console
from votive.core.buttons import Edge
from votive.core.display import Display
from votive.core.part import Part
from votive.core.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Input: TypeAlias = Edge | Callable[[], object]

LONGEST_SLEEP = 0.5  # Windows delivers Ctrl-C only between waits.
REST_AFTER_A_FAULT = 1.0
SETTLING = 8.0  # Simulated seconds, at each end of a wait, in which every heartbeat is played out.


class Loop:
    def __init__(self, clock: Clock, console: Console) -> None:
        self.clock, self.console = clock, console
        self.display: Display | None = None
        self.running = True
        self._parts: list[Part] = []
        self._inbox: queue.SimpleQueue[Input] = queue.SimpleQueue()
        self._faults: set[tuple[str, type]] = set()
        self._resting: dict[Part, float] = {}

    def add(self, part: Part) -> None:
        self._parts.append(part)
        if self.display:
            self._guarded(part, part.show, self.display, self.clock.now())

    def put(self, item: Input) -> None:
        """Queue an edge, or a call to make on the loop's thread. Safe in any thread or signal handler."""
        self._inbox.put(item)

    def stop(self) -> None:
        self.put(lambda: setattr(self, "running", False))

    def turn(self) -> None:
        # Read the time first: every edge older than this is then handled before a deadline is judged.
        now = self.clock.now()
        if self._drain() or self.display is None:
            self._show()
        for part in self._parts:
            if self._resting.get(part, now) <= now:
                self._guarded(part, part.step, now)
        self._drain()
        self._guarded(self.console, self.console.step, now)
        self._show()

    def run(self) -> None:
        """Turn until stopped, sleeping between input and deadlines."""
        while self.running:
            self.turn()
            deadline = math.inf if isinstance(self.clock, SimulatedClock) else self._next_deadline(polls=True)
            sleep = min(LONGEST_SLEEP, deadline - self.clock.now())
            try:
                item = self._inbox.get(timeout=max(0.001, sleep)) if self.running else None
            except queue.Empty:
                continue
            if item:
                self._handle(item)
                self._drain()
                self._show()

    def wait(self, seconds: float) -> None:
        """Let simulated time pass. In the middle of a long wait, it leaps over frames and heartbeats."""
        clock = self.clock
        assert isinstance(clock, SimulatedClock)
        start, end = clock.elapsed, clock.elapsed + seconds
        self.turn()
        for until, polls in ((min(start + SETTLING, end), True), (end - SETTLING, False), (end, True)):
            while clock.elapsed < until:
                clock.elapsed = min(until, max(self._next_deadline(polls=polls), clock.elapsed + 0.001))
                self.turn()

    def close(self) -> None:
        for part in reversed(self._parts):
            self._guarded(part, part.close)
        self._parts.clear()

    def _drain(self) -> bool:
        """Handle what is queued now. What that queues in turn waits, so a flood cannot starve the rest."""
        waiting = self._inbox.qsize()
        for _ in range(waiting):
            try:
                self._handle(self._inbox.get_nowait())
            except queue.Empty:  # A simulated wait, itself queued, has handled the rest.
                break
        return waiting > 0

    def _handle(self, item: Input) -> None:
        if isinstance(item, Edge):
            self._guarded(self.console, self.console.feed, item)
        else:
            self._guarded(None, item)

    def _show(self) -> None:
        self._guarded(self.console, self._compose, self.clock.now())

    def _compose(self, now: float) -> None:
        display = self.console.display(now)
        if display != self.display:
            self.display = display
            for part in self._parts:
                self._guarded(part, part.show, display, now)

    def _next_deadline(self, *, polls: bool) -> float:
        deadlines = (
            max(deadline, self._resting.get(part, deadline))
            for part in (self.console, *self._parts)
            if (polls or not part.polls) and (deadline := self._guarded(part, part.next_deadline)) is not None
        )
        return min(deadlines, default=math.inf)

    def _guarded(self, part: Part | None, call: Callable[..., T], *args: object) -> T | None:
        """A bug in one part is logged and shown once, and the loop lives on."""
        try:
            return call(*args)
        except Refusal as refusal:
            self.console.table.say(str(refusal))
        except Exception as error:
            name = type(part).__name__ if part else "A queued call"
            if part:
                self._resting[part] = self.clock.now() + REST_AFTER_A_FAULT
            if part is self.console:
                self.console.menus.close()
            if (name, type(error)) not in self._faults:
                self._faults.add((name, type(error)))
                log.exception("%s failed", name)
                self.console.table.say(f"Something went wrong ({name}). Play goes on; the log has more.")
        return None
