"""A Form reads an action's arguments, and learns its Fields by being asked for them.

A verb is one plain function that calls `form.integer(...)`, `form.one_of(...)` and so on. Run with
an action's arguments, it checks them. Run as a draft, the same calls yield the Offer, so what is
offered and what is allowed cannot drift apart, and a later field may depend on an earlier answer.
"""

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Literal, TypeAlias, TypeVar, cast

from msgspec.structs import replace

from votive.core import limits
from votive.core.action import Args, Choice, Field, Incomplete, Offer, Topic, Value
from votive.core.form import values
from votive.core.language import tr
from votive.core.refusal import Refusal, refuse_if, require
from votive.core.words import did_you_mean, listed, quoted

T = TypeVar("T")
Choices: TypeAlias = Iterable[str] | Mapping[str, str]  # Values, or values with their labels.
Barred: TypeAlias = Mapping[str, str]  # Choices that cannot be taken now, each with its reason.
NONE_BARRED: Barred = {}


class Form:
    """Each method asks for one field, and returns its answer. They share these parameters:

    key:     What a script types before the `=`.
    label:   What people read beside the field.
    default: The answer when it is left out. A field with none is required.
    start:   What a form shows at first, where that is not the default.
    barred:  Choices that exist but cannot be taken now, each with the refusal's words.
    rare:    A form may fold the field away under "More".

        target = form.one_of("target", "Target", foes, barred={"Wolf": "The wolf has fled."})
        dice = form.integer("dice", "Dice", 1, 6, default=2)
        form.remark(f"{target} defends with two dice.")
    """

    def __init__(self, args: Args, *, draft: bool = False) -> None:
        self.draft = draft
        self.label = ""  # Set by a verb whose label depends on the moment.
        self.submit = ""  # Likewise, the words on its button.
        self.repeats = False
        self.throws: Literal["", "new", "again"] = ""
        self.warning = ""
        self.topics: list[Topic] = []
        self.reach: list[object] = []  # Whom and what the move touches, which the Move fills in.
        self.outdated: dict[str, str] = {}
        self.fields: list[Field] = []
        self.remarks: list[str] = []
        self._given = {key.casefold(): value for key, value in args.items() if value is not None}
        self._asked: list[str] = []
        self._missing: list[Field] = []
        self._heading = ""

    def integer(
        self,
        key: str,
        label: str,
        low: int,
        high: int,
        *,
        default: int | None = None,
        start: int | None = None,
        rare: bool = False,
        thrown: bool = False,
    ) -> int:
        """A whole number from `low` to `high`. A `thrown` one is read off real dice, and starts blank."""
        first = next(number for number in (start, default, low) if number is not None)
        value = min(max(first, low), high)
        field = Field(
            "integer", key, label, value, default is None, low=low, high=high, rare=rare, thrown=thrown
        )
        return cast(int, self._ask(field, default))

    def maybe_integer(
        self,
        key: str,
        label: str,
        low: int,
        high: int,
        *,
        start: int | None = None,
        usual: int | None = None,
        rare: bool = False,
    ) -> int | None:
        """A whole number, or None when it is left out. An override steps from the `usual` number."""
        field = Field("integer", key, label, start, nullable=True, low=low, high=high, rare=rare, usual=usual)
        return cast(int | None, self._ask(field, None))

    def flag(
        self,
        key: str,
        label: str,
        *,
        default: bool = False,
        start: bool | None = None,
        barred: str = "",
        rare: bool = False,
    ) -> bool:
        """Yes or no. With a `barred` reason the flag is not offered, and saying yes to it is refused."""
        if barred:
            self._asked.append(key)
            with self._answering(key):
                require(not values.flag(key, self._given.get(key, False)), barred)
            return False
        field = Field("flag", key, label, default if start is None else start, rare=rare)
        return cast(bool, self._ask(field, default))

    def one_of(
        self,
        key: str,
        label: str,
        choices: Choices,
        *,
        default: str | None = None,
        start: str | None = None,
        barred: Barred = NONE_BARRED,
        subject: bool = False,
        rare: bool = False,
        thrown: bool = False,
    ) -> str:
        """One of `choices`: values, or a mapping from values to labels. With none left, it refuses.

        The later answers belong to a `subject`, and start afresh when it changes. A `who` always is one.
        A `thrown` one is read off real dice, and starts blank.
        """
        offered = _offered(choices, barred)
        if not offered:
            given = self._given.get(key)
            if barred and given is not None:
                values.read(Field("one_of", key, label, None), given, barred)
            refuse_if(next(iter(barred.values()), ""))
            raise Refusal(tr("{label}: there is nothing to choose from yet.", label=label))
        if default and default in barred and not self.draft and not self.given(key):
            raise Refusal(barred[default])
        known = [choice.value for choice in offered]
        default = default if default in known else None
        value = next(name for name in (start, default, known[0]) if name in known)
        subject = subject or key == "who"
        field = Field("one_of", key, label, value, default is None, choices=offered, rare=rare, thrown=thrown)
        return cast(str, self._ask(replace(field, subject=subject), default, barred))

    def maybe_one_of(
        self,
        key: str,
        label: str,
        choices: Choices,
        *,
        start: str | None = None,
        barred: Barred = NONE_BARRED,
        rare: bool = False,
        groups: Mapping[str, Collection[str]] | None = None,
    ) -> str | None:
        """One of `choices`, or None when it is left out. `groups` gives titles to parts of a long list."""
        titles = {value: title for title, members in (groups or {}).items() for value in members}
        offered = tuple(replace(each, group=titles.get(each.value, "")) for each in _offered(choices, barred))
        value = start if any(choice.value == start for choice in offered) else None
        field = Field("one_of", key, label, value, nullable=True, choices=offered, rare=rare)
        return cast(str | None, self._ask(field, None, barred, shown=bool(offered)))

    def many_of(
        self,
        key: str,
        label: str,
        choices: Choices,
        *,
        start: tuple[str, ...] = (),
        barred: Barred = NONE_BARRED,
        open: bool = False,
        stand_ins: tuple[str, ...] = (),
        rare: bool = False,
    ) -> tuple[str, ...]:
        """Any number of `choices`, in the order chosen. An `open` field also takes new names.

        `stand_ins` are names for a table that would rather not spell: "Player 1", "Player 2"…
        """
        offered = _offered(choices, barred)
        field = Field(
            "many_of", key, label, start, choices=offered, open=open, rare=rare, stand_ins=stand_ins
        )
        return cast(tuple[str, ...], self._ask(field, (), barred, shown=open or bool(offered)))

    def order(
        self, key: str, label: str, choices: Choices, *, barred: Barred = NONE_BARRED
    ) -> tuple[str, ...]:
        """All of `choices`, which a form first shows in the order given."""
        offered = _offered(choices, barred)
        field = Field("order", key, label, tuple(choice.value for choice in offered), True, choices=offered)
        return cast(tuple[str, ...], self._ask(field, None, barred))

    def text(
        self,
        key: str,
        label: str,
        *,
        default: str | None = None,
        start: str = "",
        stand_in: str = "",
        suggestions: Iterable[str] = (),
        most: int = limits.TEXT_CHARACTERS,
        rare: bool = False,
        secret: bool = False,
        paragraphs: bool = False,
    ) -> str:
        """One tidied line, or `paragraphs`, of at most `most` characters. Buttons step through `suggestions`.

        A `stand_in`, such as "Foe 1", is a start that the first letter typed replaces.
        A `secret` is never offered for dictation.
        """
        value, stand_ins = start or stand_in or default or "", (stand_in,) if stand_in else ()
        field = Field("text", key, label, value, default is None, high=most, rare=rare, stand_ins=stand_ins)
        field = replace(field, choices=_offered(suggestions), secret=secret, paragraphs=paragraphs)
        return cast(str, self._ask(field, default))

    def name(
        self,
        key: str,
        label: str,
        *,
        default: str | None = None,
        start: str = "",
        stand_in: str = "",
        suggestions: Iterable[str] = (),
        rare: bool = False,
    ) -> str:
        """Short text. Give a `start` or a `stand_in`, so that buttons need not spell anything."""
        ask = partial(self.text, most=limits.NAME_CHARACTERS, rare=rare)
        return ask(key, label, default=default, start=start, stand_in=stand_in, suggestions=suggestions)

    def document(self, key: str, label: str) -> str:
        """A file's content, never its path. It is empty in a draft."""
        return cast(str, self._ask(Field("document", key, label, "", True, high=limits.DOCUMENT_BYTES), None))

    def remark(self, text: str) -> None:
        """A sentence to read before submitting: points left, the odds, a warning."""
        self.remarks.append(text)

    def confirm(self, warning: str) -> None:
        """Have menus and pages ask once more before they send it. A typed action is never asked."""
        self.warning = warning
        self.remark(warning)

    def heading(self, text: str) -> None:
        """A title for the fields that come next."""
        self._heading = text

    def about(self, name: str, moment: object, changed: str) -> None:
        """Name a thing that the move does not, such as a roll. An open form stops when `moment` changes."""
        self.topics.append(Topic(name, _digest((name, moment)), changed))

    def start_from(self, answers: Args) -> None:
        """Show these at first, for the fields that are still to be asked. A typed action is not affected."""
        if self.draft:
            self._given = {**answers, **self._given}

    def given(self, key: str) -> bool:
        """Whether the action names this field at all."""
        return key in self._given

    def ignore(self, key: str) -> None:
        """Accept an argument that makes no difference just now."""
        self._asked.append(key)

    def insist(self) -> None:
        """Stop here unless every required field so far was given."""
        if self._missing:
            wanted = listed(f"{values.usage(field)} ({field.label})" for field in self._missing)
            labels = listed(quoted(field.label) for field in self._missing)
            keys = tuple(field.key for field in self._missing)
            # Translators: {labels} lists the empty fields of a form, each in quotation marks.
            asking = tr("This still needs an answer for {labels}.", labels=labels)
            raise Incomplete(asking, f"Add {wanted}.", keys)

    def _ask(
        self, field: Field, default: Value, barred: Barred = NONE_BARRED, *, shown: bool = True
    ) -> Value:
        self._asked.append(field.key)
        value = field.value
        given = self._given.get(field.key)
        if given == "" and field.nullable:
            value = None
        elif self.draft and given == "" and field.kind == "text":
            value = ""  # It may have yet to be typed.
        elif self.draft and self.throws and field.kind == "integer" and field.fixed:
            pass  # The counts before it leave no choice, whatever was entered earlier.
        elif given is not None:
            if self.draft and field.kind == "many_of" and isinstance(given, list | tuple):
                value = tuple(each.value for each in field.choices if each.value in given)  # If one has gone.
            with self._answering(field.key):
                value = values.read(field, given, barred)
        elif not self.draft and not field.fixed:
            if field.required:
                self._missing.append(field)
            else:
                value = default
        if shown:
            self.fields.append(replace(field, value=value, default=default, heading=self._heading))
            self._heading = ""
        return value

    @contextmanager
    def _answering(self, key: str) -> Iterator[None]:
        """A draft goes on past an answer that it cannot take, and notes why."""
        try:
            yield
        except Refusal as refusal:
            if not self.draft:
                raise
            self.outdated[key] = str(refusal)

    def _refuse_unknown_keys(self) -> None:
        for key in self._given:
            if key not in self._asked:
                takes = f"This takes {listed(self._asked)}." if self._asked else "This takes no fields."
                missing = tr("There is no field {field} here.", field=quoted(key))
                raise Refusal(missing, f"{missing}{did_you_mean(key, self._asked)} {takes}")


