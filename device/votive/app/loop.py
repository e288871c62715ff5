"""The one thread that owns the state. Everything else only puts input in its queue."""

import math
import queue
from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

from votive.app.clock import SimulatedClock
from votive.app.parts import Faults, Parts
from votive.console.console import Console
from votive.core.buttons import DirectInput, Edge
from votive.core.display import Display
from votive.core.part import Change, Part
from votive.table.clock import Clock

T = TypeVar("T")
Input: TypeAlias = Edge | DirectInput | Callable[[], object]

# A Display is composed this often anyway, since a part that polls may change it without announcing that.
# It is the longest sleep too, since Windows delivers Ctrl-C only between waits.
STALE_AFTER = 0.5
FOLLOW_UP = 0.01  # Seconds until the next turn, after a change late in this one, such as a hold.
SHORTEST_SLEEP = 0.001
SETTLING = 8.0  # Simulated seconds, at each end of a wait, in which every heartbeat is played out.


class Loop:
    def __init__(self, clock: Clock, console: Console, parts: Parts, faults: Faults) -> None:
        self.display: Display | None = None  # What the outputs were last shown.
        self.running = True
        self._clock, self._console, self._parts, self._faults = clock, console, parts, faults
        self._inbox: queue.SimpleQueue[Input] = queue.SimpleQueue()
        self._changed = True  # Since the Display was last composed.
        self._changed_late = False  # Since the parts began to be stepped, so some have yet to act on it.
        self._fresh_until = -math.inf

    def add(self, part: Part) -> None:
        self._parts.add(part)
        self._changed = True
        if self.display:
            self._faults.guarded(part, part.show, self.display, self._clock.now())

    def on_change(self, change: Change) -> None:
        self._changed = self._changed_late = True
        self._in_console(self._console.on_change, change)
        self._parts.on_change(change)

    def put(self, item: Input) -> None:
        """Queue an edge, or a call to make on the loop's thread. Safe in any thread or signal handler."""
        self._inbox.put(item)

    def stop(self) -> None:
        self.put(lambda: setattr(self, "running", False))

    def turn(self) -> None:
        # Read the time before draining, so that a release queued before it is never taken for a hold.
        now = self._clock.now()
        if self._drain() or self.display is None:
            self.show()
        self._changed_late = False
        self._parts.step(now)
        self._drain()
        self._in_console(self._console.step, now)
        if self._needs_composing or self._console.menus.top or now >= self._fresh_until:
            # Asked first, since a part no longer names a deadline that passes during the drawing.
            due = self._soonest(part for part in self._timed() if not part.polls)
            self._fresh_until = min(now + STALE_AFTER, due)
            self._changed = False
            self.show()

    def run(self) -> None:
        """Turn until stopped, sleeping between input and deadlines."""
        while self.running:
            self.turn()
            if self.running and (item := self._next_input()):
                self._handle(item)
                self._drain()
                self.show()

    def wait(self, seconds: float) -> None:
        """Let simulated time pass. In the middle of a long wait, it leaps over frames and heartbeats."""
        clock = self._clock
        assert isinstance(clock, SimulatedClock)
        start, end = clock.elapsed, clock.elapsed + seconds

        def skip_to(moment: float) -> bool:
            clock.elapsed = min(end, max(moment, clock.elapsed + SHORTEST_SLEEP))
            return not self._inbox.empty()

        self.turn()
        for until, polls in ((min(start + SETTLING, end), True), (end - SETTLING, False), (end, True)):
            while clock.elapsed < until:
                timed = [part for part in self._timed() if polls or not part.polls]
                self._between_turns(timed, min(until, self._turn_by()) if polls else until, skip_to)
                self.turn()

    def show(self) -> None:
        """Bring the outputs up to date."""
        self._in_console(self._compose, self._clock.now())

    @property
    def _needs_composing(self) -> bool:
        """Now, even between turns. Any other open menu is composed once a turn."""
        menu = self.display.menu if self.display else None
        has_a_meter = menu is not None and menu.level is not None
        return self._changed or self._console.menus.stale or has_a_meter

    def _next_input(self) -> Input | None:
        """None once a turn is due."""
        if isinstance(self._clock, SimulatedClock):
            return self._input_before(self._clock.now() + STALE_AFTER)
        return self._between_turns(self._timed(), self._turn_by(), self._input_before)

    def _turn_by(self) -> float:
        """When the next turn is due, if no part has a sooner deadline."""
        follow_up = self._clock.now() + FOLLOW_UP if self._changed_late else math.inf
        return min(self._fresh_until, follow_up)

    def _between_turns(self, timed: list[Part], latest: float, sleep_until: Callable[[float], T]) -> T | None:
        """Step only the parts that animate, which is cheap, until a turn is due or a sleep finds input."""
        animating = [part for part in timed if part.animates]
        turn_at = min(latest, self._soonest(part for part in timed if not part.animates))
        while True:
            found = sleep_until(min(turn_at, self._soonest(animating)))
            now = self._clock.now()
            if found or now >= turn_at:
                return found
            self._parts.step(now, animating)
            if self._needs_composing:
                return None

    def _input_before(self, moment: float) -> Input | None:
        try:
            return self._inbox.get(timeout=max(SHORTEST_SLEEP, moment - self._clock.now()))
        except queue.Empty:
            return None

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
        self._changed = self._changed_late = True
        if isinstance(item, Edge | DirectInput):
            self._in_console(self._console.feed, item)
        else:
            self._faults.guarded(None, item)

    def _compose(self, now: float) -> None:
        self._console.menus.refresh()
        display = self._console.display(now)
        if display != self.display:
            self.display = display
            self._parts.show(display, now)

    def _timed(self) -> list[Part]:
        return [self._console, *self._parts.with_deadlines()]

    def _soonest(self, parts: Iterable[Part]) -> float:
        faults, soonest = self._faults, math.inf
        for part in parts:
            deadline = faults.guarded(part, part.next_deadline)
            if deadline is not None and deadline < soonest:
                soonest = min(soonest, max(deadline, faults.rests_until(part)))
        return soonest

    def _in_console(self, call: Callable[..., None], *args: object) -> None:
        """A bug there is likeliest in a dialog, which would fail again on every turn."""
        try:
            call(*args)
        except Exception as error:
            self._faults.report(self._console, error)
            self._console.menus.close()
