"""Fills an outbox for each address, and sends what is due."""

import copy
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct

from votive.core.action import GM
from votive.core.language import tr
from votive.core.part import Change, Part
from votive.core.words import find
from votive.features.context import Context
from votive.features.notify import calls
from votive.features.notify.addresses import Address
from votive.features.notify.beats import Beats
from votive.features.notify.outbox import Kept, Outbox
from votive.features.notify.outcome import Outcome

log = logging.getLogger(__name__)

FILE = "outbox.json"
LAST_WAIT = 5.0  # For a message under way at the end, which would otherwise be sent again.


class Stored(Struct):
    outboxes: dict[str, Kept] = {}  # By each address's place, so that a mended address gets what waited.
    throw: str = ""  # The revision that the latest roll made.


class Notifier(Part):
    def __init__(
        self,
        context: Context,
        addresses: Sequence[Address],
        asks: Callable[[], Iterable[tuple[str, str]]],
        link: str,
    ) -> None:
        """`asks` gives the seat and the code of each phone that is waiting for one. `link` holds no key."""
        self._table, self._clock, self._asks, self._link = context.table, context.clock, asks, link
        self._file = context.data.small_file(FILE, Stored)
        stored = copy.deepcopy(self._file.value) or Stored()
        kept = {each.place: stored.outboxes.get(each.place, Kept()) for each in addresses}
        self._stored = Stored(kept, stored.throw)
        wake = partial(context.put, lambda: None)
        self._outboxes = [Outbox(each, kept[each.place], self._clock, wake) for each in addresses]
        self._names = {each.who for each in addresses if each.who}
        self._beats = Beats(self._table)
        self._call_at: float | None = None

    @property
    def sending(self) -> bool:
        return any(outbox.sending for outbox in self._outboxes)

    def on_change(self, change: Change) -> None:
        table = self._table
        if (
            change is Change.MOVE
            and not table.practising
            and any(part.cue == "roll" for part in table.told())
        ):
            self._stored.throw = table.revision
        for line in self._beats.after(change):
            for outbox in self._outboxes:
                if not outbox.address.who:
                    outbox.add(line)

    def step(self, now: float) -> None:
        for outbox in self._outboxes:
            self._collect(outbox)
        self._follow_calls(now)
        for outbox in self._outboxes:
            if outbox.due is not None and outbox.due <= now:
                outbox.send(self._table.view().title, self._link)
        self._save()

    def next_deadline(self) -> float | None:
        times = (self._call_at, *(outbox.due for outbox in self._outboxes))
        return min((at for at in times if at is not None), default=None)

    def close(self) -> None:
        ends = time.monotonic() + LAST_WAIT
        for outbox in self._outboxes:
            self._collect(outbox, ends - time.monotonic())
        self._save()

    def _follow_calls(self, now: float) -> None:
        table, wall = self._table, self._clock.wall()
        playing = not (table.paused or table.practising)
        holding = [
            *calls.for_seats(self._asks()),
            *(calls.in_play(table, wall, self._stored.throw) if playing else ()),
        ]
        addressed = [(self._in_the_config(call.who), call) for call in holding]
        for outbox in self._outboxes:
            theirs = {call.key: call.text for who, call in addressed if who == outbox.address.who}
            outbox.set_calls(theirs, forget_others=playing)
        at = calls.next_change(table, wall)
        self._call_at = None if at is None else now + at - wall

    def _in_the_config(self, who: str) -> str | None:
        """A renamed player keeps the addresses of their first name, unless another now has that name."""
        if (name := find(who, self._names)) or who == GM.name:
            return name
        first = self._table.player_id(who)
        return (
            None
            if find(first, (seat.name for seat in self._table.view().seats))
            else find(first, self._names)
        )

    def _collect(self, outbox: Outbox, patience: float = 0.0) -> None:
        if failure := outbox.collect(patience):
            log.warning("Messages to %s do not arrive. %s", outbox.address.place, failure.cause)
            if sum(each.kept.dead == failure.service for each in self._outboxes) == 1:
                self._table.notices.report(_notice(failure))

    def _save(self) -> None:
        if self._stored != self._file.value:
            self._file.save(copy.deepcopy(self._stored))


def _notice(failure: Outcome) -> str:
    if failure.kind == "useless":
        return tr("An address for messages does not work. The log says which one to mend in the config.")
    if failure.service:
        return tr(
            "Messages by {service} do not arrive. Votive keeps trying, and the log has more.",
            service=failure.service,
        )
    return tr("Some messages do not arrive. Votive keeps trying, and the log has more.")
