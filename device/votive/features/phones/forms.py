"""A phone's actions: the buttons that it is offered, drafting a form, and playing each action once."""

import hashlib
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from votive.console.double_tap import LOCKOUT
from votive.core import limits
from votive.core.action import Action, Actor, Field, Offer
from votive.core.form.shown import Redrafted, Shown, redraft
from votive.core.language import Message, tr
from votive.core.refusal import Refusal, refuse_if
from votive.core.words import quoted, sentences
from votive.features.phones import no_screen
from votive.features.phones.seating.keys import Phone
from votive.features.phones.seating.seats import Seats
from votive.table.table import Table

PAUSE, AMEND = "pause", "amend"
UNCALLED = Message("Wait for the GM to call for a roll.")
JUST_ROLLED = Message("Someone has just rolled, so yours was not made. Look at the dice first.")
MOVED_ON = Message(
    "The table has moved on since you last looked, so that was not done. Look again, then choose."
)


class Stale(Refusal):
    """The action was meant for an earlier moment."""


class AlreadyPlayed(Stale):
    """An earlier try of the same action got through."""


class Drafted(Struct, forbid_unknown_fields=True):
    verb: str
    args: dict[str, int | bool | str | list[str] | None] = {}
    shown: Shown | None = None  # From the draft that the page is showing.
    pinned: tuple[str, ...] = ()  # Fields that the page has settled, and needs no other choices for.


class Sent(Drafted, kw_only=True):
    revision: str
    id: Annotated[str, Meta(min_length=1, max_length=64)]  # The same for each try at one action.
    roll_shown_for: float | None = None  # Seconds for which the page has shown the latest roll.


class Forms:
    def __init__(self, table: Table, seats: Seats) -> None:
        self._table, self._seats = table, seats

    def buttons(self, actor: Actor) -> list[dict[str, Any]]:
        offers = [] if actor.role == "guest" else self._table.offers(actor)
        if self._seats.by_post:
            offers = [offer for offer in offers if no_screen.offers(offer.verb, self._table)]
        return [_as_button(offer) for offer in offers]

    def draft(self, phone: Phone, drafted: Drafted) -> dict[str, Any]:
        actor = self._seats.seated(phone)
        offer, shown, changes = self._redraft(actor, drafted)
        return msgspec.structs.asdict(offer) | {
            "fields": [_as_form_field(field, field.key in drafted.pinned) for field in offer.fields],
            "problem": self._why_not_roll(actor, offer) or offer.problem,
            "revision": self._table.revision,
            "shown": shown,
            "changes": changes,
        }

    def act(self, phone: Phone, sent: Sent) -> None:
        table, actor = self._table, self._seats.seated(phone)
        if sent.verb == PAUSE:
            # A pause is valid at any revision, and has no id, so that nothing records who asked.
            if not table.paused:
                table.do(Action(PAUSE, actor=actor))
            return
        if self.played(phone, sent.id):
            raise AlreadyPlayed(tr("That has been done already."))
        if sent.revision != table.revision and not self._valid_at_any_revision(sent):
            raise Stale(MOVED_ON)
        offer, _, changes = self._redraft(actor, sent)
        if changes:
            raise Stale(sentences(*changes))
        refuse_if(self._why_not_roll(actor, offer))
        if offer.throws == "new" and self._follows_a_roll_too_soon(sent):
            raise Stale(JUST_ROLLED)
        with self._seats.acting(phone, sent.verb):
            table.do(Action(sent.verb, sent.args, actor, _action_id(phone, sent.id)))

    def played(self, phone: Phone, sent_id: str) -> bool:
        return self._table.has_played(_action_id(phone, sent_id))

    def _valid_at_any_revision(self, sent: Sent) -> bool:
        """A personal verb cannot conflict with another's move, so it needs only the same game."""
        if sent.verb == AMEND and sent.shown is None:
            return False  # After an undo, the same number may be another line's.
        return self._table.is_personal(sent.verb) and sent.revision.partition(".")[0] == self._table.game_key

    def _redraft(self, actor: Actor, drafted: Drafted) -> Redrafted:
        return redraft(partial(self._offer, actor, drafted.verb), drafted.args, drafted.shown, drafted.pinned)

    def _offer(self, actor: Actor, verb: str, args: Mapping[str, object]) -> Offer:
        if verb not in self._table.verbs:
            raise Refusal(tr("There is no action {verb} in this game.", verb=quoted(verb)))
        offer = self._table.offer(verb, args, actor)
        documents = [field.key for field in offer.fields if field.kind == "document"]
        typed = {key: value for key, value in args.items() if key not in documents}
        if len(msgspec.json.encode(typed)) > limits.COMMAND_BYTES:
            raise Refusal(tr("An action may have {size} KB. Shorten it.", size=limits.COMMAND_BYTES // 1024))
        return no_screen.limited(offer, self._table) if self._seats.by_post else offer

    def _why_not_roll(self, actor: Actor, offer: Offer) -> str:
        table = self._table
        if offer.throws != "new" or actor.runs_the_game:
            return ""
        waits = table.settings.call_rolls and not (table.roll_called or table.practising)
        return tr(UNCALLED) if waits else table.called_on_another(actor.name)

    def _follows_a_roll_too_soon(self, sent: Sent) -> bool:
        """If two people tap Roll at once, the second is refused, as at the buttons."""
        just_rolled = any(told.cue == "roll" for told in self._table.beat.cues)
        return just_rolled and sent.roll_shown_for is not None and sent.roll_shown_for < LOCKOUT


def _action_id(phone: Phone, sent_id: str) -> str:
    return hashlib.sha256(f"{phone} {sent_id}".encode()).hexdigest()[:16]


def _as_form_field(field: Field, pinned: bool) -> dict[str, Any]:
    choices = [choice for choice in field.choices if not pinned or choice.value == field.value]
    return msgspec.structs.asdict(field) | {"fixed": field.fixed, "choices": choices}


def _as_button(offer: Offer) -> dict[str, Any]:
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
