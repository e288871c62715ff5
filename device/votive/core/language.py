"""Whatever a player reads passes through here, and comes out in the table's language.

    tr("{name} fails.", name=who)
    plural(lost, "{count:Words} die is lost.", "{count:Words} dice are lost.")

Each text is a whole sentence or a whole label, written out in the call, where `scripts/catalogs` finds it.
"""

import re
from gettext import NullTranslations
from typing import TypeAlias

from babel import numbers
from msgspec import Struct

ENGLISH = "en"
_FENCE, _FENCE_END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)

_code, _catalog = ENGLISH, NullTranslations()


class Message(Struct, frozen=True):
    """A text to translate later, as a constant's must be, since the language can change in mid-game."""

    text: str
    context: str = ""  # Tells it from the same English with another meaning.

    def __str__(self) -> str:
        return tr(self)


Label: TypeAlias = str | Message  # A plain `str` is shown as it is.

_NUMBERS = (
    Message("no", "number"),
    Message("one", "number"),
    Message("two", "number"),
    Message("three", "number"),
    Message("four", "number"),
    Message("five", "number"),
    Message("six", "number"),
    Message("seven", "number"),
    Message("eight", "number"),
    Message("nine", "number"),
    Message("ten", "number"),
)


def use(code: str, catalog: NullTranslations) -> None:
    """There is one language for the whole process, as there is one table."""
    global _code, _catalog
    _code, _catalog = code, catalog


def current() -> str:
    return _code


def tr(text: str | Message, /, **fields: object) -> str:
    """A whole number's placeholder may ask for it in words: `{scene:words}`, or `:Words` for a capital."""
    english, context = (text, "") if isinstance(text, str) else (text.text, text.context)
    found = _catalog.pgettext(context, english) if context else _catalog.gettext(english)
    return _filled(found, fields, translated=found != english) if fields else found


def plural(count: int, one: str, many: str, /, **fields: object) -> str:
    """`count` picks the form by the language's own rule, and fills `{count}`."""
    found = _catalog.ngettext(one, many, count)
    return _filled(found, {"count": count, **fields}, translated=found not in (one, many))


def isolated(text: str) -> str:
    """Wrapped in Unicode isolates if it runs right to left, so that it cannot reorder the sentence."""
    needed = not text.isascii() and _FENCE not in text and _RIGHT_TO_LEFT.search(text)
    return f"{_FENCE}{text}{_FENCE_END}" if needed else text


def without_fences(text: str) -> str:
    """For programs, which look for a name just as it was typed."""
    return text.replace(_FENCE, "").replace(_FENCE_END, "")


class _Number:
    def __init__(self, value: float, translated: bool) -> None:
        self._value, self._translated = value, translated

    def __format__(self, spec: str) -> str:
        if spec not in ("words", "Words"):
            return re.sub("[.,]", _separator, format(self._value, spec))
        if not 0 <= self._value < len(_NUMBERS):
            return str(self._value)
        number = _NUMBERS[int(self._value)]
        word = tr(number) if self._translated else number.text
        return word.capitalize() if spec == "Words" else word


def _separator(found: re.Match[str]) -> str:
    return numbers.get_decimal_symbol(_code) if found[0] == "." else numbers.get_group_symbol(_code)


def _filled(text: str, fields: dict[str, object], *, translated: bool) -> str:
    for key, value in fields.items():
        if isinstance(value, str) and value.endswith("."):  # As in "4 godz.", which needs no second stop.
            text = text.replace(f"{{{key}}}.", f"{{{key}}}")
    return text.format_map({key: _field(value, translated) for key, value in fields.items()})


def _field(value: object, translated: bool) -> object:
    if isinstance(value, str | Message):
        return isolated(str(value))
    return _Number(value, translated) if isinstance(value, int | float) else value
