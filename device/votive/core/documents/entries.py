"""Reading an adventure's characters and foes, each a line like: Ghoul: Rating 4, 2 hit points."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from votive.core import language, limits
from votive.core.language import Message, tr
from votive.core.words import fold, sentences

Rows: TypeAlias = tuple[tuple[str, str], ...]  # A label and its text; either may be empty.

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![^()]{0,99}\))|\n")
_COMMA = re.compile(r"\s*[,;](?![^()]{0,99}\))\s*(?:and )?")  # Outside brackets.
_NUMBER_LAST = re.compile(r"(?P<term>\D+?):? \+?(?P<number>[0-9]{1,6})(?: each)?")
_NUMBER_FIRST = re.compile(r"\+?(?P<number>[0-9]{1,6}) (?P<term>\D+?)(?: each)?")
_SPELLINGS = {"armour": "armor", "equipment": "gear", "item": "gear", "hit point": "hp", "health": "hp"}
_LABELS = {
    "abilities": Message("Abilities"),
    "skills": Message("Skills"),
    "tags": Message("Tags"),
    "gear": Message("Gear"),
}
MOST_IN_A_LIST = 12


class Terms(Struct, frozen=True, eq=False):
    """What a game can read in an entry: terms in lower-case English, or their translated labels."""

    numbers: Mapping[str, tuple[int, int]] = {}  # As in "rating 4" or "4 dice", each with its range.
    lists: Collection[str] = ()  # As in "Tags: knots, boats."
    words: Mapping[str, Collection[str]] = {}  # One of each kind may stand alone, as in "Heroic."
    labels: Mapping[str, Message] = {}  # By term.


class Entry(Struct, frozen=True):
    name: str
    prose: str  # All that was not read.
    numbers: dict[str, int]
    lists: dict[str, tuple[str, ...]]
    words: dict[str, str]

    @property
    def facts(self) -> list[str]:
        """All that was read."""
        numbers = (f"{term} {number}" for term, number in self.numbers.items())
        lists = (f"{term}: {', '.join(items)}" for term, items in self.lists.items())
        return [*filter(None, [", ".join((*self.words.values(), *numbers))]), *lists]


def read_all(rows: Rows, terms: Terms) -> dict[str, Entry]:
    """By name. A row that has no name goes on with the entry above."""
    return _read_all(rows, terms, language.current())


def names(rows: Rows, terms: Terms) -> set[str]:
    """The labels that begin an entry: not a term, and not one that is used twice."""
    uses = Counter(label for label, _ in rows if label)
    known = (*terms.numbers, *terms.lists, *terms.words, "stats", *_LABELS)
    return {label for label, count in uses.items() if count == 1 and not _term(label, known, terms)}


@lru_cache(maxsize=8)  # Every phone asks after every move.
def _read_all(rows: Rows, terms: Terms, language_code: str) -> dict[str, Entry]:
    texts: dict[str, str] = {}
    name, beginnings = "", names(rows, terms)
    for label, text in rows:
        if label in beginnings:
            name = label[: limits.NAME_CHARACTERS].strip()
            texts[name] = text
        elif name:
            texts[name] += f"\n{label}: {text}" if label else f"\n{text}"
    return {name: read(name, text, terms) for name, text in texts.items() if text.strip()}


def read(name: str, text: str, terms: Terms) -> Entry:
    entry, prose = Entry(name, "", {}, {}, {}), []
    for sentence in filter(None, _SENTENCE_END.split(text)):
        label, _, listed = sentence.rstrip(".").partition(": ")
        if (term := _term(label, terms.lists, terms)) and _take_list(entry, term, listed):
            continue
        clauses = _COMMA.split(sentence.rstrip("."))
        left = [each for each in clauses if not _take(entry, each, terms)]
        if left:
            prose.append(sentence if left == clauses else _capitalized(", ".join(left)) + ".")
    return Entry(name, sentences(*prose), entry.numbers, entry.lists, entry.words)


def item(text: str, terms: Terms) -> Entry:
    """One of a list, with any details in brackets, as in "a flare gun (3 uses)"."""
    name, _, details = text.partition(" (")
    return read(_capitalized(re.sub("(?i)^an? ", "", name)), details.removesuffix(")"), terms)


def scored(text: str) -> tuple[str, int]:
    """One of a list, as in "Contacts 3". With no number it scores 1."""
    found = _NUMBER_LAST.fullmatch(text)
    return (_capitalized(found["term"]), int(found["number"])) if found else (_capitalized(text), 1)


def _take_list(entry: Entry, term: str, listed: str) -> bool:
    items = (*entry.lists.get(term, ()), *filter(None, _COMMA.split(listed)))
    named = [item(each, Terms()).name for each in items]
    fits = 0 < len(items) <= MOST_IN_A_LIST and all(0 < len(name) <= limits.NAME_CHARACTERS for name in named)
    if fits := fits and len({*map(fold, named)}) == len(named):
        entry.lists[term] = items
    return fits


def _take(entry: Entry, clause: str, terms: Terms) -> bool:
    """A label before it, as in "Skills: melee 3", makes no difference."""
    for text in (clause, clause.partition(": ")[2]):
        found = _NUMBER_LAST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text)
        if found and (term := _term(found["term"], terms.numbers, terms)) and term not in entry.numbers:
            low, high = terms.numbers[term]
            if low <= int(found["number"]) <= high:
                entry.numbers[term] = int(found["number"])
                return True
        for kind, words in terms.words.items():
            if kind not in entry.words and (word := _term(text, words, terms)):
                entry.words[kind] = word
                return True
    return False


def _term(typed: str, known: Collection[str], terms: Terms) -> str | None:
    """Case, and the singular for the plural, make no difference."""
    stem = fold(typed).removesuffix("s")
    stem = _SPELLINGS.get(stem, stem)
    spelled = (*_by_label(terms, language.current()).get(fold(typed), ()), stem, stem + "s")
    return next((term for term in spelled if term in known), None)


@lru_cache(maxsize=16)
def _by_label(terms: Terms, language_code: str) -> dict[str, list[str]]:
    """A language may have one word for two terms."""
    found: dict[str, list[str]] = {}
    for term, label in {**_LABELS, **terms.labels}.items():
        found.setdefault(fold(tr(label)), []).append(term)
    return found


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
