"""Spelling the table's own names its way, where the sound bears that out."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from typing import Protocol

WORD = re.compile(r"[^\W\d_]{2,}")
# As a log: a name wins unless the model finds its own spelling about thirty times likelier.
_ALLOWANCE = 3.5
_ALIKE = 0.5  # In spelling.
_MOST_SWAPPED = 4  # Words in a row.
_DECLINING = ("pl", "ru")  # A name's last letter changes with its place in the sentence.


class Judge(Protocol):
    language: str

    def score(self, text: str) -> float: ...

    def openings(self, text: str, words: Sequence[str]) -> Mapping[int, Mapping[str, float]]: ...


def respelled(text: str, names: Sequence[str], judge: Judge, is_common: Callable[[str], bool]) -> str:
    """Only a rare word is changed, and a word in lower case never becomes a name."""
    known = list(dict.fromkeys(WORD.findall(" ".join(names))))
    cases = {word.islower() for word in known}
    strange = [
        match
        for match in WORD.finditer(text)
        if match[0].islower() in cases
        and not is_common(match[0])
        and not _has_a_name(match[0], known, judge.language)
    ]
    if not strange:
        return text
    openings, score = judge.openings(text, known), cache(judge.score)
    for match in reversed(strange):  # From the end, so that the earlier places stay true.
        fitting = [word for word in known if word.islower() == match[0].islower()]
        words = _candidates(match[0], fitting, openings.get(match.start(), {}))
        texts = (text[: match.start()] + word + text[match.end() :] for word in words)
        best = max(texts, key=score, default="")
        if best and score(best) > score(text) - _ALLOWANCE:
            text = best
    return text


def with_names_from(named: str, plain: str, names: Sequence[str], language: str) -> str:
    """`plain`, with each name that `named` has in place of a few of its words.

    A model that expects names is worse at other words, and where it hears badly it recites the names.
    """
    known = WORD.findall(" ".join(names))
    old, new = plain.split(), named.split()
    changes = SequenceMatcher(None, _unpunctuated(old), _unpunctuated(new), autojunk=False).get_opcodes()
    for change, start, end, first, last in reversed(changes):
        are_names = [_has_a_name(word, known, language) for word in new[first:last]]
        is_brief = max(end - start, last - first) <= _MOST_SWAPPED and are_names.count(False) <= 1
        if change == "replace" and is_brief and any(are_names):
            old[start:end] = new[first:last]
    return " ".join(old)


def _unpunctuated(words: Sequence[str]) -> list[str]:
    return [re.sub(r"\W", "", word) for word in words]


def _has_a_name(text: str, known: Sequence[str], language: str) -> bool:
    return any(_is_form_of(written, word, language) for written in WORD.findall(text) for word in known)


def _candidates(written: str, known: Sequence[str], openings: Mapping[str, float]) -> list[str]:
    """Scoring is slow, so it is kept for the nearest in spelling and the two likeliest in first sound.

    The first sound is what finds a Siobhan in "Chivorn".
    """
    likeliest = sorted((openings[word], word) for word in known if word in openings)[-2:]
    return get_close_matches(written, known, 1, _ALIKE) + [word for _, word in likeliest]


def _is_form_of(written: str, name: str, language: str) -> bool:
    """Whether it is the name itself, or the name with an ending that grammar gives it."""
    if language in _DECLINING:
        return written.startswith(name[: max(3, len(name) - 1)])
    return written in (name, f"{name}s")
