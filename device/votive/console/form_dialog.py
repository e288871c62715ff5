"""Filling in any Offer with buttons: PREV and NEXT change a value, OK goes on, and ROLL submits."""

from collections.abc import Callable, Collection
from functools import partial

from votive.console.dialogs import ask_first
from votive.console.double_tap import LOCKOUT
from votive.console.field_values import every_value, stepped, value_in_words
from votive.console.letters import LetterPicker
from votive.console.menus import IN_THE_MENU, Dialog, Menus, TextBox
from votive.console.outcome_dialog import OutcomeDialog, split
from votive.console.pickers import ListPicker, ValuePicker, is_long, name_box, note_choices, with_name
from votive.core.action import Action, Args, Field, Offer, Value
from votive.core.buttons import Text
from votive.core.display import Hint, Menu, Row, Typing
from votive.core.form.shown import Shown, redraft
from votive.core.language import Message, tr
from votive.core.part import Change
from votive.core.refusal import require
from votive.core.words import labelled

MORE = "…"  # The key of the row that unfolds the rare fields.
# Translators: Enter a text letter by letter.
SPELL = Message("Spell it…")


class FormDialog(Dialog):
    timeout = 120.0  # Real dice roll under the table.

    def __init__(self, menus: Menus, verb: str, args: Args, *, focus: str = "", warning: str = "") -> None:
        self.verb, self._menus, self._warning = verb, menus, warning
        self._args, self._draft = dict(args), partial(menus.table.offer, verb)
        self._key = focus
        self._who_is_given = bool(focus) and "who" in args  # A gesture has already said whose form it is.
        self._unfolded = False
        self._spelling = False  # The cursor's text field shows SPELL.
        self._opened_at = menus.double_tap.tapped_at
        self._untouched_since: float | None = menus.clock.now()  # None once a real dice count is entered.
        self._shown: Shown | None = None
        self._changes: list[str] = []  # What the game has changed under it, since anyone last touched it.
        self._changes_seen = False  # A picker may be covering the form.
        self._drafted: Offer | None = None
        self._outdated = False

    @property
    def hints(self) -> tuple[Hint, ...]:
        field, back = self._field(), Hint.tap("back", tr("go back"))
        if field is None:
            return (Hint.tap("ok", tr("go ahead")), back)
        if self._menus.input.kind == "touch":
            return (Hint.tap("roll", tr("submit")), back)
        ticking = field.kind == "many_of"
        hints = [Hint.steps(tr("choose") if ticking else tr("change"))]
        if is_long(field) and not ticking:
            # Translators: A button's hint: show all the choices as a list.
            hints = [Hint.tap("burn", tr("list"))]
        if field == self._fields()[-1] and not (self._spelling or ticking):
            return (*hints, Hint.tap("ok", tr("submit")), back)
        ok = tr("spell") if self._spelling else tr("next")
        return (*hints, Hint.tap("ok", ok), Hint.tap("roll", tr("submit")), back)

    @property
    def text_box(self) -> TextBox | None:
        field = self._field()
        return self._box(field) if field and field.kind == "text" else None

    @property
    def typing(self) -> Typing:
        return "offered" if self._typed_field() else "no"

    def menu(self) -> Menu:
        offer, fields, field = self._offer(), self._fields(), self._field()
        rows = tuple(
            Row(each.label, tr(SPELL) if self._spelling and each == field else value_in_words(each))
            for each in fields
        )
        settled = ", ".join(
            value_in_words(each) for each in split(offer)[0] if self._settled(each) and each.kind == "one_of"
        )
        lines = tuple(filter(None, (*self._changes, self._warning, offer.problem, *offer.remarks)))
        title = labelled(offer.label, settled) if settled and len(settled) < 24 else offer.label
        self._changes_seen, self.secret = True, any(each.secret for each in offer.fields)
        return Menu(title, lines, rows, fields.index(field) if field else None, editing=True)

    def move(self, steps: int) -> None:
        if (field := self._field()) is None:
            return
        if field.key == MORE:
            self._unfolded = not self._unfolded
        elif field.kind == "many_of":
            self._menus.open(ListPicker(self._menus, field, partial(self._set, field)))
        elif field.kind == "text":
            self._browse(field, steps)
        else:
            self._set(field, stepped(field, steps))

    def up_or_down(self, steps: int) -> None:
        if fields := self._fields():
            self.point(min(max(fields.index(self._field() or fields[0]) + steps, 0), len(fields) - 1))

    def point(self, row: int) -> None:
        self._key, self._spelling = self._fields()[row].key, False

    def choose(self, row: int) -> None:
        self.point(row)
        field = self._fields()[row]
        if field.kind in ("flag", "many_of"):
            self.move(1)
        elif field.kind == "text" and field.choices:
            texts = {None: tr(SPELL)} | every_value(field)
            self._menus.open(ValuePicker(self._menus, field, texts, partial(self._suggested, field)))
        elif field.kind == "text":
            self._suggested(field, None)
        else:
            self._list(field)

    def type(self, text: Text) -> None:
        if field := self._typed_field():
            self._key = field.key
            box = self._box(field) if field.kind == "text" else name_box(self._named)
            LetterPicker(self._menus, box).open(text)

    def tap(self, button: str) -> None:
        fields, field = self._fields(), self._field()
        if button == "burn" and field and is_long(field):
            self._list(field)
            return
        require(button in ("ok", "roll"), IN_THE_MENU)
        if self._spelling and (box := self.text_box):
            self._spelling = False
            self._menus.open(LetterPicker(self._menus, box))
        elif button == "ok" and field and field != fields[-1]:
            self._key = fields[fields.index(field) + 1].key
        elif field and not field.thrown and (thrown := [each for each in fields if each.thrown]):
            self._key, self._untouched_since = thrown[0].key, self._menus.clock.now()
        else:
            self._submit()

    def back(self) -> bool:
        """Buttons have no other way up the form."""
        fields, field = self._fields(), self._field()
        self._spelling = False
        if field is None or field == fields[0] or self._menus.input.kind != "buttons":
            return False
        self._key = fields[fields.index(field) - 1].key
        return True

    def on_change(self, change: Change) -> None:
        if change is not Change.NOTICE:
            self._drafted = None
        self._outdated |= change in (Change.REWIND, Change.PRACTICE)

    def _submit(self) -> None:
        offer, menus = self._offer(), self._menus
        menus.double_tap.check_since(self._opened_at)
        asked, outcome = split(offer)
        doubts = [*self._changes, *filter(None, [offer.warning])]
        counts = [field for field in asked if field.thrown and not field.fixed]
        if counts and self._untouched_since is not None:
            # Nobody reads real dice this fast: it is a doubled tap, and would record no sixes.
            require(menus.clock.now() - self._untouched_since >= LOCKOUT, tr("Enter what the dice show."))
            # Translators: The numbers of sixes and ones from real dice were left as the form began.
            doubts += [tr("No count was changed."), *(labelled(field.label, field.value) for field in counts)]
        note_choices(menus, asked)
        answers = {field.key: field.answer for field in asked}
        play = partial(self._ask_outcome if outcome else menus.play, Action(self.verb, answers))
        if doubts:
            asking = Menu(tr("Are you sure?"), tuple(dict.fromkeys(doubts)))
            ask_first(menus, asking, partial(self._if_unchanged, play))
        else:
            play()

    def _if_unchanged(self, play: Callable[[], None]) -> None:
        """A note, such as a card's words, can change under a question without a new revision."""
        self._offer()
        require(self._changes_seen, tr("The game has moved on since that was asked."))
        play()

    def _ask_outcome(self, action: Action) -> None:
        """Swap the menu for the dialog that takes the outcome of real dice."""
        dialog = OutcomeDialog(self._menus, action.verb, action.args)
        self._menus.close()
        self._menus.open(dialog)

    def _offer(self) -> Offer:
        require(not self._outdated, tr("The game has changed, so the form closed."))
        if self._drafted is None:
            self._drafted, self._shown, changes = redraft(self._draft, self._args, self._shown)
            if changes:
                self._changes, self._changes_seen = changes, False
                self._untouched_since = self._menus.clock.now()
        return self._drafted

    def _settled(self, field: Field) -> bool:
        """Whether it needs no row, since its answer is already decided."""
        return field.fixed or (
            self._who_is_given and field.key == "who" and field.value == self._args.get("who")
        )

    def _fields(self) -> list[Field]:
        """The usual fields, then the folded ones, then whatever the real dice show."""
        fields = [field for field in split(self._offer())[0] if not self._settled(field)]
        rare = [field for field in fields if field.rare]
        self._unfolded |= any(field.key == self._key for field in rare)
        more = Field("flag", MORE, tr("More options"), self._unfolded)
        folded = [more, *(rare if self._unfolded else ())] if rare else []
        return [
            *(f for f in fields if not f.rare and not f.thrown),
            *folded,
            *(f for f in fields if f.thrown),
        ]

    def _field(self) -> Field | None:
        fields = self._fields()
        return next((field for field in fields if field.key == self._key), fields[0] if fields else None)

    def _set(self, field: Field, value: Value) -> None:
        keys = [each.key for each in self._offer().fields]
        if field.thrown:
            self._untouched_since = None
        if field.subject and field.key in keys:
            later = keys[keys.index(field.key) + 1 :]
            self._args = {key: given for key, given in self._args.items() if key not in later}
        self._args[field.key] = field.holding(value).answer
        self._key, self._drafted = field.key, None
        if self._changes_seen:
            self._changes = []

    def _browse(self, field: Field, steps: int) -> None:
        """Step through a text's suggestions, and then the row that opens the letter picker."""
        unedited = redraft(self._draft, self._args | {field.key: None}, self._shown).offer
        start = next((each.value for each in unedited.fields if each.key == field.key), "")
        texts = [*dict.fromkeys((start, *(choice.value for choice in field.choices), field.value)), None]
        text = texts[(texts.index(None if self._spelling else field.value) + steps) % len(texts)]
        self._spelling = text is None
        if text is not None:
            self._set(field, text)

    def _list(self, field: Field) -> None:
        self._menus.open(ValuePicker(self._menus, field, every_value(field), partial(self._set, field)))

    def _suggested(self, field: Field, text: Value) -> None:
        """Take a suggestion. With None, open the letter picker."""
        if text is not None:
            self._set(field, text)
        else:
            start = "" if field.value in field.stand_ins or field.choices else str(field.value)
            LetterPicker(self._menus, self._box(field), start).open()

    def _box(self, field: Field) -> TextBox:
        return TextBox(field.label, field.high, field.secret, partial(self._spelled, field))

    def _typed_field(self) -> Field | None:
        """The cursor's field if it takes words, or else one that holds only stand-ins."""
        field = self._field()
        if field and (field.kind == "text" or field.open):
            return field
        return next(filter(_unnamed, self._fields()), None)

    def _named(self, name: str) -> None:
        if name and (field := self._field()) and isinstance(field.value, tuple):
            self._set(field, tuple(with_name(field, field.value, name)))

    def _spelled(self, field: Field, text: str) -> None:
        self._spelling = False
        if text:
            self._set(field, text)


def _unnamed(field: Field) -> bool:
    names = field.value if isinstance(field.value, tuple) else (field.value,)
    return bool(names) and all(name in field.stand_ins for name in names)


def fits_buttons(fields: Collection[Field]) -> bool:
    return all(field.kind != "document" for field in fields)
