"""From a take to its words."""

import textwrap
from collections.abc import Sequence

from votive.core import limits
from votive.speech import audio, spelling
from votive.speech.whisper import Hearing, Whisper

_SURE = 0.9  # Of a language other than the table's.


def written(whisper: Whisper, take: bytes, language: str, names: Sequence[str]) -> str:
    """One line, which is empty if nobody spoke. `language` is as the setting has it, such as pt_BR."""
    texts = []
    for piece in audio.pieces(audio.read(take)):
        hearing = Hearing(whisper, piece, language.partition("_")[0])
        text = _as_spoken(hearing)
        if names:
            hearing.expect(names)
            named = spelling.respelled(hearing.text(), names, hearing, whisper.is_common)
            text = spelling.with_names_from(named, text, names, hearing.language)
        texts.append(text)
    line = "".join(each if each.isprintable() else " " for each in " ".join(texts).replace("\ufffd", ""))
    return textwrap.shorten(line, limits.TEXT_CHARACTERS, placeholder="…")


def _as_spoken(hearing: Hearing) -> str:
    """Told the wrong language, the model translates. But an accent can pass for a language, so try both."""
    expected, text = hearing.language, hearing.text()
    detected, chance = hearing.likeliest_language()
    if detected != expected and chance >= _SURE:
        confidence = hearing.confidence(text)
        hearing.language = detected
        if hearing.confidence(other := hearing.text()) > confidence:
            return other
        hearing.language = expected
    return text
