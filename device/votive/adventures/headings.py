"""Telling a heading from text, however loosely it was typed."""

import re
from typing import Literal, NamedTuple, TypeAlias

from votive.adventures.text import plain
from votive.core.words import fold

Kind: TypeAlias = Literal["title", "opening", "goal", "warnings", "places", "characters", "foes", "gm", ""]
Style: TypeAlias = Literal["marked", "bold", "capitals", "colon", "bare", "inline"]

LONGEST = 100
BULLET = re.compile(r"\s*(?:[-*+–—]\s+|[•·◦▪‣●]\s*|\d{1,3}[.)]\s+)")
RULE = re.compile(r"\s*([-=_*~—–#]\s*){3,}")

_GM = r"(?:gm|dm|g m|d m|game ?master|dungeon ?master)s?"
_ANY_GM = rf"(?:{_GM}|(?:mc|narrator|keeper|referee|storyteller|judge)s?)"
_PRIVATE = r"(?:notes?|only|eyes only|secrets?|section|info|information|background)"
_NAMES: dict[Kind, str] = {
    "title": r"title|adventure(?: title)?",
    "opening": r"opening(?: text| scene)?|intro(?:duction)?|prologue|premise|read (?:aloud|out)",
    "goal": r"(?:your |our )?(?:goal|objective|mission|aim)s?",
    "warnings": r"(?:content |trigger )?warnings?|content notes?|[ct]ws?",
    "places": r"places?|locations?|areas(?: of note)?",
    "characters": r"(?:(?:ready ?made|pre ?made|pre ?generated|player) )?characters|pre ?gens|pcs|cast",
    "foes": r"foes?|enem(?:y|ies)|monsters?|adversar(?:y|ies)|antagonists?|villains?|threats",
    "gm": (
        rf"{_GM}|{_ANY_GM} ?{_PRIVATE}(?: \w+){{0,6}}"
        rf"|(?:(?:{_PRIVATE} )?for|notes? to) (?:the )?{_ANY_GM}(?: \w+){{0,3}}"
        r"|(?:(?:my|private|secret|hidden) )?notes|secrets?|spoilers?|private|behind the (?:screen|scenes)"
        r"|(?:do not|dont) read(?: \w+){0,3}|not for (?:the )?players"
    ),
}
_PATTERNS = {kind: re.compile(f"(?:the )?(?:{names})") for kind, names in _NAMES.items()}
_NAMES_THE_GM = re.compile(rf"\b{_GM}\b")
_HINTS_AT_SECRETS = re.compile(
    rf"\b(?:{_GM}|secrets?|spoilers?|(?:do not|dont) read|{_ANY_GM} {_PRIVATE}|for (?:the )?{_ANY_GM}$)\b"
)
_NOTE_WITHIN = re.compile(
    r"(?<=[\s(\[])[*_(\[]{0,3}(?:[GD]M(?:['’]?s)?(?: notes?| only)?|note (?:to|for) the [GD]M)[*_]{0,2}:",
    re.I,
)
_RUN_ON = re.compile(
    r"([GD]M(?:['’]?s)? notes?|notes? (?:to|for) the [GD]M)[.,;!]? +(\w+\W+\w+\W+\w.*)", re.I
)
_HASHES = re.compile(r"\s*(#{1,6})(?:\s+|(?=[^\W\d]))(.*)")
_LABELLED = re.compile(r"(.{1,60}?)(?:[:：]|\s[-–—=]+\s|[–—])(?:[*_]+(?=\s|$))?(.*)")
_BOLD_LEAD = re.compile(r"(?:\*\*|__|\[)(.{1,60}?)(?:\*\*|__|\](?!\())(.*)")


class Heading(NamedTuple):
    kind: Kind  # Empty for a section of the writer's own.
    title: str
    style: Style
    level: int = 0  # A marked one's, from 1.
    rest: str = ""  # What follows it on its line.
    nested: bool = False  # It is indented, quoted or in a list.


def apart(line: str) -> list[str]:
    """A note to the GM that begins in the middle of a line gets a line of its own."""
    note = _NOTE_WITHIN.search(line)
    if note and re.search(r"[^\W\d]", line[: note.start()]) and not _HASHES.match(line):
        found = heading(line, "", after_gap=True)
        if not (found and found.kind == "gm"):
            return [line[: note.start()].rstrip(" (["), line[note.start() :]]
    return [line]


