"""What the routes ask of the table. They run these methods on the loop's thread, through `calls`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from votive.chronicle.snapshot import Snapshot
from votive.core import language
from votive.core.action import GM
from votive.core.language import tr
from votive.core.part import Change
from votive.core.view import Page
from votive.features import staging
from votive.features.context import Context
from votive.features.deadlines import turn_ends_at
from votive.features.phones import desk, news, story
from votive.features.phones.address import Address
from votive.features.phones.forms import Forms
from votive.features.phones.loop_calls import LoopCalls
from votive.features.phones.seating.keys import Phone
from votive.features.phones.seating.seats import NotYours, Place, Seats
from votive.voice.recordings import Sound


class Api:
    def __init__(self, context: Context, address: Address) -> None:
        self.context, self.address, self._table = context, address, context.table
        self.calls, self.seats = LoopCalls(context.put), Seats(context)
        self.forms = Forms(context.table, self.seats)
        self._version = 0  # Goes up whenever a page should fetch its forms and pages again.
        self._messages_version = 0  # Likewise for its last message.

    @property
    def join_url(self) -> str:
        return f"{self.address.url}/join/{self.seats.keys.company.key}"

    def on_change(self, change: Change) -> None:
        self.seats.on_change(change)
        self._version += change is not Change.NOTICE
        self._messages_version += change is Change.VOICE

    def state(self, place: Place) -> dict[str, Any]:
        """What a page is drawn from. The game's part is built for this actor, and never filtered."""
        table, actor = self._table, place.actor
        view, now, turn_ends = table.view(actor), self.context.clock.wall(), turn_ends_at(table)
        gives_seats = self.seats.by_post and actor == GM
        return {
            "you": {
                "role": actor.role,
                "name": actor.name,
                "id": table.player_id(actor.name),
                "ask": place.ask,
                "farewell": place.farewell,
            },
            "revision": table.revision,
            "version": self._version,
            "messages_version": self._messages_version,
            "view": view,
            "offers": self.forms.buttons(actor),
            "beat": table.beat,
            "staging": staging.schedule(table, view),
            "story": story.outline(table.story),
            "has_voices": bool(view.seats) and Snapshot(table.record()).has_voices,
            "language": language.current(),
            "notice": table.notices.text,
            "paused": table.paused,
            "saved": table.saved,
            "seconds_left": turn_ends and max(0, round(turn_ends - now)),
            "seconds_to_wait": max(0, round(view.waits.get(actor.name, now) - now)),
            "called_on": table.called_on,
            "seats": [
                {"name": seat, "id": table.player_id(seat), "taken": bool(phone)}
                for seat, phone in self.seats.holders().items()
            ],
            "desk": desk.state(self.context) if actor == GM else None,
            "by_post": self.seats.by_post,
            "join_url": self.join_url if gives_seats else "",
            "asks": list(self.seats.asks.values()) if gives_seats else [],
        }

    def pages(self, phone: Phone, without: str) -> list[Page]:
        return [page for page in self._table.pages(self.seats.place(phone).actor) if page.kind != without]

    def news(self, phone: Phone, game_key: str, seq: int) -> Callable[[], news.News]:
        """The work of finding it. There is none unless the open game is the one named."""
        table = self._table
        if game_key != table.game_key or table.practising or table.journal is None:
            return news.News
        return partial(news.since, table.record(), seq, table.since(seq), self.seats.place(phone).actor.name)

    def voice(self, name: str) -> Sound:
        """The recording of a line of the story. It is empty if that line has been undone."""
        told = any(line.voice == name for line in self._table.story)
        return partial(self._table.recordings.sound, name) if told else bytes

    def chronicle(self) -> tuple[int | None, Snapshot]:
        return self._table.game_number, Snapshot(self._table.record())

    def answer(self, code: str, yes: bool) -> None:
        if not self.seats.by_post:
            # Or the GM could seat a second browser of their own, and read that player's secrets.
            raise NotYours(tr("Seats are given at the table, on its own screen."))
        self.seats.answer(code, yes)
