"""Going round the seats for what the game wants to know of each character. Phones may answer meanwhile."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from votive.console.dialogs import ListDialog
from votive.console.double_tap import READING_TIME
from votive.console.form_dialog import FormDialog
from votive.console.letters import LetterPicker
from votive.console.menus import TextBox
from votive.core import reserved
from votive.core.action import Action, Field, Offer
from votive.core.buttons import Text
from votive.core.display import Hint, Menu, Typing
from votive.core.language import Message, tr
from votive.core.naming import Introduction
from votive.core.part import Change, Intent, MenuEntry, Part
from votive.core.refusal import Refusal, required
from votive.core.words import sentences
from votive.features.context import Context
from votive.table.table import Table

NOTE = reserved.NOTE_PREFIX + "introductions"  # The open game is still to have its round.
SKIP, SKIP_THE_REST = Message("Skip this one"), Message("Skip the rest")
MOST_IDEAS = 3


class Introductions(Part):
    def __init__(self, context: Context) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self.skipped: set[str] = set()  # By their questions.
        self.next_step = 0  # The row to start on, since sending a step's form closes the Round.

    def on_change(self, change: Change) -> None:
        if change is Change.GAME:
            self.skipped.clear()

    def step(self, now: float) -> None:
        table = self._table
        if NOTE not in table.notes or table.reading or table.practising or table.paused:
            return
        if table.view().stage != "setup" and (table.view().verdict or not self.waiting()):
            table.write_notes({NOTE: ""})
        elif self.waiting() and not self._menus.top and self._menus.may_ask:
            self._menus.open(Round(self._context, self))

    def waiting(self) -> list[Introduction]:
        every = self._table.memo(self._table.introductions)
        return [each for each in every if not (each.done or each.question in self.skipped)]


class Round(ListDialog):
    """It shows the first question that waits, and closes when none does."""

    timeout = None

    def __init__(self, context: Context, part: Introductions) -> None:
        super().__init__("", self._ways_to_answer)
        self._context, self._table, self._menus, self._part = context, context.table, context.menus, part
        self._again: Introduction | None = None  # One that BACK has gone back to.
        self._shown, self._shown_at, self._spelling_since = "", 0.0, 0.0

    @property
    def hints(self) -> tuple[Hint, ...]:
        # Translators: A button's hint: leave this question unanswered.
        return (Hint.tap("ok", tr("choose")), Hint.tap("roll", tr("skip")), Hint.tap("back", tr("go back")))

    @property
    def text_box(self) -> TextBox | None:
        """What is dictated is shown before it is kept, since it may have been misheard."""
        box = self._box()
        return box and box._replace(fill=partial(self._spell, box))

    @property
    def typing(self) -> Typing:
        return "offered" if self._box() else "no"

    def menu(self) -> Menu:
        asked = self._asked
        if asked.question != self._shown:
            self._shown, self._shown_at = asked.question, self._context.clock.now()
            self._cursor, self._label = 0 if asked.key else self._part.next_step, ""
        menu = replace(super().menu(), title=asked.question, lines=(asked.about,) if asked.about else ())
        if not (choices := self._choices()):
            return menu
        if self._cursor >= len(choices):
            return replace(menu, lines=(tr("You name them, and say who they are."),))
        offer = self._offer(asked.verb, **{asked.key: choices[self._cursor]})
        return replace(menu, lines=(sentences(*offer.remarks),))

    def choose(self, row: int) -> None:
        """A first touch only points at a character, so that their line can be read."""
        if row != self._cursor and row < len(self._choices()):
            self.point(row)
        else:
            super().choose(row)

    def claim(self, button: str, held: bool) -> Intent | None:
        return Intent(tr(SKIP_THE_REST), self._skip_the_rest) if (button, held) == ("back", True) else None

    def tap(self, button: str) -> None:
        self._menus.double_tap.check_since(self._shown_at)
        if button == "roll":
            self._skip()
        else:
            super().tap(button)

    def type(self, text: Text) -> None:
        if box := self._box():
            LetterPicker(self._menus, box).open(text)

    def back(self) -> bool:
        every = self._table.memo(self._table.introductions)
        if earlier := every[: [each.question for each in every].index(self._asked.question)]:
            self._again = earlier[-1]
        return True

    def on_change(self, change: Change) -> None:
        if change.moves_the_game:
            self._again = None

    @property
    def _asked(self) -> Introduction:
        return required(self._again or next(iter(self._part.waiting()), None), "")

    def _ways_to_answer(self) -> list[MenuEntry]:
        skipping = [MenuEntry(tr(SKIP), self._skip), MenuEntry(tr(SKIP_THE_REST), self._skip_the_rest)]
        if choices := self._choices():
            picks = (MenuEntry(each, partial(self._keep, self._asked, each)) for each in choices)
            return [*picks, MenuEntry(tr("Someone of my own"), self._skip)]
        if (box := self._box()) is None:
            return [*self._steps(), *skipping[:1]]
        ideas = [choice.value for choice in self._field().choices[:MOST_IDEAS]]
        return [
            MenuEntry(tr("Write it…"), partial(self._spell, box, "")),
            *(MenuEntry(idea, partial(box.fill, idea)) for idea in ideas),
            *skipping,
        ]

    def _steps(self) -> Iterator[MenuEntry]:
        """For an answer that takes several forms."""
        for offer in self._table.memo(_steps, self._table, *self._asked.args.items()):
            yield MenuEntry(offer.label, partial(self._open_step, offer))

    def _open_step(self, offer: Offer) -> None:
        self._part.next_step = offer.step
        self._menus.open(FormDialog(self._menus, offer.verb, self._asked.args, focus="who"))

    def _offer(self, verb: str, **more: str) -> Offer:
        return self._table.memo(_offer, self._table, verb, *self._asked.args.items(), *more.items())

    def _field(self) -> Field:
        asked = self._asked
        return next(field for field in self._offer(asked.verb).fields if field.key == asked.key)

    def _box(self) -> TextBox | None:
        asked = self._asked
        if not asked.key or (field := self._field()).kind != "text":
            return None
        return TextBox(asked.question, field.high, False, partial(self._keep, asked))

    def _choices(self) -> list[str]:
        field = self._field() if self._asked.key else None
        return [choice.value for choice in field.choices] if field and field.kind == "one_of" else []

    def _spell(self, box: TextBox, heard: str) -> None:
        self._spelling_since = self._context.clock.now()
        self._menus.open(picker := LetterPicker(self._menus, box))
        if heard:
            picker.text_box.fill(heard)

    def _keep(self, asked: Introduction, text: str) -> None:
        if text:
            self._table.do(Action(asked.verb, {**asked.args, asked.key: text}))
            self._table.notices.dismiss()  # The next question says as much as "Noted." does.
            self._go_on()
        elif self._context.clock.now() - self._spelling_since >= READING_TIME:  # Or Enter was only doubled.
            self._skip()

    def _skip(self) -> None:
        self._part.skipped.add(self._asked.question)
        self._go_on()

    def _skip_the_rest(self) -> None:
        self._part.skipped.update(each.question for each in self._part.waiting())
        self._go_on()

    def _go_on(self) -> None:
        self._again, self._part.next_step = None, 0
        if not self._part.waiting():
            self._menus.double_tap.note_move()  # A second tap must not turn the page beneath.


def _offer(table: Table, verb: str, *answers: tuple[str, object]) -> Offer:
    return table.offer(verb, dict(answers))


def _steps(table: Table, *answers: tuple[str, object]) -> list[Offer]:
    offers = []
    for verb in table.verbs:
        with suppress(Refusal):
            offers.append(table.offer(verb, dict(answers)))
    return [offer for offer in offers if offer.step and not offer.outdated]
