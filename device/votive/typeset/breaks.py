"""Where a line may end: at a space, or between letters in a script that is written without spaces."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from votive.typeset.letters import is_plain, letters_of

_NAME = 8  # No more letters than this between two spaces are likely a name, and stay together.
# Chinese, Japanese, Burmese and Khmer. It is slow to compile, so that waits until it is needed.
_UNSPACED = "[\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]"
# Only a dictionary knows the words of Thai and Lao, but these letters always start or end a syllable.
_STARTS_SYLLABLE, _ENDS_SYLLABLE = tuple("เแโใไເແໂໃໄ"), tuple("ะำๆະຳໆ")
_NEVER_FIRST = frozenset(
    ".,:;!?)]”’…、。，．：；！？）」』】》〉・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョๆฯໆ\u2069"
)
_NEVER_LAST = frozenset("([“‘（「『【《〈\u2068")


def first_line(text: str, most: int) -> str:
    """As much as ends well within `most` characters. Failing that, as many whole letters."""
    if most >= len(text):
        return text
    end = max(text.rfind(" ", 0, most + 1), *(at for at in (0, *_unspaced_breaks(text)) if at <= most))
    return text[:end] if end > 0 else whole_letters(text, most)


def whole_letters(text: str, most: int) -> str:
    if is_plain(text):
        return text[:most]
    ends = accumulate(map(len, letters_of(text[: most + 1])), initial=0)
    return text[: max(end for end in ends if end <= most)]


def splits_no_word(text: str, lines: Sequence[str]) -> bool:
    """Whether these lines are all of `text`, and each ends well."""
    for line in lines:
        rest = text[len(line) :]
        if rest[:1] not in ("", " ") and len(line) not in _unspaced_breaks(text):
            return False
        text = rest.lstrip(" ")
    return not text


@lru_cache(maxsize=32)
def _unspaced_breaks(text: str) -> tuple[int, ...]:
    if is_plain(text):
        return ()
    found = []
    for word in re.finditer("[^ ]+", text):
        letters, at = letters_of(word[0]), word.start()
        for before, after in pairwise(letters if len(letters) > _NAME else ()):
            at += len(before)
            if _may_part(before, after):
                found.append(at)
    return tuple(found)


def _may_part(before: str, after: str) -> bool:
    if before in _NEVER_LAST or after in _NEVER_FIRST:
        return False
    return (
        before.endswith(_ENDS_SYLLABLE)
        or after in _STARTS_SYLLABLE
        or bool(re.search(_UNSPACED, before + after))
    )
