"""Going round the seats for what the game wants to know of each character. Phones may answer meanwhile."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from votive.console.dialogs import Answer, Choice
from votive.console.double_tap import READING_TIME
from votive.console.form_dialog import FormDialog
from votive.console.letters import LetterPicker
from votive.console.menus import TextBox
from votive.core import reserved
from votive.core.action import Action, Offer
from votive.core.buttons import Text
from votive.core.display import Hint, Menu, Typing
from votive.core.language import Message, tr
from votive.core.naming import Introduction
from votive.core.part import Change, Intent, Part
from votive.core.refusal import Refusal, required
from votive.core.words import sentences
from votive.features.context import Context

NOTE = reserved.NOTE_PREFIX + "introductions"  # The open game is still to have its round.
SKIP, SKIP_THE_REST = Message("Skip this one", "question"), Message("Skip the rest")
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


class Ways(NamedTuple):
    answers: list[Answer]
    about: str  # Shown beside any answer that has no sentence of its own.
    box: TextBox | None = None


class Round(Choice):
    """It shows the first question that waits, and closes when none does."""

    def __init__(self, context: Context, part: Introductions) -> None:
        super().__init__(context.menus, "", ())
        self._clock, self._table, self._part = context.clock, context.table, part
        self._again: Introduction | None = None  # One that BACK has gone back to.
        self._box: TextBox | None = None  # If the question takes words.
        self._spelling_since = 0.0

    @property
    def hints(self) -> tuple[Hint, ...]:
        # Translators: Buttons' hints. "skip" leaves a question unanswered.
        return (Hint.tap("ok", tr("choose")), Hint.tap("roll", tr("skip")), Hint.tap("back", tr("go back")))

    @property
    def text_box(self) -> TextBox | None:
        """What is dictated is shown before it is kept, since it may have been misheard."""
        return self._box and self._box._replace(fill=partial(self._spell, self._box))

    @property
    def typing(self) -> Typing:
        return "offered" if self._box else "no"

    def menu(self) -> Menu:
        asked = self._asked
        if asked.question != self._title:
            self._title, self._opened_at = asked.question, self._clock.now()
            self._cursor, self._label = 0 if asked.key else self._part.next_step, ""
        self._answers, about, self._box = self._table.memo(self._ways_to_answer, asked.question)
        self._lines = (about,) if about else ()
        return super().menu()

    def claim(self, button: str, held: bool) -> Intent | None:
        return Intent(tr(SKIP_THE_REST), self._skip_the_rest) if (button, held) == ("back", True) else None

    def tap(self, button: str) -> None:
        if button == "roll":
            self._menus.double_tap.check_since(self._opened_at)
            self._skip()
        else:
            super().tap(button)

    def type(self, text: Text) -> None:
        if self._box:
            LetterPicker(self._menus, self._box).open(text)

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

    def _ways_to_answer(self, question: str) -> Ways:
        asked, skip = self._asked, Answer(tr(SKIP), "", self._skip)
        if not asked.key:
            return Ways([*self._steps(asked), skip], asked.about)
        fields = self._table.offer(asked.verb, asked.args).fields
        field = next(field for field in fields if field.key == asked.key)
        if field.kind != "text":
            characters = (self._character(asked, each.value) for each in field.choices)
            own = Answer(tr("Someone of my own"), "", self._skip)
            return Ways([*characters, own], tr("You name them, and say who they are."))
        box = TextBox(question, field.high, False, partial(self._keep, asked))
        write = Answer(tr("Write it…"), "", partial(self._spell, box, ""))
        ideas = (Answer(each.value, "", partial(box.fill, each.value)) for each in field.choices[:MOST_IDEAS])
        skip_all = Answer(tr(SKIP_THE_REST), "", self._skip_the_rest)
        return Ways([write, *ideas, skip, skip_all], asked.about, box)

    def _character(self, asked: Introduction, name: str) -> Answer:
        remarks = self._table.offer(asked.verb, {**asked.args, asked.key: name}).remarks
        return Answer(name, sentences(*remarks) or name, partial(self._keep, asked, name))

    def _steps(self, asked: Introduction) -> Iterator[Answer]:
        """For an answer that takes several forms."""
        for verb in self._table.verbs:
            with suppress(Refusal):
                if (offer := self._table.offer(verb, asked.args)).step and not offer.outdated:
                    yield Answer(offer.label, "", partial(self._open_step, offer))

    def _open_step(self, offer: Offer) -> None:
        self._part.next_step = offer.step
        self._menus.open(FormDialog(self._menus, offer.verb, self._asked.args, focus="who"))

    def _spell(self, box: TextBox, heard: str) -> None:
        self._spelling_since = self._clock.now()
        self._menus.open(picker := LetterPicker(self._menus, box))
        if heard:
            picker.text_box.fill(heard)

    def _keep(self, asked: Introduction, text: str) -> None:
        if text:
            self._table.do(Action(asked.verb, {**asked.args, asked.key: text}))
            self._table.notices.dismiss()  # The next question says as much as "Noted." does.
            self._go_on()
        elif self._clock.now() - self._spelling_since >= READING_TIME:  # Or Enter was only doubled.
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
