"""A line as stretches that are each set in one font and one direction, from left to right."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from votive.typeset import direction, font_files
from votive.typeset.letters import is_plain, letters_of

# For a letter, the path of the screen's or the OLED's own font, if it has one with that letter.
OwnFont: TypeAlias = Callable[[str], str | None]

GAP = "◊"  # Stands for a letter that no font has.
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\xad\u2028\u2029\ud800-\udfff]")


class Run(Struct, frozen=True):
    text: str  # In the order of reading, which is what a shaper needs.
    font: str  # Its file's path.
    is_own: bool = True  # Otherwise the font is one of the system's.
    right_to_left: bool = False

    @property
    def is_emoji(self) -> bool:
        return not self.is_own and font_files.read(self.font).is_emoji


def runs_of(text: str, own_font: OwnFont) -> list[Run]:
    """Isolates and other control characters are left out."""
    text = _CONTROLS.sub("", text)
    if is_plain(text) and len(fonts := set(map(own_font, set(text)))) == 1 and (font := fonts.pop()):
        return [Run(text, font)]
    letters = [
        _run_of(letter, from_right, own_font)
        for letter, from_right in direction.from_left(letters_of(text))
        if unicodedata.category(letter[0]) != "Cf"
    ]
    for at in range(1, len(letters) - 1):  # A space joins the words round it, so that they share a baseline.
        before, after = letters[at - 1], letters[at + 1]
        if letters[at].text == " " and _style(before) == _style(after) and not before.is_emoji:
            letters[at] = replace(before, text=" ")
    runs = []
    for style, same in groupby(letters, key=_style):
        texts = [run.text for run in same]
        runs.append(replace(style, text="".join(reversed(texts) if style.right_to_left else texts)))
    return runs


def _style(run: Run) -> Run:
    return replace(run, text="")


def _run_of(letter: str, from_right: bool, own_font: OwnFont) -> Run:
    bare = "".join(each for each in letter if unicodedata.category(each) != "Cf")
    if font := own_font(bare):
        return Run(direction.mirrored(bare) if from_right else bare, font)
    if font := font_files.font_for(letter):
        return Run(letter, font, is_own=False, right_to_left=from_right)
    return next(Run(each, font) for each in (bare[0], GAP) if (font := own_font(each)))
