"""Telling the outcome of real dice in a tap or a hold, with the candles still in sight."""

from functools import partial

from votive.console.double_tap import LOCKOUT
from votive.console.menus import Dialog, Menus
from votive.core.action import Action, Args, Field, Offer
from votive.core.buttons import SEATS
from votive.core.dice import FAILURE, SUCCESS, is_outcome
from votive.core.display import Hint, Menu
from votive.core.form.shown import redraft
from votive.core.inputs import WIRED
from votive.core.language import Message, tr
from votive.core.part import Change, Intent
from votive.core.refusal import Refusal, require
from votive.core.words import labelled, sentences

HOW = Message("Say first whether it was a success or a failure.")


def split(offer: Offer) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
    """The fields before the outcome of real dice, and those from it on: none, if all of those are fixed."""
    place = next((place for place, field in enumerate(offer.fields) if is_outcome(field)), len(offer.fields))
    after = offer.fields[place:]
    return offer.fields[:place], () if all(field.fixed for field in after) else after


class OutcomeDialog(Dialog):
    """A tap is a success and a hold is a failure. A number and a choice may be set first."""

    timeout = 120.0  # Real dice roll under the table.

    def __init__(self, menus: Menus, verb: str, args: Args) -> None:
        self._menus, self._table, self._verb = menus, menus.table, verb
        before, _ = split(self._table.offer(verb, args))
        self._args = {field.key: field.answer for field in before}
        self._shown = redraft(partial(self._table.offer, verb), self._args, None).shown
        self._count, self._choice = 0, 0  # At 0, neither has been said.
        self._opened_at = menus.clock.now()
        self._rewound = False

    @property
    def hints(self) -> tuple[Hint, ...]:
        hints = [Hint.tap("ok", tr("success"))] if self._can_be(SUCCESS) else []
        if self._can_be(FAILURE):
            hints.append(Hint.held("burn", tr("failure")))
        if counter := self._field("integer"):
            hints.append(Hint.steps(counter.label))
        if chooser := self._field("one_of"):
            hints.append(Hint.tap("burn", chooser.label))
        return (*hints, Hint.tap("back", tr("cancel")))

    def menu(self) -> Menu:
        require(not self._rewound, tr("The game has changed, so that throw is off."))
        at_the_seats = self._menus.input == WIRED  # Any other input has all that it needs in the hints.
        if not at_the_seats:
            lines = [tr("Then say how they fell.")]
        elif self._can_be(FAILURE):
            lines = [tr("Tap your seat for a success, or hold it for a failure.")]
        else:
            lines = [tr("Tap your seat when the dice have landed.")]
        if counter := self._field("integer"):
            lines.append(labelled(counter.label, self._count) + ".")
            if at_the_seats and len(self._table.view().seats) > 1:
                # Translators: A tap on any other player's button adds one to the number above.
                lines.append(tr("Any other seat adds one."))
        if (chooser := self._field("one_of")) and self._choice:
            lines.append(labelled(chooser.label, chooser.choices[self._choice - 1].label) + ".")
        return Menu(self._outcome.heading, tuple(lines), inline=True)

    def claim(self, button: str, held: bool) -> Intent | None:
        own_seat = button == self._seat
        if held and (own_seat or button == "burn"):
            require(self._can_be(FAILURE), tr("This throw cannot fail."))
            return Intent(tr("failure"), self._fail)
        if held:
            require(button not in ("ok", "roll", *SEATS), HOW)
            return None
        if own_seat or button in ("ok", "roll"):
            return Intent(tr("success"), self._succeed)
        return Intent("", self._count_one) if button in SEATS else None

    def move(self, steps: int) -> None:
        if counter := self._field("integer"):
            self._count = min(max(self._count + steps, 0), counter.high)

    def tap(self, button: str) -> None:
        if (chooser := self._field("one_of")) is None:
            raise Refusal(HOW)
        self._choice = (self._choice + 1) % (len(chooser.choices) + 1)

    def on_change(self, change: Change) -> None:
        self._rewound |= change in (Change.REWIND, Change.PRACTICE)

    @property
    def _outcome(self) -> Field:
        return self._table.memo(self._fields)[0]

    @property
    def _seat(self) -> str:
        """The button of whoever throws."""
        seats, who = self._table.view().seats, self._args.get("who")
        theirs = (seat.name == who if who else seat.spotlit for seat in seats)
        return next((button for button, is_theirs in zip(SEATS, theirs, strict=False) if is_theirs), "")

    def _can_be(self, outcome: str) -> bool:
        return any(choice.value == outcome for choice in self._outcome.choices)

    def _field(self, kind: str) -> Field | None:
        details = self._table.memo(self._fields)[1:]
        return next((field for field in details if field.kind == kind and not field.fixed), None)

    def _fields(self) -> tuple[Field, ...]:
        """The outcome and its details. If the game has made it another throw, the dialog closes."""
        offer, _, changes = redraft(partial(self._table.offer, self._verb), self._args, self._shown)
        _, fields = split(offer)
        require(fields and not changes, sentences(*changes) or tr("The dice are entered another way now."))
        return fields

    def _check_time_to_read(self) -> None:
        """Nobody throws and reads dice this fast: it is the tap that opened this, doubled."""
        require(self._menus.double_tap.tapped_at - self._opened_at >= LOCKOUT, "")

    def _count_one(self) -> None:
        """Seats cannot count down, so they go round."""
        self._check_time_to_read()
        if counter := self._field("integer"):
            self._count = (self._count + 1) % (counter.high + 1)

    def _succeed(self) -> None:
        if not (self._count or self._choice):
            self._check_time_to_read()
        self._enter(SUCCESS)

    def _fail(self) -> None:
        if self._menus.double_tap.by_touch:  # There a tap stands for the hold.
            self._check_time_to_read()
        self._enter(FAILURE)

    def _enter(self, outcome: str) -> None:
        said: dict[str, object] = {self._outcome.key: outcome}
        if (counter := self._field("integer")) and self._count:
            said[counter.key] = self._count
        if (chooser := self._field("one_of")) and self._choice and outcome == SUCCESS:
            said[chooser.key] = chooser.choices[self._choice - 1].value
        self._menus.play(Action(self._verb, self._args | said))
