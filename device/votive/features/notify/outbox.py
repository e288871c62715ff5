"""What waits for one address, and when to try it next."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from votive.core.language import Message, tr
from votive.features.notify import plain
from votive.features.notify.addresses import Address
from votive.features.notify.outcome import Outcome
from votive.features.notify.sending import Attempt
from votive.table.clock import Clock

QUIET = 10.0  # A burst is over once nothing has been added for this long,
LONGEST_BURST = 60.0  # or once it has gone on for this long.
SPACING = 5.0
FIRST_RETRY, LAST_RETRY = 30.0, 3_600.0
TRIES_BEFORE_A_NOTICE = 3
MOST_LINES = 200
GAP = Message("Some of the story could not be sent here. It is all on the table's page.")


class Kept(Struct, omit_defaults=True):
    """The part of an outbox that outlasts a restart."""

    lines: list[str] = []
    gap: bool = False  # Lines were given up, and the next message says so.
    delivered: set[str] = set()  # The keys of calls that have arrived, and still hold.
    dead: str | None = None  # The service's name, from the notice until a message arrives.
    limit: tuple[float, float] | None = None  # The wall-clock times from and to which it asked for quiet.


class _Flight(NamedTuple):
    attempt: Attempt
    lines: int
    calls: tuple[str, ...]


class Outbox:
    """The story's lines queue up. Calls do not: each is sent as it stands, and only while it holds."""

    def __init__(self, address: Address, kept: Kept, clock: Clock, wake: Callable[[], None]) -> None:
        self.address, self.kept = address, kept
        self._clock, self._wake = clock, wake
        self._calls: dict[str, str] = {}
        self._flight: _Flight | None = None
        self._failures = 0
        self._useless = False
        self._burst_began: float | None = None
        self._gathered_at = self._free_at = clock.now()
        if kept.limit:
            began, ends = kept.limit
            self._free_at += ends - max(began, clock.wall())

    @property
    def sending(self) -> bool:
        return self._flight is not None

    @property
    def due(self) -> float | None:
        waiting = self.kept.lines or self._calls
        return (
            max(self._gathered_at, self._free_at) if waiting and not (self._flight or self._useless) else None
        )

    def add(self, text: str) -> None:
        self.kept.lines += plain.lines(text)
        self._gather()
        if not self._flight:
            self._give_up(len(self.kept.lines) - MOST_LINES)

    def set_calls(self, calls: Mapping[str, str], *, forget_others: bool) -> None:
        """Those that hold now, by their keys. One that has been forgotten is sent again if it comes back."""
        if forget_others:
            self.kept.delivered &= set(calls)
        waiting = {key: text for key, text in calls.items() if key not in self.kept.delivered}
        if waiting.keys() - self._calls.keys():
            self._gather()
        self._calls = waiting
        if not (waiting or self.kept.lines):
            self._burst_began = None

    def send(self, title: str, link: str) -> None:
        """A call ends with `link`, if there is one."""
        kept = self.kept
        calls = {key: plain.lines(text)[0] for key, text in self._calls.items()}
        keys = tuple(calls)[: plain.fitting(calls.values())]
        lines = kept.lines[: plain.fitting(kept.lines)]
        gap = [tr(GAP)] if kept.gap else []
        body = "\n".join((*gap, *lines, *(calls[key] for key in keys), link if keys else "")).rstrip()
        self._flight = _Flight(Attempt(self.address, title, body, self._wake), len(lines), keys)
        self._burst_began = None

    def collect(self, patience: float = 0.0) -> Outcome | None:
        """Take in what came of the message under way. Returns it only if the address now counts as dead."""
        if (flight := self._flight) is None:
            return None
        flight.attempt.wait(patience)
        if (outcome := flight.attempt.outcome) is None:
            return None
        self._flight, kept, wall = None, self.kept, self._clock.wall()
        kept.limit = (wall, wall + outcome.wait) if outcome.wait else None
        self._failures = 0 if outcome.kind == "sent" else self._failures + 1
        self._free_at = self._clock.now() + max(outcome.wait, self._rest())
        if outcome.kind == "sent":
            del kept.lines[: flight.lines]
            kept.gap, kept.dead = False, None
            kept.delivered.update(flight.calls)
            return None
        self._useless = outcome.kind == "useless"
        if self._failures < TRIES_BEFORE_A_NOTICE and not self._useless:
            return None
        if outcome.kind == "rejected":  # Words that a filter stops must not hold up all that follow.
            self._give_up(flight.lines)
        if kept.dead is not None:
            return None
        kept.dead = outcome.service
        return outcome

    def _rest(self) -> float:
        doublings = min(self._failures - 1, 10)
        return min(FIRST_RETRY * 2.0**doublings, LAST_RETRY) if self._failures else SPACING

    def _gather(self) -> None:
        now = self._clock.now()
        if self._burst_began is None:
            self._burst_began = now
        self._gathered_at = min(now + QUIET, self._burst_began + LONGEST_BURST)

    def _give_up(self, oldest: int) -> None:
        if oldest > 0:
            del self.kept.lines[:oldest]
            self.kept.gap = True
