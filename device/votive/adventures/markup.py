"""From markdown-it's tree to blocks of text, each as the table may see it and as the GM does."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from votive.adventures.hiding import without_spans
from votive.adventures.names import SECRET_WORD, kind_of
from votive.core.words import tidy

# What editors write that hides nothing, and the plain Markdown for it.
_DIALECTS = (
    (r"[\u200b\u200e\u200f\u2060\ufeff\xad]|\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1f]", ""),  # Invisible characters.
    (r"\A\s*```(?:markdown|md)\n((?s:.*))\n```\s*\Z", r"\1"),  # A chat's answer.
    (r"\A\s*(---|\+\+\+)\n(?=[\w-]+ *[:=])((?s:.*?))(?:\n\1$|\Z)", r"~~~~~~\n\2\n~~~~~~"),  # Front matter.
    (r"(?i)\A\s*(?:title|titel|t[ií]tulo|titre|titolo|tytuł|название) ?: ", "# "),
    (r"(?<=\.\n)\n?\d{1,3}\n|(?<=\n)\d{1,3}\n(?=[a-z])", ""),  # A PDF's page numbers,
    (r"(?<=[^\W\d_])-\n(?=[a-zß-ÿа-яёąćęłńśźż])", ""),  # and its broken words.
    (r"^([ \t]*(?:#+|[-*+>]|\d+\.))[\xa0\u202f]", r"\1 "),  # A no-break space, as a Mac types after "#".
    (r"^(#{2,6}|\A#)(?=[^\W\d])", r"\1 "),  # "##Goal"
    (r"^={3,} ?([^=\n]{1,60}?) ?={3,}$", r"**\1**"),  # "=== Goal ==="
    (r"^([ \t]*)[•·◦▪‣●] ?", r"\1- "),  # Typed bullets.
    (r"</?(?:b|strong)>", "**"),  # HTML's emphasis,
    (r"</?(?:i|em|u)>", ""),
    (r"<[bh]r ?/?>", "\n"),  # and its tags that need no closing.
    (r"<img ([^<>\n]*)>", r"`\1`"),
    (rf"(?i)(\*\*|__)({SECRET_WORD})\1", r"\1\2:\1"),  # Bold words make a label, as in "**Secret** He lives"
    (r"^([-+>\d. ]*)(\*\*|__)([^*_:\n]{1,40}?)\.?\2 (?=[A-ZÀ-ÞА-Я])", r"\1\3: "),  # or "**End.** He dies".
    (r"(?<!\S)>!", r"\\>!"),  # Reddit's spoiler is no quotation.
    (r"^\\(?:page|column)$|^\{\{pageNumber[,\w ]*\}\}$", ""),  # Homebrewery's page breaks,
    (r"^\{\{descriptive\n([^{}]*)^\}\}$", r"\n\1"),  # and its box for reading aloud.
    (r"!\[([^\]\n]{0,200})\]\[image\d+\]|^\[image\d+\]: <?data:image>?$", r"![\1]()"),  # Google's pictures.
    (r"!\[\[[^\]\n]{0,200}\.(?:png|jpe?g|gif|webp|svg)(?:\|\d+)?\]\]", ""),  # Obsidian's pictures,
    (r"^> ?\[!(?:quote|cite|read-?aloud)\] (.+)\n>", r"> (\1)"),  # quotations,
    (r"(?<!=)==(?!=)([^=\n]{1,1000})==(?!=)", r"\1"),  # highlights,
    (r"(?<!!)\[\[([^\[\]|<>\n]{1,200})\\?\|([^\[\]\n]{1,200})\]\]", r"[\2](<\1>)"),  # and links.
    (r"(?<!!)\[\[([^\[\]|<>\n]{0,200}/)?([^\[\]|<>/#\n]{1,200})(#[^\[\]<>\n]{0,200})?\]\]", r"[\2](<\1\3>)"),
)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


class Block(NamedTuple):
    """A heading, a line of a paragraph, or a piece of code. A rule has no words."""

    prose: str = ""
    whole: str = ""
    level: int = 0  # A "#" heading's, from 1.
    depth: int = 0  # It belongs to the nearest block above that is less deep.
    wraps: bool = False  # It is in the same paragraph as the block above.
    bullet: bool = False  # It begins an item of a list.
    bold: bool = False


def blocks(text: str) -> list[Block]:
    text = "\n".join(line.rstrip() for line in text.translate(_LIGATURES).splitlines())
    for pattern, markdown in _DIALECTS:
        text = re.sub(pattern, markdown, text, flags=re.M)
    # HTML stays text, since a span may cross blocks. So do link definitions, which people use as comments.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).disable("reference")
    parser.normalizeLink = str  # type: ignore[method-assign, assignment]
    if not re.search("^#+ ", text, re.M):
        parser.disable("code")  # In plain text, prose may be indented.
    found = [block for node in SyntaxTreeNode(parser.parse(text)).walk() for block in _blocks(node)]
    visible = without_spans("\n".join(block.prose for block in found)).split("\n")
    visible = [re.sub(r"^ ?[.,]$", "", each) for each in visible]  # The stop after a hidden sentence.
    return [block._replace(prose=tidy(prose)) for block, prose in zip(found, visible, strict=False)]


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    if node.type in ("hr", "fence", "code_block"):
        yield Block(whole=tidy(f"{node.info} {node.content}"))
    elif node.type in ("paragraph", "heading") and (parent := node.parent):
        level = int(node.tag[1]) if node.type == "heading" else 0
        inline = node.children[0].to_tokens()[0]
        depth = node.level - (parent.type == "list_item" and parent.children[0] is node)
        lines = groupby(inline.children or [], lambda token: token.type.endswith("break"))
        for place, tokens in enumerate(list(line) for is_break, line in lines if not is_break):
            prose = tidy("".join(each.content for each in tokens if each.type == "text"))
            links = (f" ({to})" for each in tokens for key in ("href", "title") if (to := each.attrGet(key)))
            whole = tidy(re.sub("<!--|-->", " ", "".join([*(each.content for each in tokens), *links])))
            bold = any(f"{mark}{prose}{mark}" in inline.content for mark in ("**", "__"))
            bullet = depth < node.level and not place and not _may_be_a_numbered_heading(parent, prose)
            if prose or whole or level:
                yield Block(prose, whole or prose, level, depth, place > 0, bullet, bold)


def _may_be_a_numbered_heading(item: SyntaxTreeNode, text: str) -> bool:
    has_text_under_it = len(item.children) > 1 or "\n" in item.children[0].children[0].content
    return bool(item.info and (len(item.siblings) == 1 or has_text_under_it or kind_of(text)))


def comment(text: str) -> str:
    """`text` written so that only the GM will read it."""
    return f"<!-- {tidy(text).replace('--', '–').replace('`', '’')} -->" if text.strip() else ""
