"""Everything that a phone can see or do, as plain calls on the loop's thread."""

import hashlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from votive.chronicle.snapshot import Snapshot
from votive.console.double_tap import LOCKOUT
from votive.core import language, limits
from votive.core.action import GM, Action, Actor, By, Field, Offer
from votive.core.form.shown import Redrafted, Shown, redraft
from votive.core.language import Message, tr
from votive.core.part import Change
from votive.core.refusal import Refusal, refuse_if, require
from votive.core.view import Page
from votive.core.words import quoted, sentences
from votive.features import staging
from votive.features.context import Context
from votive.features.deadlines import current_deadline
from votive.features.phones import desk, news, no_screen, story
from votive.features.phones.seating.keys import Phone
from votive.features.phones.seating.seats import NotYours, Place, Seats
from votive.features.sound.music import NO_SUCH_SOUND, Music
from votive.voice.recordings import Recordings, Sound, new_name, owner_key

Args = dict[str, int | bool | str | list[str] | None]
PAUSE, AMEND = "pause", "amend"
UNCALLED = Message("Wait for the GM to call for a roll.")
JUST_ROLLED = Message("Someone has just rolled, so yours was not made. Look at the dice first.")
MOVED_ON = Message(
    "The table has moved on since you last looked, so that was not done. Look again, then choose."
)


class Stale(Refusal):
    """The action was meant for an earlier moment."""


class AlreadyPlayed(Stale):
    def __init__(self) -> None:
        super().__init__(tr("That has been done already."))


class Drafted(Struct, forbid_unknown_fields=True):
    verb: str
    args: Args = {}
    shown: Shown | None = None  # From the draft that the page is showing.
    pinned: tuple[str, ...] = ()  # Fields that the page has settled, and needs no other choices for.


class Sent(Drafted, kw_only=True):
    revision: str
    id: Annotated[str, Meta(min_length=1, max_length=64)]  # The same for each try at one action.
    roll_shown_for: float | None = None  # Seconds for which the page has shown the latest roll.


