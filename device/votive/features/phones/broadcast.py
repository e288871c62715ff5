"""Sending each open page its state after every change."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import msgspec

from votive.core.language import plural
from votive.core.part import Change, Part
from votive.core.refusal import Refusal
from votive.features.phones.api import Api
from votive.features.phones.seating.seats import Place

if TYPE_CHECKING:
    from votive.features.phones.web.events import EventStream

MOST_GUEST_PAGES = 64  # Seated phones are not counted, so a crowd cannot lock them out.
MOST_PAGES_A_PHONE = 4
REFRESH = 60.0  # Time alone can change what is offered, as when a wait between posts ends.


class Crowded(Refusal):
    """There is no room for another page."""


class Broadcast(Part):
    """Builds one audience's state at a time, each as a queued call, so that input can come between."""

    def __init__(self, api: Api) -> None:
        self._api, self._put = api, api.context.put
        self._streams: list[EventStream] = []
        self._stale: list[EventStream] = []  # Those that need a new state, longest waiting first.
        self._refreshed = 0.0
        self._queued = False

    def add(self, stream: "EventStream") -> None:
        own = [other for other in self._streams if other.phone == stream.phone]
        if len(own) >= MOST_PAGES_A_PHONE:
            self.remove(own[0])  # Most likely left over from before the phone slept.
        self._api.seats.arrive(stream.phone)
        seated = self._api.seats.actors()
        guests = sum(other.phone not in seated for other in self._streams)
        if stream.phone not in seated and guests >= MOST_GUEST_PAGES:
            raise Crowded(
                plural(
                    MOST_GUEST_PAGES,
                    "{count} page is watching already. Close one.",
                    "{count} pages are watching already. Close one.",
                )
            )
        self._streams.append(stream)
        self._stale.append(stream)

    def remove(self, stream: "EventStream") -> None:
        stream.end()
        self._streams = [other for other in self._streams if other is not stream]
        self._stale = [other for other in self._stale if other is not stream]

    def keep_only(self, phones: Collection[str]) -> bool:
        """End every other phone's pages. Says whether there were any."""
        others = [stream for stream in self._streams if stream.phone not in phones]
        for stream in others:
            self.remove(stream)
        return bool(others)

    def on_change(self, change: Change) -> None:
        self._mark_all_stale()

    def step(self, now: float) -> None:
        if now // REFRESH != self._refreshed:
            self._refreshed = now // REFRESH
            self._mark_all_stale()
        if self._stale and not self._queued:
            self._queued = True
            # Queue it twice, so that it runs after the loop has drawn the screen, and not before.
            self._put(lambda: self._put(self._serve_one_audience))

    def close(self) -> None:
        for stream in self._streams:
            self.remove(stream)

    def _mark_all_stale(self) -> None:
        self._stale = list(dict.fromkeys((*self._stale, *self._streams)))

    def _serve_one_audience(self) -> None:
        self._queued = False
        if not self._stale:
            return
        places, guest = self._api.seats.places(), Place()
        place_of = {each: guest if each.public else places.get(each.phone, guest) for each in self._stale}
        place = place_of[self._stale[0]]
        self._stale = [stream for stream in self._stale if place_of[stream] != place]
        state = msgspec.json.encode(self._api.state(place))
        for stream in place_of.keys() - self._stale:
            stream.send(state)
