"""Everything that a phone can see or do, as plain calls on the loop's thread."""

from collections import deque
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from votive.core import limits
from votive.core.action import GM, Action, Actor, Offer
from votive.core.refusal import Refusal, require
from votive.core.view import Page
from votive.core.words import quoted
from votive.features.burn_down import current_deadline
from votive.phones.keys import Phone
from votive.phones.seats import NotYours, Place, Seats
from votive.table.table import Table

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
    def __init__(self, table: Table, seats: Seats, *, by_post: bool) -> None:
        self.table, self.seats, self.by_post = table, seats, by_post
        self._done: deque[tuple[Phone, str]] = deque(maxlen=REMEMBERED_ACTIONS)

    @property
    def game(self) -> str:
        """Tells this game from every other, and from each practice scene."""
        return f"practice{self.table.rewinds}" if self.table.practice else str(self.table.number or 0)

    @property
    def revision(self) -> str:
        return f"{self.game}.{self.table.playing.revision if self.table.playing else 0}"

    def state(self, place: Place) -> dict[str, Any]:
        """What a page is drawn from. The game's part is built for this actor, and never filtered."""
        table, actor = self.table, place.actor
        deadline = current_deadline(table)
        return {
            "you": {"role": actor.role, "name": actor.name, "ask": place.ask, "farewell": place.farewell},
            "revision": self.revision,
            "version": table.version,
            "view": table.view(actor),
            "offers": [] if actor.role == "guest" else [_in_brief(offer) for offer in table.offers(actor)],
            "beat": table.beat,
            "notice": table.notice.text,
            "paused": table.paused,
            "saved": table.shelf.saved,
            "seconds_left": deadline and max(0, round(deadline.due - table.clock.wall())),
            "seats": [{"name": seat, "taken": bool(phone)} for seat, phone in self.seats.holders().items()],
            "by_post": self.by_post,
            "asks": list(self.seats.asks.values()) if self.by_post and actor == GM else [],
        }

    def pages(self, phone: Phone) -> list[Page]:
        return self.table.pages(self.seats.place(phone).actor)

    def draft(self, phone: Phone, drafted: Drafted) -> dict[str, Any]:
        offer = self._offer(self.seated(phone), drafted)
        fields = [msgspec.structs.asdict(field) | {"fixed": field.fixed} for field in offer.fields]
        return msgspec.structs.asdict(offer) | {"fields": fields, "revision": self.revision}

    def act(self, phone: Phone, sent: Sent) -> None:
        actor = self.seated(phone)
        if sent.verb == PAUSE:
            # Someone needs it to stop: this is never too late, and nothing remembers who it was.
            if not self.table.paused:
                self.table.do(Action(PAUSE, actor=actor))
            return
        if (phone, sent.id) in self._done:
            raise Stale("That has been done already.")
        if sent.revision != self.revision and not self._ageless(sent):
            raise Stale(MOVED_ON)
        self._offer(actor, sent)
        self.table.do(Action(sent.verb, sent.args, actor))
        self._done.append((phone, sent.id))

    def answer(self, phone: Phone, code: str, yes: bool) -> None:
        self._require_gm(phone)
        if not self.by_post:
            # Or the GM could seat a second browser of their own, and read that player's secrets.
            raise NotYours("Seats are given at the table, with its OK button.")
        self.seats.answer(code, yes)

    def free(self, phone: Phone, seat: str) -> None:
        self._require_gm(phone)
        self.seats.free(seat)

    def speaker(self, phone: Phone) -> tuple[int, str]:
        """The game and the player that a last message from this phone belongs to."""
        actor = self.seated(phone)
        if actor.role != "player":
            raise NotYours("A last message is sent from a player's seat.")
        require(self.table.view().last_messages in ("open", "record"), "No last message can be left now.")
        assert self.table.number is not None
        return self.table.number, actor.name

    def seated(self, phone: Phone) -> Actor:
        actor = self.seats.place(phone).actor
        if actor.role == "guest":
            raise NotYours("Take a seat to play.")
        return actor

    def _require_gm(self, phone: Phone) -> None:
        if self.seated(phone) != GM:
            raise NotYours("Only the GM can do that.")

    def _ageless(self, sent: Sent) -> bool:
        """Writing on one's own things clashes with nobody, so long as the game is the same."""
        verbs = self.table.playing.game.verbs if self.table.playing else ()
        personal = any(verb.name == sent.verb and verb.personal for verb in verbs)
        return personal and sent.revision.partition(".")[0] == self.game

    def _offer(self, actor: Actor, drafted: Drafted) -> Offer:
        require(drafted.verb in self.table.verbs, f"There is no action {quoted(drafted.verb)} in this game.")
        offer = self.table.offer(drafted.verb, drafted.args, actor)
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
        "remarks": offer.remarks,
        "asks": not all(field.fixed for field in offer.fields),
    }
