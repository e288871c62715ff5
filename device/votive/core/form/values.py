"""Turning what was given for a Field into its value."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from votive.core import limits
from votive.core.action import Field, Value
from votive.core.language import Message, plural, tr
from votive.core.refusal import Refusal, require
from votive.core.words import did_you_mean, find, fold, in_quotes, listed, quoted, tidy

_YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0")
# Translators: Here and below, {field} is the label of a form's field, in quotation marks.
_NOT_TEXT = Message("{field} must be text.")
_NOT_THE_NUMBER = Message("{field} must be {low}, not {given}.")
_OUT_OF_RANGE = Message("{field} must be a whole number from {low} to {high}, not {given}.")
_EMPTY = Message("{field} is empty. Give it some text.")
_TOO_BIG = Message("{field} is over the limit of {most} KB.")
_TWICE = Message("{field} has {name} twice. Names must differ in more than case.")
_NOT_ALL = Message("{field} must name {all}, once each.")
COMMAS = re.compile("[,，、､،]")  # As Chinese, Japanese and Arabic keyboards type it, too.


def read(field: Field, given: object, barred: Mapping[str, str]) -> Value:
    """`barred` maps a choice that exists but cannot be taken now to the reason."""
    match field.kind:
        case "integer":
            return _integer(field, given)
        case "flag":
            return flag(field.key, given)
        case "one_of":
            return _choice(field, _string(field, given), barred)
        case "many_of":
            return _several(field, given, barred)
        case "order":
            return _order(field, given, barred)
        case "text":
            return _text(field, _string(field, given), field.high)
        case "document":
            return _document(field, _string(field, given))


def usage(field: Field) -> str:
    """How the field is typed, such as `pool=0..10`."""
    values = [choice.value for choice in field.choices]
    match field.kind:
        case "integer":
            return f"{field.key}={field.low}..{field.high}"
        case "flag":
            return f"{field.key}=yes"
        case "one_of":
            return f"{field.key}={'|'.join(values) if len(values) <= 9 else 'NAME'}"
        case "many_of" | "order":
            return f"{field.key}={'A,B' if field.open else ','.join(values)}"
        case "text":
            return f"{field.key}=TEXT"
        case "document":
            return f"{field.key}=FILE"


def flag(key: str, given: object) -> bool:
    word = fold(str(given))
    require(word in _YES + _NO, f"{key} must be yes or no, not {quoted(given)}.")
    return word in _YES


def whole(typed: str, what: str, low: int, high: int) -> int:
    """A word of a headless command, as `one_of` reads too. `what` begins the refusal."""
    fits = re.fullmatch(r"[0-9]{1,9}", typed) and low <= int(typed) <= high
    require(fits, f"{what} must be a whole number from {low} to {high:,}, not {quoted(typed)}.")
    return int(typed)


def one_of(typed: str, what: str, known: list[str]) -> str:
    if name := find(typed, known):
        return name
    raise Refusal(f"{what} must be {listed(known, 'or')}, not {quoted(typed)}.")


def _string(field: Field, given: object) -> str:
    _require(field, isinstance(given, str | int), _NOT_TEXT)
    return str(given)


def _integer(field: Field, given: object) -> int:
    digits = str(given).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits) or not field.low <= int(digits) <= field.high:
        sentence = _NOT_THE_NUMBER if field.low == field.high else _OUT_OF_RANGE
        raise _refusal(field, partial(tr, sentence, low=field.low, high=field.high, given=quoted(given)))
    return int(digits)


def _text(field: Field, given: str, most: int) -> str:
    text = "\n\n".join(filter(None, map(tidy, given.splitlines()))) if field.paragraphs else tidy(given)
    if len(text) > most:
        raise _refusal(field, partial(_too_long, most, len(text)))
    _require(field, text or not field.required, _EMPTY)
    return text


def _too_long(most: int, length: int, field: str) -> str:
    return plural(
        most,
        "{field} may have {count} character, not {length}. Shorten it.",
        "{field} may have {count} characters, not {length}. Shorten it.",
        field=field,
        length=length,
    )


def _document(field: Field, given: str) -> str:
    fits = len(given.encode(errors="replace")) <= limits.DOCUMENT_BYTES
    _require(field, fits, _TOO_BIG, most=limits.DOCUMENT_BYTES // 1024)
    return given


def _choice(field: Field, given: str, barred: Mapping[str, str]) -> str:
    values = [choice.value for choice in field.choices]
    if given in values:
        return given
    if reason := find(given, barred):
        raise Refusal(barred[reason])
    if field.open:
        return _text(field, given, limits.NAME_CHARACTERS)
    if found := find(given, values):
        return found
    advice = f"Choose {listed(values, 'or')}." if values else "There is nothing to choose; leave it out."
    typed = f"{field.key} cannot be {quoted(given)}.{did_you_mean(given, values) or ' ' + advice}"
    said = tr("{given} is not a choice for {field} now.", given=quoted(given), field=quoted(field.label))
    raise Refusal(said, typed)


def _several(field: Field, given: object, barred: Mapping[str, str]) -> tuple[str, ...]:
    if isinstance(given, list | tuple):
        items = [_string(field, item) for item in given]
    else:
        whole = _string(field, given)
        # A name may hold a comma of its own.
        items = [whole] if find(whole, (choice.value for choice in field.choices)) else COMMAS.split(whole)
    chosen: list[str] = []
    known = {choice.value for choice in field.choices}  # A stored game may hold a name that looks blank.
    for item in (item for item in items if tidy(item) or item in known):
        value = _choice(field, item, barred)
        _require(field, not find(value, chosen), _TWICE, name=value)
        chosen.append(value)
    return tuple(chosen)


def _order(field: Field, given: object, barred: Mapping[str, str]) -> tuple[str, ...]:
    order = _several(field, given, barred)
    everything = [choice.value for choice in field.choices]
    _require(field, len(order) == len(everything), _NOT_ALL, all=listed(everything))
    return order


def _require(field: Field, condition: object, sentence: Message, **details: object) -> None:
    if not condition:
        raise _refusal(field, partial(tr, sentence, **details))


def _refusal(field: Field, sentence: Callable[..., str]) -> Refusal:
    """A form knows the field by its label, and a terminal by its key."""
    return Refusal(sentence(field=in_quotes(field.label)), sentence(field=field.key))
