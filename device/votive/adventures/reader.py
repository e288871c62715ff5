"""Reading an adventure's text into sections. A section is the GM's unless it is known to be public."""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from votive.adventures import markup, soundtrack
from votive.adventures.hiding import before_secrets
from votive.adventures.markup import Block
from votive.adventures.names import PUBLIC, SECRET_WORD, Kind, kind_of
from votive.adventures.outline import ENTRY, LISTS, Outline, Passage, Section
from votive.core.language import tr
from votive.core.refusal import require
from votive.core.words import fold, tidy

LONGEST_TITLE = 100
_SECRET = re.compile(SECRET_WORD, re.I)
_FRONT_TITLE = re.compile(r"""(?i)\W{0,9}[-+]{3}\n(?:(?!---).*\n)*?title *[:=] *["']?(.+?)["']? *[#\n]""")
_LABELLED = re.compile(r"([^:.!?,]{1,60}?) ?(?:[:：]|\s[-–—]\s) ?(.+)")
# Russian writes "is" as a dash. After these words that is certain, and after any other it may be a label.
_RUSSIAN_IS = re.compile(r"[^:.!?,]{1,60}? [-–—] [а-яё]")
_RUSSIAN_YOU_ARE = re.compile(
    r"(?i)(?:(?:все )?(?:вы|мы)(?: все)?|ты|(?:вс[её] )?это|каждый из вас) [-–—] [^:]+"
)
_SENTENCE_END = re.compile(r"[.,;!?…。！？][\"'”’“»)」』]*$")
_COMMA = re.compile(r"[,;](?![^(]{0,80}\))")  # Outside brackets.
_QUOTES = tuple("\"'“„«‘")


class Heading(NamedTuple):
    name: str
    style: str  # How it is typed: "#", "bold", "colon", "capitals", "bare", or "label" with text after it.
    blocks: list[Block]  # Those under it.
    level: int = 0
    interrupts: Kind = ""  # For what may only be a sentence: the section in which it stands.


def read(text: str, file_title: str) -> Outline:
    blocks = markup.blocks(text)
    empty = tr("The file is empty. An adventure needs a title and an opening.")
    require(any(block.whole for block in blocks), empty)
    declared = tidy(found[1]) if (found := _FRONT_TITLE.match(text.replace("\r", "\n"))) else ""
    title = _take_title(blocks, declared) or declared
    lead, *rest = _sections(_headings(blocks))
    is_above_the_title = not title and any(each.level == 1 and not kind_of(each.prose) for each in blocks)
    if is_above_the_title or any(each.public and each.movable and each.kind == "opening" for each in rest):
        lead = replace(lead, kind="", public=False)
    elif rest and not lead.movable and not rest[0].kind:
        rest[0] = replace(rest[0], kind="opening")  # So that the GM can make it the opening.
    sections = tuple(each for each in (lead, *rest) if each.passages or each.heading)
    return Outline((title or file_title)[:LONGEST_TITLE], sections, *soundtrack.read(blocks))


def _take_title(blocks: list[Block], declared: str) -> str:
    """The first prose is the title if it is a main heading or short, and names no section or secret."""
    first = next((each for each in blocks if each.prose), Block())
    title = first.prose.rstrip(":")
    fits = first.level == 1 or (_is_short(title, 12) and not first.level and not first.bullet)
    is_secret = _SECRET.fullmatch(re.sub("(?i)^(the|adventure) ", "", title)) or not before_secrets(title)
    is_other = kind_of(_LABELLED.sub(r"\1", title)) or fold(declared or title) != fold(title)
    if not fits or is_secret or is_other or len(title) > LONGEST_TITLE:
        return ""
    place = blocks.index(first)
    blocks[place : place + 1] = [Block(whole=first.whole)] if first.whole != first.prose else []
    return title


def _headings(blocks: list[Block]) -> list[Heading]:
    """Whatever may be a heading is taken for one, since the text under it may be secret."""
    found = [Heading("Opening", "", [])]
    for above, block, below in zip([Block(), *blocks], blocks, [*blocks[1:], Block(level=1)], strict=False):
        current, text = found[-1], block.prose
        unnamed = Heading("", "#" if block.level else "label", [block], block.level)
        mid_sentence = block.wraps and not above.prose.endswith((".", "!", "?"))
        if not block.level and (block.bullet or (mid_sentence and text[:1].islower())):
            current.blocks.append(block)
        elif not block.level and (label := _label(block, current)):
            goes_on_with_a_note = block.wraps and before_secrets(above.prose) != above.prose
            found.append(unnamed if goes_on_with_a_note else label)
        elif block.level or _is_a_headline(block, below, current):
            named = Heading(text.rstrip(": "), _style(block), [], block.level)
            found.append(named if text == block.whole and not (block.level and block.depth) else unnamed)
        elif _turns_to_the_gm(block, below, current, mid_sentence):
            found.append(unnamed)
        else:
            current.blocks.append(block)
    return found


