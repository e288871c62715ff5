"""Everything that a phone can see or do, as plain calls on the loop's thread."""

from collections import deque
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from votive.chronicle.export import Snapshot
from votive.core import limits
from votive.core.action import GM, Action, Actor, By, Offer
from votive.core.part import Change
from votive.core.refusal import Refusal, require
from votive.core.view import Page
from votive.core.words import quoted
from votive.features.context import Context
from votive.features.deadlines import current_deadline
from votive.phones.keys import Phone
from votive.phones.seats import NotYours, Place, Seats
from votive.sound.messages import folder_for

Args = dict[str, int | bool | str | list[str] | None]
PAUSE = "pause"
REMEMBERED_ACTIONS = 256
MOVED_ON = "The table has moved on since you last looked, so that was not done. Look again, then choose."


class Stale(Refusal):
    """The action was meant for an earlier moment, or has been done already."""


class Drafted(Struct, forbid_unknown_fields=True):
    verb: str
    args: Args = {}


class Sent(Drafted, kw_only=True):
    revision: str
    id: Annotated[str, Meta(min_length=1, max_length=64)]  # The same for each try at one action.


class Api:
    def __init__(self, context: Context, seats: Seats, *, by_post: bool) -> None:
        self.seats, self.by_post = seats, by_post
        self._context, self._table = context, context.table
        self._version = 0  # Goes up whenever a page should fetch its forms and pages again.
        self._done: deque[tuple[Phone, str]] = deque(maxlen=REMEMBERED_ACTIONS)

    def on_change(self, change: Change) -> None:
        self.seats.on_change(change)
        self._version += change is not Change.NOTICE

    def state(self, place: Place) -> dict[str, Any]:
        """What a page is drawn from. The game's part is built for this actor, and never filtered."""
        table, actor = self._table, place.actor
        deadline = current_deadline(table)
        return {
            "you": {"role": actor.role, "name": actor.name, "ask": place.ask, "farewell": place.farewell},
            "revision": self._table.revision,
            "version": self._version,
            "view": table.view(actor),
            "offers": [] if actor.role == "guest" else [_in_brief(offer) for offer in table.offers(actor)],
            "beat": table.beat,
            "notice": table.notices.text,
            "paused": table.paused,
            "saved": table.saved,
            "seconds_left": deadline and max(0, round(deadline.due - self._context.clock.wall())),
            "seats": [{"name": seat, "taken": bool(phone)} for seat, phone in self.seats.holders().items()],
            "by_post": self.by_post,
            "asks": list(self.seats.asks.values()) if self.by_post and actor == GM else [],
        }

    def pages(self, phone: Phone) -> list[Page]:
        return self._table.pages(self.seats.place(phone).actor)

    def draft(self, phone: Phone, drafted: Drafted) -> dict[str, Any]:
        offer = self._offer(self.seated(phone), drafted)
        fields = [msgspec.structs.asdict(field) | {"fixed": field.fixed} for field in offer.fields]
        return msgspec.structs.asdict(offer) | {"fields": fields, "revision": self._table.revision}

    def act(self, phone: Phone, sent: Sent) -> None:
        actor = self.seated(phone)
        if sent.verb == PAUSE:
            # Someone needs it to stop: this is never too late, and nothing remembers who it was.
            if not self._table.paused:
                self._table.do(Action(PAUSE, actor=actor))
            return
        if (phone, sent.id) in self._done:
            raise Stale("That has been done already.")
        if sent.revision != self._table.revision and not self._ageless(sent):
            raise Stale(MOVED_ON)
        self._offer(actor, sent)
        self._table.do(Action(sent.verb, sent.args, actor))
        self._done.append((phone, sent.id))

    def answer(self, phone: Phone, code: str, yes: bool) -> None:
        self.seated(phone, "gm")
        if not self.by_post:
            # Or the GM could seat a second browser of their own, and read that player's secrets.
            raise NotYours("Seats are given at the table, with its OK button.")
        self.seats.answer(code, yes)

    def free(self, phone: Phone, seat: str) -> None:
        self.seated(phone, "gm")
        self.seats.free(seat)

    def speaker(self, phone: Phone) -> tuple[int, str]:
        """The game and the player that a last message from this phone belongs to."""
        actor = self.seated(phone)
        if actor.role != "player":
            raise NotYours("A last message is sent from a player's seat.")
        require(self._table.view().last_messages in ("open", "record"), "No last message can be left now.")
        assert self._table.game_number is not None
        return self._table.game_number, actor.name

    def message_arrived(self) -> None:
        self._context.announce(Change.MESSAGE)

    def recordings(self, game: int) -> Path:
        return folder_for(self._context.data.path, game)

    def chronicle(self) -> tuple[int, Snapshot]:
        record, number = self._table.record(), self._table.game_number
        assert number is not None
        return number, Snapshot(record, self.recordings(number))

    def seated(self, phone: Phone, by: By = "anyone") -> Actor:
        actor = self.seats.place(phone).actor
        if reason := actor.why_not(by):
            raise NotYours(reason)
        return actor

    def _ageless(self, sent: Sent) -> bool:
        """Writing on one's own things clashes with nobody, so long as the game is the same."""
        return self._table.is_personal(sent.verb) and sent.revision.partition(".")[0] == self._table.game_key

    def _offer(self, actor: Actor, drafted: Drafted) -> Offer:
        require(drafted.verb in self._table.verbs, f"There is no action {quoted(drafted.verb)} in this game.")
        offer = self._table.offer(drafted.verb, drafted.args, actor)
        documents = [field.key for field in offer.fields if field.kind == "document"]
        typed = {key: value for key, value in drafted.args.items() if key not in documents}
        require(
            len(msgspec.json.encode(typed)) <= limits.COMMAND_BYTES,
            f"An action may have {limits.COMMAND_BYTES // 1024} KB. Shorten it.",
        )
        return offer


def _in_brief(offer: Offer) -> dict[str, Any]:
    """Enough for a button. The form is fetched when it is opened."""
    return {
        "verb": offer.verb,
        "label": offer.label,
        "group": offer.group,
        "personal": offer.personal,
        "section": offer.section,
        "step": offer.step,
        "remarks": offer.remarks,
        "asks": not all(field.fixed for field in offer.fields),
    }