def submit(ask: Callable[[Form], T], args: Args) -> T:
    """Run `ask` on these arguments, refusing any that are wrong, missing or unknown."""
    form = Form(args)
    try:
        result = ask(form)
    except Refusal:
        # If an answer was missing, `ask` ran on a placeholder, so report the missing answer instead.
        form.insist()
        raise
    form._refuse_unknown_keys()
    form.insist()
    return result


def draft(ask: Callable[[Form], object], answers: Args, blank: Offer) -> Offer:
    """Fill in `blank` with what `ask` wants. Raises the Refusal when no answer could help."""
    form = Form(answers, draft=True)
    problem = ""
    try:
        ask(form)
    except Refusal as refusal:
        if all(field.fixed for field in form.fields):
            raise
        problem = str(refusal)
    saves = (blank.personal or blank.section == "settings") and not all(field.fixed for field in form.fields)
    return replace(
        blank,
        label=form.label or blank.label,
        submit=form.submit or (tr("Save") if saves else form.label or blank.submit or blank.label),
        fields=tuple(form.fields),
        remarks=tuple(form.remarks),
        problem=problem,
        topics=tuple(form.topics),
        reach=_digest(form.reach),
        outdated=form.outdated,
        warning=form.warning,
        throws=form.throws,
        repeats=form.repeats,
    )


def _digest(value: object) -> str:
    return f"{zlib.crc32(ascii(value).encode()):08x}"


def _offered(choices: Choices, barred: Barred = NONE_BARRED) -> tuple[Choice, ...]:
    labels = choices if isinstance(choices, Mapping) else {value: value for value in choices}
    return tuple(Choice(value, label) for value, label in labels.items() if value not in barred)