class Api:
    def __init__(self, context: Context, seats: Seats, join_url: Callable[[], str], *, by_post: bool) -> None:
        self.seats, self._join_url, self.by_post = seats, join_url, by_post
        self.context, self._table = context, context.table
        self._version = 0  # Goes up whenever a page should fetch its forms and pages again.
        self._messages_version = 0  # Likewise for its last message.

    def on_change(self, change: Change) -> None:
        self.seats.on_change(change)
        self._version += change is not Change.NOTICE
        self._messages_version += change is Change.VOICE

    def state(self, place: Place) -> dict[str, Any]:
        """What a page is drawn from. The game's part is built for this actor, and never filtered."""
        table, actor = self._table, place.actor
        deadline = current_deadline(table)
        view, now = table.view(actor), self.context.clock.wall()
        return {
            "you": {
                "role": actor.role,
                "name": actor.name,
                "id": table.player_id(actor.name),
                "ask": place.ask,
                "farewell": place.farewell,
            },
            "revision": self._table.revision,
            "version": self._version,
            "messages_version": self._messages_version,
            "view": view,
            "offers": [_as_button(offer) for offer in self._offers(actor)],
            "beat": table.beat,
            "staging": staging.schedule(table, view),
            "story": story.outline(table.story),
            "has_voices": bool(view.seats) and Snapshot(table.record()).has_voices,
            "language": language.current(),
            "notice": table.notices.text,
            "paused": table.paused,
            "saved": table.saved,
            "seconds_left": deadline and max(0, round(deadline.due - now)),
            "seconds_to_wait": max(0, round(view.waits.get(actor.name, now) - now)),
            "called_on": table.called_on,
            "seats": [
                {"name": seat, "id": table.player_id(seat), "taken": bool(phone)}
                for seat, phone in self.seats.holders().items()
            ],
            "desk": desk.state(self.context) if actor == GM else None,
            "by_post": self.by_post,
            "join_url": self._join_url() if self.by_post and actor == GM else "",
            "asks": list(self.seats.asks.values()) if self.by_post and actor == GM else [],
        }

    def pages(self, phone: Phone, without: str) -> list[Page]:
        return [page for page in self._table.pages(self.seats.place(phone).actor) if page.kind != without]

    def story_part(self, place: int) -> story.StoryPart:
        return story.part(self._table.story, place)

    def news(self, phone: Phone, game_key: str, seq: int) -> Callable[[], news.News]:
        """The work of finding it. There is none unless the open game is the one named."""
        table = self._table
        if game_key != table.game_key or table.practising or table.journal is None:
            return news.News
        return partial(news.since, table.record(), seq, table.since(seq), self.seats.place(phone).actor.name)

    def take(self, name: str) -> Sound:
        """The recording of a line of the story. It is empty if that line has been undone."""
        told = any(line.voice == name for line in self._table.story)
        return partial(self._table.recordings.sound, name) if told else bytes

    def draft(self, phone: Phone, drafted: Drafted) -> dict[str, Any]:
        actor = self.seated(phone)
        offer, shown, changes = self._redraft(actor, drafted)
        return msgspec.structs.asdict(offer) | {
            "fields": [_as_form_field(field, field.key in drafted.pinned) for field in offer.fields],
            "problem": self._why_not_roll(actor, offer) or offer.problem,
            "revision": self._table.revision,
            "shown": shown,
            "changes": changes,
        }

    def act(self, phone: Phone, sent: Sent) -> None:
        table, actor = self._table, self.seated(phone)
        if sent.verb == PAUSE:
            # A pause is valid at any revision, and has no id, so that nothing records who asked.
            if not table.paused:
                table.do(Action(PAUSE, actor=actor))
            return
        if self.played(phone, sent.id):
            raise AlreadyPlayed
        if sent.revision != table.revision and not self._valid_at_any_revision(sent):
            raise Stale(MOVED_ON)
        offer, _, changes = self._redraft(actor, sent)
        if changes:
            raise Stale(sentences(*changes))
        refuse_if(self._why_not_roll(actor, offer))
        if offer.throws == "new" and self._follows_a_roll_too_soon(sent):
            raise Stale(JUST_ROLLED)
        with self.seats.acting(phone, sent.verb):
            table.do(Action(sent.verb, sent.args, actor, _action_id(phone, sent.id)))

    def played(self, phone: Phone, sent_id: str) -> bool:
        return self._table.has_played(_action_id(phone, sent_id))

    def answer(self, phone: Phone, code: str, yes: bool) -> None:
        self.seated(phone, "gm")
        if not self.by_post:
            # Or the GM could seat a second browser of their own, and read that player's secrets.
            raise NotYours(tr("Seats are given at the table, on its own screen."))
        self.seats.answer(code, yes)

    def free(self, phone: Phone, seat: str) -> None:
        self.seated(phone, "gm")
        self.seats.free(seat)

    def pin(self, phone: Phone, line: str, pinned: bool) -> None:
        self.seated(phone, "gm")
        desk.pin(self._table, line, pinned)

    def play_sound(self, phone: Phone, label: str) -> None:
        self.seated(phone, "gm")
        require(music := self.context.find(Music), tr(NO_SUCH_SOUND))
        music.play_sound(label)

    def speaker(self, phone: Phone) -> tuple[str, str]:
        """The keys of the game and of the player that a last message from this phone belongs to."""
        actor = self.seated(phone)
        if actor.role != "player":
            raise NotYours(tr("A last message is sent from a player's seat."))
        wanted = self._table.view().last_messages in ("open", "record")
        require(wanted, tr("No last message can be left now."))
        return self._table.game_key, owner_key(self._table.player_id(actor.name))

    def message(self, phone: Phone) -> tuple[Recordings, str]:
        """The name of this player's last message, if any, and where it is kept."""
        recordings = self._table.recordings
        return recordings, next(iter(recordings.messages(self.speaker(phone)[1])), "")

    def keep_message(self, phone: Phone, speaker: tuple[str, str], sound: bytes) -> None:
        if self.speaker(phone) != speaker:
            raise Stale(tr("The table has changed games since you began. Send it again."))
        with self._table.editing() as journal:
            journal.recordings.add_message(new_name(), speaker[1], sound, self.context.clock.wall())

    def chronicle(self) -> tuple[int | None, Snapshot]:
        return self._table.game_number, Snapshot(self._table.record())

    def seated(self, phone: Phone, by: By = "anyone") -> Actor:
        actor = self.seats.place(phone).actor
        if reason := actor.why_not(by):
            raise NotYours(reason)
        return actor

    def _valid_at_any_revision(self, sent: Sent) -> bool:
        """A personal verb cannot conflict with another's move, so it needs only the same game."""
        if sent.verb == AMEND and sent.shown is None:
            return False  # After an undo, the same number may be another line's.
        return self._table.is_personal(sent.verb) and sent.revision.partition(".")[0] == self._table.game_key

    def _redraft(self, actor: Actor, drafted: Drafted) -> Redrafted:
        return redraft(partial(self._offer, actor, drafted.verb), drafted.args, drafted.shown, drafted.pinned)

    def _why_not_roll(self, actor: Actor, offer: Offer) -> str:
        table = self._table
        waits = table.settings.call_rolls and not (table.roll_called or table.practising)
        if offer.throws != "new" or actor.runs_the_game:
            return ""
        return tr(UNCALLED) if waits else table.called_on_another(actor.name)

    def _follows_a_roll_too_soon(self, sent: Sent) -> bool:
        """If two people tap Roll at once, the second is refused, as at the buttons."""
        just_rolled = any(told.cue == "roll" for told in self._table.beat.cues)
        return just_rolled and sent.roll_shown_for is not None and sent.roll_shown_for < LOCKOUT

    def _offers(self, actor: Actor) -> list[Offer]:
        offers = [] if actor.role == "guest" else self._table.offers(actor)
        return [offer for offer in offers if not self.by_post or no_screen.offers(offer.verb, self._table)]

    def _offer(self, actor: Actor, verb: str, args: Mapping[str, object]) -> Offer:
        if verb not in self._table.verbs:
            raise Refusal(tr("There is no action {verb} in this game.", verb=quoted(verb)))
        offer = self._table.offer(verb, args, actor)
        documents = [field.key for field in offer.fields if field.kind == "document"]
        typed = {key: value for key, value in args.items() if key not in documents}
        if len(msgspec.json.encode(typed)) > limits.COMMAND_BYTES:
            raise Refusal(tr("An action may have {size} KB. Shorten it.", size=limits.COMMAND_BYTES // 1024))
        return no_screen.limited(offer, self._table) if self.by_post else offer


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
