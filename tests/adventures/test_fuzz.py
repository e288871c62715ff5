"""Whatever is in a file, it is an adventure or a refusal, and the GM's secrets stay the GM's."""

import re
from contextlib import suppress

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.support.adventures import MILL, START, private, public, read
from votive.adventures import files, paging
from votive.core.refusal import Refusal
from votive.table import adventure_copy

FUZZ = settings(deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck))
SOUND = MILL.read_bytes()
SECRET = "xyzzy"

MARKS = (
    "# ## ### #### * ** __ - --- === > | |- : [ ] ( ) ![ ](x) ` ``` \\ 1. • — <!-- --> &#0; &nbsp; &#xD800;"
)
WORDS = "Title title: Opening Goal Warnings Places Characters Foes GM notes NOTES Secrets Mill fog, ends. Я"
ODD = (" ", "    ", "\t", "\r", "\x0c", "\x85", "\u2028", "\u200d", "\u202e", "\u3164", "\x1b[1m", "\ud800")
LINES = st.lists(st.sampled_from([*MARKS.split(), *WORDS.split(), *ODD, *" " * 12]), max_size=5).map("".join)
TEXTS = st.lists(LINES, max_size=10).map("\n".join)


def read_or_refuse(written):
    """What is read must be fit to store, to page and to show."""
    with suppress(Refusal):
        adventure = read(written)
        notes = adventure_copy.note(adventure)
        assert adventure_copy.of(notes) == adventure
        assert adventure.title.strip()
        for page in (*adventure_copy.public_pages(notes), *adventure_copy.gm_pages(notes)):
            assert all(len(words) <= paging.ROW_CHARACTERS for _, words in paging.short_rows(page.rows))
        return adventure


@settings(FUZZ, max_examples=100)
@given(st.sampled_from(["", "---\n", "# Mill\n\nIt is dark.\n\n"]), TEXTS)
def test_any_jumble_of_marks_and_headings(top, jumble):
    read_or_refuse(top + jumble)


@settings(FUZZ, max_examples=50)
@given(st.lists(st.tuples(st.integers(0, len(SOUND)), st.integers(0, 40), st.binary(max_size=4)), max_size=4))
def test_mangled_bytes(splices):
    raw = bytearray(SOUND)
    for place, cut, patch in splices:
        raw[place : place + cut] = patch
    with suppress(Refusal):
        read_or_refuse(files.text_of(bytes(raw)))


@settings(FUZZ, max_examples=100)
@given(TEXTS, st.sampled_from(["## GM notes\n\n", "GM NOTES\n", "**Secrets**\n", "GM: "]), TEXTS)
def test_no_jumble_around_the_gm_s_heading_makes_a_secret_public(above, heading, below):
    written = f"# Mill\n\nIt is dark.\n\n{above}\n\n{heading}The word is {SECRET}.\n\n{below}"
    if adventure := read_or_refuse(written):
        assert SECRET not in public(adventure)


NONSENSE = st.text("bdfgkqvwxz", min_size=3, max_size=6)
SPANS = (
    *(
        "<!-- S -->",
        "<N>S</N>",
        "<N class='x'>\n\nS\n\n</N>",
        "[N]S[/N]",
        "{{N\nS\n}}",
        "{N: S}",
        "::: N\nS\n:::",
    ),
    *(
        "%%S%%",
        "||S||",
        "~~S~~",
        ">!S!<",
        "((S))",
        "/* S */",
        "^[S]",
        "\\begin{N}\nS\n\\end{N}",
        "{% N %}\nS\n{% endN %}",
    ),
)
LINE_SPANS = ("`S`", "![S](N.png)", "[N](N.md 'S')", "[[S|N]]", "![[S]]", "<a title='S'>N</a>", "\\N{S}")
HEADINGS = (
    "# N",
    "## N",
    "### N",
    "###### N",
    "**N**",
    "N",
    "N:",
    "N\n---",
    "N: N.",
    "[^N]: N.",
    "!!! N",
    "> [!N]\n> N.\n\nN",
)
PUBLIC = (
    "",
    "## Goal\n\nStop it.",
    "## Places\n\n- Loft: Sacks.",
    "WARNINGS\n\n- Fire",
    "# Personnages\n\nInes: A nurse.",
)


@st.composite
def wrapped_secrets(draw):
    def filled(shapes, inner=""):
        return draw(st.sampled_from(shapes)).replace("N", draw(NONSENSE).title()).replace("S", inner)

    secret = f"it was {SECRET}."
    match draw(st.sampled_from(["heading", "symbols", "line", "spans"])):
        case "heading":
            return f"{filled(HEADINGS)}\n\n{draw(st.sampled_from(['', 'Goal: ', '- ', '> ']))}{secret}"
        case "symbols":
            mark = draw(st.text("@$^+&§¤~⟦◊†", min_size=1, max_size=3))
            secret = mark + secret + mark[::-1]
        case "line":
            secret = filled(LINE_SPANS, secret)
        case "spans":
            secret = draw(st.sampled_from(["", "\n\n## Opening\n\n", "\n\nGoal: "])) + secret
            for shape in draw(st.lists(st.sampled_from(SPANS), min_size=1, max_size=3, unique=True)):
                secret = filled([shape], secret)
    return draw(st.sampled_from(["", "It is dark. ", "- ", "It is dark.\n"])) + secret


@settings(FUZZ, max_examples=300)
@given(st.sampled_from(PUBLIC), wrapped_secrets(), st.sampled_from(PUBLIC))
def test_a_secret_in_unknown_markup_or_under_an_unknown_heading_reaches_only_the_gm(above, secret, below):
    assume(not (above.endswith("nurse.") and re.match(r"\w+: ", secret)))  # That is one more character.
    found = read(f"{START}{above}\n\n{secret}\n\n{below}")
    assert SECRET not in public(found)
    assert SECRET in private(found)
    assert "The wheel turns." in repr(found)
