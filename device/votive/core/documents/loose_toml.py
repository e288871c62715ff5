"""TOML as people type and save it. Valid TOML always means what the standard says."""

import json
import re
import tomllib
from typing import Any

from votive.core import language, limits
from votive.core.documents import decoding
from votive.core.language import Message, tr
from votive.core.refusal import Refusal, require
from votive.core.words import quoted, sentences

_TOO_DEEP = Message("The file nests lists or tables too deeply. Is it the right file?")
_MOST_BITS = 64  # As in the standard. Python cannot even print a number with thousands of digits.
# A few names among English keys are too little to tell one code page from another, so the language helps.
_CODE_PAGES = {"pl": ("cp1250",), "ru": ("cp1251",)}

# Closing quotes are optional so that a line full of opening ones is scanned only once.
_VERBATIM = "|".join(
    (
        r"\#.*",
        r'"""(?s:\\.|[^\\])*?(?:"{3,5}|\\?\Z)',
        r"'''(?s:.)*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*"?',
        r"'[^'\n]*'?",
    )
)
_ODD_SPACE = r"[^\S \t\n]|[\u200b\ufeff]"
# What people type that is not TOML: curly quotes, spaces in a key, True, and odd blanks.
_SLIP = rf"""(?mx)
      (?:[“”„](?=[^“”„"\n]*[“”"])|"(?=[^“”„"\n]*”[^"\n]{{0,200}}$))(?P<double>[^“”„"\n]*)[“”"]
    | ‘(?P<single>[^‘\n]*?)[’'](?=\s{{0,80}}(?:[=,\]}}\#]|$))
    | (?P<verbatim>{_VERBATIM})
    | (?<=\[)(?P<heading>[^\W\d]+(?:[^\S\n][^\W\d]+)+)(?=\])
    | (?:^|(?<=[{{,]))[^\S\n]*+(?P<key>\w[^=\#"\[\]{{}}\n]{{0,120}})(?==)
    | (?P<flag>\b(?i:true|false)\b)
    | (?P<space>{_ODD_SPACE}|^```\w*$)  # The fence comes along with text pasted from a chat.
    """
_BARE_KEY = re.compile(r"[\w-]+(?:\.[\w-]+)*", re.ASCII)
_ENDLESS_KEY = re.compile(r"(?:\.[^.,=\n]*+){32}")  # tomllib needs quadratic time and memory for these.

# How tomllib's complaints start, and what to do about them.
# Translators: Advice on a line of a character sheet's file. The words true and false stay English.
_FIXES = {
    ("Invalid value",): Message(
        'After = comes a number, true, false, or text in quotes, as in name = "Ann".'
    ),
    ("Expected '='",): Message("Write it as name = value, or start the line with # to make it a comment."),
    ("Expected newline",): Message('Put one setting on a line, and text in quotes, as in name = "Ann".'),
    ("Cannot", "Duplicate"): Message("That name is given twice. Keep one."),
    (
        "Illegal character '\\n'",
        "Found invalid character '\\n'",
        "Unterminated string",
        "Expected \"'",
    ): Message("A closing quote is missing."),
    ("Unescaped", "Invalid hex"): Message("Write each backslash twice, or use / in its place."),
    ("Unclosed array",): Message("A list needs commas between its items and ] at its end."),
    ("Unclosed inline",): Message(
        "A table in braces needs commas between its items, and must close on the same line."
    ),
    ("Expected ']",): Message("A heading is a name in square brackets, alone on its line."),
}
_ANY_FIX = Message("A line holds name = value, a [heading] or a # comment, and no control characters.")


def decode(raw: bytes) -> str:
    """A text file's content, whichever editor saved it."""
    _check_size(raw)
    text = decoding.decode(raw, _CODE_PAGES.get(language.current(), ("cp1252",)))
    if text is None or text.startswith("{\\rtf"):
        raise Refusal(tr("The file is not plain text. Save it as plain text, in UTF-8."))
    return text


def parse(text: str) -> dict[str, Any]:
    _check_size(text.encode(errors="replace"))
    text = decoding.plain_lines(text)
    try:
        return _load(text)
    except tomllib.TOMLDecodeError:
        pass
    try:
        return _load(re.sub(_SLIP, _mend, text))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_explain(str(error), text)) from None


def string(text: str) -> str:
    """`text` written as a TOML string."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _check_size(raw: bytes) -> None:
    too_big = tr(
        "The file is over the limit of {size} KB. Is it the right file?", size=limits.DOCUMENT_BYTES // 1024
    )
    require(len(raw) <= limits.DOCUMENT_BYTES, too_big)


def _load(text: str) -> dict[str, Any]:
    require(not _ENDLESS_KEY.search(re.sub(_VERBATIM, "", text)), tr(_TOO_DEEP))
    try:
        parsed = tomllib.loads(text)
    except RecursionError:
        raise Refusal(tr(_TOO_DEEP)) from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:
        raise Refusal(tr("The file has a number with thousands of digits. Shorten it.")) from None
    _refuse_huge_numbers(parsed)
    return parsed


def _refuse_huge_numbers(parsed: dict[str, Any]) -> None:
    waiting = list(parsed.items())
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += ((key, item) for item in value)
        elif isinstance(value, int) and value.bit_length() > _MOST_BITS:
            raise Refusal(tr("The number for {key} has too many digits. Shorten it.", key=quoted(key)))


def _mend(slip: re.Match[str]) -> str:
    kind = slip.lastgroup or ""
    text = slip[kind]
    match kind:
        case "double" | "single":
            return string(text)
        case "heading" | "key":
            name = " ".join(text.split())
            return name if _BARE_KEY.fullmatch(name) else string(name)
        case "flag":
            return text.lower()
        case "space":
            return " "
        case _:
            return text


def _explain(complaint: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+), column \d+\)$", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    fix = next((fix for start, fix in _FIXES.items() if complaint.startswith(start)), _ANY_FIX)
    return sentences(
        tr("Line {number}, {line}, cannot be read.", number=number, line=quoted(lines[number - 1])), tr(fix)
    )