def heading(line: str, below: str, *, after_gap: bool) -> Heading | None:
    """What the line would be as a heading. One of no known kind may yet be text: the reader decides."""
    unquoted = line.lstrip("> \t")
    if hashes := _HASHES.fullmatch(unquoted):
        return _marked(hashes[2].rstrip("# "), len(hashes[1]))
    bullet = BULLET.match(unquoted)
    words = unquoted[bullet.end() :] if bullet else unquoted
    underlined = re.fullmatch(r"\s*(={3,}|-{3,})", below) and _is_a_name(words[: LONGEST + 1], 12)
    if underlined and after_gap and not (bullet or _labelled(words)):
        return _marked(words, 1 if "=" in below else 2)
    found = _labelled(words) or _alone(words, after_gap)
    if found is None:
        return None
    listed = bool(bullet) and not unquoted[0].isdigit()
    if (listed or not (after_gap or words[:1] != words[:1].lower() or found.style != "bare")) and not (
        found.kind == "gm" and (found.rest or _NAMES_THE_GM.search(_bare(found.title)))
    ):
        return None  # An item of a list, or the end of a wrapped sentence.
    if bullet and not found.kind:
        return None
    return found._replace(nested=listed or unquoted != line)


def _marked(words: str, level: int) -> Heading:
    labelled, title = _labelled(words), plain(words).rstrip(": ")
    if labelled and (labelled.kind == "gm" or not _HINTS_AT_SECRETS.search(_bare(title))):
        return labelled._replace(style="marked", level=level)
    return Heading(_kind(title, surely=True), title, "marked", level)


def _labelled(words: str) -> Heading | None:
    """As in "Goal: reach the island"."""
    for pattern in (_BOLD_LEAD, _LABELLED):
        if (match := pattern.fullmatch(words)) and re.search(r"\w", match[2]):
            label = plain(match[1]).strip("*_:.([ ")
            kind = _kind(label, surely=False)
            if kind and not (pattern is _BOLD_LEAD and kind != "gm" and match[2].strip()[0].islower()):
                return Heading(kind, label, "inline", rest=match[2].lstrip(":–— ").removeprefix("- "))
    if run_on := _RUN_ON.fullmatch(words):
        return Heading("gm", run_on[1], "inline", rest=run_on[2])
    return None


def _alone(words: str, after_gap: bool) -> Heading | None:
    if len(words) > LONGEST:
        return None
    title = plain(words).strip("*_=~-—[]: ")
    style: Style = "bare"
    if re.fullmatch(r"(\*\*|__|==|\[).*(\*\*|__|==|\]):?", words):
        style = "bold"
    elif words.endswith(":"):
        style = "colon"
    elif title.isupper():
        style = "capitals"
    kind = _kind(title, surely=style != "bare" and _is_a_name(title, 8))
    if kind == "gm" or (kind and not title.endswith((".", ","))):
        return Heading(kind, title, style)
    named = after_gap and _is_a_name(title, 6 if style == "bold" else 4) and not title[0].islower()
    return Heading("", title, style) if named else None


def _kind(title: str, *, surely: bool) -> Kind:
    """`surely` says that it is a heading, so that a mere hint of secrecy is enough."""
    words = _bare(title)
    if _PATTERNS["gm"].fullmatch(words) or (surely and _HINTS_AT_SECRETS.search(words)):
        return "gm"
    if _NAMES_THE_GM.search(words) and _is_a_name(title, 4):
        return "gm"
    words = _bare(re.sub(r"\(.*\)", "", title))
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(words)), "")


def _bare(title: str) -> str:
    """Without case, punctuation or numbering."""
    return " ".join(re.findall(r"[^\W\d_]+", fold(title).replace("'", "")))


def _is_a_name(title: str, most_words: int) -> bool:
    short = 0 < len(title.split()) <= most_words and len(title) <= LONGEST
    return short and not re.search(r"[.,;!?…\"”]$|[:|]\s*\S", title) and any(map(str.isalpha, title))
