"""A Move in the making: what a verb works with while it decides."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeAlias, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from votive.core import dice, limits, reserved
from votive.core.action import GM, TABLE, Actor, By, Offer, Section
from votive.core.dice import Hand, Roller, Tally
from votive.core.documents.entries import Rows
from votive.core.form import NONE_BARRED, Barred, Form
from votive.core.language import Label, tr
from votive.core.line import StorySource
from votive.core.refusal import Refusal, require

S = TypeVar("S")
R = TypeVar("R")
Notes: TypeAlias = Mapping[str, str]
Characters: TypeAlias = Mapping[str, str]  # Each named character, by their player's name.


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """An outcome, as stored. Its class name and fields are part of the journal's format."""


class Guide(Struct, frozen=True):
    """Guided pages, while one of them is up. The verbs `next`, `previous` and `skip` turn them."""

    page: int  # From 0.
    turn_to: Callable[[int], Event]  # The event that shows a page. One past the last ends the guide.
    skip_to: int
    skip_label: str = ""


class Situation(Struct, Generic[S], frozen=True):
    """Everything that a game may know when it offers, decides or shows."""

    state: S
    notes: Notes = {}
    actor: Actor = TABLE
    now: float = 0.0  # Wall-clock seconds, for play by post only.
    real_dice: bool = False
    known_names: tuple[str, ...] = ()  # Of those who have played at this table before.
    pace: float = 0.0  # For pages only: this table's seconds from one roll to the next, or 0 if unknown.
    burns_out_in: float = math.inf  # For pages only: seconds until burn-down has ended the night.
    latest_throw: int = 0  # With real dice: tells the latest throw from every other.
    quick_dice: bool = False  # With real dice: the table gives only the outcome, where a game can take that.
    show_odds: bool = True
    latest: tuple[Any, ...] = ()  # For views only: the events of the latest move.
    story: StorySource = tuple
    spoken: bool = False  # The action comes with a voice, so its text may be left out.
    revision: int = 0  # No other moment of this game has this number, even one that was undone.
    prologue: Guide | None = None  # For verbs only: what the table is reading out.
    ready_made: Rows = ()  # The adventure's characters.
    foes: Rows = ()  # The adventure's, which are the GM's secret.

    @property
    def at_the_buttons(self) -> bool:
        """Only the table's own screen tells of buttons. A phone has none."""
        return self.actor == TABLE