def _label(block: Block, current: Heading) -> Heading | None:
    """`Label: text` is a heading, unless it gives a place, a character or someone's speech."""
    if not (found := _LABELLED.fullmatch(block.prose)):
        return None
    if _RUSSIAN_YOU_ARE.fullmatch(block.prose) and not _SECRET.search(block.prose):
        return None
    (name, text), within = found.groups(), kind_of(current.name)
    is_entry = (
        within in LISTS and current.style != "label" and not any(each.bullet for each in current.blocks)
    )
    is_speech = text.startswith(_QUOTES) and not _SECRET.search(name)
    if kind := kind_of(name):
        is_a_heading = (within, kind) != ("characters", "goal") or current.style == "label"
    else:
        is_a_heading = within in PUBLIC and len(name.split()) <= 4 and not (is_entry or is_speech)
        if is_a_heading and _RUSSIAN_IS.match(block.prose):
            return Heading("", "label", [block], interrupts=within)
    first = Block(text, block.whole.removeprefix(block.prose.removesuffix(text)))
    heading = Heading("", "label", [block]) if _SECRET.match(text) else Heading(name, "label", [first])
    return heading if is_a_heading else None


def _is_a_headline(block: Block, below: Block, current: Heading) -> bool:
    """True for a known section's name, and for a short non-sentence that is not this section's content."""
    text, style, within = block.prose, _style(block), kind_of(current.name)
    if kind_of(text) and not text.endswith((".", ",")):
        return True
    wraps = below.wraps and below.prose[:1].islower() and len(text.split()) > 4
    is_all_there_is = not current.blocks and (below.level or kind_of(below.prose.partition(":")[0]))
    is_a_warning = within == "warnings" and not below.bullet and not _SENTENCE_END.search(below.prose)
    is_content = is_all_there_is or is_a_warning or (within in LISTS and ENTRY.match(text))
    leads_in = below.prose.startswith(_QUOTES) or (below.bullet and not current.blocks)
    belongs = {"bare": is_content, "colon": leads_in}.get(style)
    stops = "?!." if style != "bare" else "?" if _SECRET.search(text) else ""
    return _is_short(text.rstrip(stops), 8) and not wraps and bool(_SECRET.search(text) or not belongs)


def _turns_to_the_gm(block: Block, below: Block, current: Heading, mid_sentence: bool) -> bool:
    """Whether private text starts here: a horizontal rule, a tag such as "[!note]", or a GM's note."""
    text, whole = block.prose, block.whole
    if not whole:
        return kind_of(current.name) in PUBLIC and bool(current.blocks) and not kind_of(below.prose)
    is_a_tag = whole[0] in "[{" or (not text and _is_short(whole, 4) and _SECRET.search(whole))
    is_a_note = not (before_secrets(text) or mid_sentence) or (text.endswith(":") and _SECRET.search(text))
    return bool(is_a_tag or (text and is_a_note and kind_of(current.name) in PUBLIC))


def _style(block: Block) -> str:
    plain = "colon" if block.prose.endswith(":") else "capitals" if block.prose.isupper() else "bare"
    return "#" if block.level else "bold" if block.bold else plain


def _is_short(text: str, most_words: int) -> bool:
    return len(text.split()) <= most_words and any(map(str.isalpha, text)) and not _SENTENCE_END.search(text)


def _sections(headings: list[Heading]) -> Iterator[Section]:
    """After a GM's heading with no "#", all is private until "##", or a new public one in that style."""
    parents: dict[int, Section] = {}  # The "#" headings above, by level.
    gm_styles: set[str] = set()
    shown: set[Kind] = set()
    for name, style, blocks, level, interrupts in headings:
        kind = kind_of(name)
        parents = {above: each for above, each in parents.items() if above < (level or inf)}
        if level in (1, 2) or (kind in PUBLIC and kind not in shown and gm_styles == {style} - {"label"}):
            gm_styles.clear()
        in_public = all(each.public for each in parents.values())
        public = kind in PUBLIC and in_public and not gm_styles
        place = kind or interrupts or (parents[max(parents)].kind if parents else "")
        section = Section(place, "" if kind else name, tuple(_passages(blocks, place)), public)
        if level:
            parents[level] = section
        elif in_public and not public:
            gm_styles.add(style)
        shown |= {kind} if public and style else set()
        yield section


def _passages(blocks: list[Block], kind: Kind) -> Iterator[Passage]:
    paragraphs: list[Block] = []
    for block in blocks:
        is_listed = kind == "warnings" or (kind in LISTS and ENTRY.match(block.prose))
        if paragraphs and block.wraps and (block.prose[:1].islower() or not is_listed):
            start = paragraphs.pop()
            block = start._replace(prose=f"{start.prose} {block.prose}", whole=f"{start.whole} {block.whole}")
        paragraphs.append(block)
    secret_depth = inf  # What is listed under a secret is secret too.
    for each in paragraphs:
        prose = "" if each.depth > secret_depth else before_secrets(tidy(each.prose), each.whole)
        if each.depth <= secret_depth:
            secret_depth = inf if prose == tidy(each.prose) and (prose or not each.bullet) else each.depth
        if kind == "warnings" and prose == each.whole and not each.bullet:
            parts = (part.strip(" .").removeprefix("and ") for part in _COMMA.split(prose))
            yield from (Passage(warning, warning) for warning in parts if warning)
        elif each.whole:
            yield Passage(prose, each.whole)