class Move(Generic[S]):
    """A verb asks for its fields, throws, and records events. Nothing outside changes meanwhile.

    `state` and `notes` are the game as it stands, `actor` is who acts, and `ask` is the verb's Form.

        who = move.who("Who throws")
        (die,) = move.throw(Hand("", 1, 10, (HIGHEST,)))
        move.record(Threw(who, die))
    """

    def __init__(
        self, situation: Situation[S], form: Form, apply: Callable[[S, Event], S], roller: Roller
    ) -> None:
        self.state = situation.state
        self.notes = situation.notes
        self.actor = situation.actor
        self.now, self.revision = situation.now, situation.revision
        self.known_names, self.prologue = situation.known_names, situation.prologue
        self.quick_dice, self.show_odds = situation.quick_dice, situation.show_odds
        self.story, self.spoken = situation.story, situation.spoken
        self.ready_made, self.foes = situation.ready_made, situation.foes
        self.ask = form
        self.events: list[Event] = []
        self.written: dict[str, str] = {}
        self._real_dice, self._latest_throw = situation.real_dice, situation.latest_throw
        self._on_a_roll = False
        self._before_asking = 0  # How many events came before the first field.
        self._apply = apply
        self._roller = roller

    def record(self, event: Event) -> None:
        """Add an event. `state` moves on at once, so the next rule sees its effect."""
        self.state = self._apply(self.state, event)
        self.events.append(event)
        self._before_asking += not self.ask.fields

    def reach(self) -> list[object]:
        """Whom and what it touches: the kinds of its events, the names in them, and its notes' keys.

        Numbers are left out, as they change all through play, and so are events before the first field,
        which only close an earlier roll. With no field, those are all that it means, and so they count.
        A note's text may be a secret, and never counts.
        """
        if self.ask.fields:
            parts = [part for part in _parts(self.events[self._before_asking :]) if isinstance(part, str)]
            return [*parts, *self.written]
        return [*(part for part in _parts(self.events) if isinstance(part, str | int)), *self.written]

    def write(self, key: str, text: str) -> None:
        """Set a note, which undo never touches. Empty text removes it."""
        require(not reserved.is_table_note(key), f"The note {key} is the table's own. Give it another key.")
        self.written[key] = text

    def who(
        self,
        label: str,
        names: Iterable[str] | None = None,
        *,
        default: str | None = None,
        start: str | None = None,
        barred: Barred = NONE_BARRED,
    ) -> str:
        """Ask whom the action is for, by default among the seated. Players answer only for themselves."""
        names = list(cast(Any, self.state).roster.names if names is None else names)
        if self.actor.role == "player":
            me = self.actor.name
            if me in barred or me not in names:
                raise Refusal(barred.get(me, tr("That is not yours to do now.")))
            barred = {name: _only(name) for name in names if name != me}
            default = me
        choices = {name: tr("GM") if name == GM.name else name for name in names}
        return self.ask.one_of("who", label, choices, default=default, start=start, barred=barred)

    def only(self, name: str) -> None:
        """Refuse every player but `name`."""
        require(self.actor.runs_the_game or self.actor.name == name, _only(name))

    def on_roll(self, roll: R) -> R:
        """Say that the verb acts on this open roll, so that an open form never acts on a later one."""
        self._on_a_roll = True
        self.ask.about("", roll, tr("The roll on the table has changed."))
        return roll

    def throw(self, *hands: Hand) -> tuple[Tally, ...]:
        """Throw the hands in order. Ask for every other field first: in a draft, each die shows 1."""
        total = sum(hand.count for hand in hands)
        if total > (most := limits.DICE_IN_A_THROW):
            raise Refusal(tr("A throw has at most {most} dice, not {total}.", most=most, total=total))
        self.ask.throws = "again" if self._on_a_roll else "new"
        if self._real_dice:
            self._about_real_dice([(hand.count, hand.sides) for hand in hands])
            return tuple(dice.enter(hand, self.ask) for hand in hands)
        self.ask.insist()
        return tuple(dice.roll(hand, self._roller) for hand in hands)

    def outcome(self, call: str, barred: Barred = NONE_BARRED) -> bool:
        """In place of `throw`, for `quick_dice`: the table reads its dice and says whether they succeed.

        `call` tells it what to throw. Afterwards, ask at most for one number and one choice, both optional.
        """
        self.ask.throws = "again" if self._on_a_roll else "new"
        self._about_real_dice(call)
        self.ask.heading(call)
        return dice.enter_outcome(self.ask, barred)

    def _about_real_dice(self, to_throw: object) -> None:
        self.ask.about("", self._latest_throw, tr("Someone else has entered a throw meanwhile."))
        self.ask.about("", to_throw, tr("The dice to throw have changed."))


def _parts(value: object) -> Iterator[object]:
    if isinstance(value, Struct):
        yield type(value).__name__
        value = astuple(value)
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        for each in value:
            yield from _parts(each)
    else:
        yield value


def _only(name: str) -> str:
    if name == GM.name:
        return tr("Only the GM can do that.")
    return tr("Only {name} or the GM can do that.", name=name)


class Verb(Struct, Generic[S], frozen=True):
    """Something that can be done in a game. `run` raises a Refusal when it cannot be done now.

    Verb("throw", "Throw the dice", throw, by="anyone")
    """

    name: str  # What scripts type.
    label: Label  # What people read.
    run: Callable[[Move[S]], None]
    by: By = "gm"
    group: Label = ""  # A submenu's title.
    personal: bool = False  # It touches only the actor's own things, so others' moves cannot outdate it.
    step: int = 0  # From 1: the verbs of one group that have a step lead on to each other on phones.
    section: Section = "play"
    while_paused: bool = False  # A player may do it then too.
    urgent: bool = False  # In the main menu, a tap on BURN chooses it. At most one verb has this.

    def blank(self) -> Offer:
        """Its form, before any field has been asked for."""
        return Offer(
            self.name,
            f"{self.step}. {self.label}" if self.step else str(self.label),
            group=str(self.group),
            personal=self.personal,
            section=self.section,
            step=self.step,
            submit=str(self.label),
            urgent=self.urgent,
        )
