"""Whatever is in a Word file or a PDF, it is an adventure or a refusal, and what it hid stays the GM's."""

import io
import zipfile

import docx
import pytest
from docx.shared import RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.adventures.test_fuzz import FUZZ, MARKS, SECRET, WORDS, read_or_refuse
from tests.support.adventures import CASES, pdf, private, public, saved
from votive.adventures import files

pytestmark = pytest.mark.long

PIECES = [*MARKS.split(), *WORDS.split(), "<", "<b>", "$", "~~~", " ", "    ", "\t", "\n", "\n\n"]
JUMBLE = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
SECRETS = st.tuples(JUMBLE, JUMBLE).map(f" {SECRET} ".join)
SPLICES = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4)), min_size=1, max_size=4
)
STYLES = st.sampled_from(["Normal", "Heading 1", "Heading 2", "Title", "List Bullet", "Quote"])
OPENING = "The wheel has turned all week, by itself, though the race is dry and nobody is there to tend it."


def converted(raw):
    """In this process, since a child for each file would take minutes."""
    text, fault = files.convert(raw, "en")
    return None if fault else read_or_refuse(text)


def check_that_it_is_the_gm_s(raw):
    if adventure := converted(raw):
        assert SECRET not in public(adventure)
        assert SECRET in private(adventure)


def spliced(whole, splices):
    raw = bytearray(whole)
    for fraction, cut, patch in splices:
        place = int(fraction * len(raw))
        raw[place : place + cut] = patch
    return bytes(raw)


@settings(FUZZ, max_examples=300)
@given(JUMBLE, STYLES, JUMBLE, SECRETS, JUMBLE, st.sampled_from(["hidden", "strike", "white"]), st.booleans())
def test_hidden_words_in_a_word_file(above, style, before, secret, after, how, bold):
    document = docx.Document()
    for text, each in (("Mill", "Title"), (OPENING, "Normal"), (above, "Normal")):
        document.add_paragraph(text, each)
    paragraph = document.add_paragraph(style=style)
    paragraph.add_run(before).bold = bold
    font = paragraph.add_run(secret).font
    if how == "white":
        font.color.rgb = RGBColor(255, 255, 255)
    else:
        setattr(font, how, True)
    paragraph.add_run(after)
    check_that_it_is_the_gm_s(saved(document.save))


@settings(FUZZ, max_examples=300)
@given(JUMBLE, JUMBLE, SECRETS, JUMBLE, st.sampled_from(["1 g", "/F 7 Tf"]))
def test_white_or_small_words_in_a_pdf(above, before, secret, after, how):
    def shown(text):
        return f"<{' '.join(text.split()).encode('ascii', 'ignore').hex()}> Tj"

    lines = (
        f"/F 24 Tf 50 750 Td {shown('Mill')}",
        f"/F 10 Tf 50 700 Td {shown(OPENING)}",
        f"50 650 Td {shown(above)}",
        f"50 600 Td {shown(before)} {how} {shown(secret)} 0 g /F 10 Tf {shown(after)}",
    )
    check_that_it_is_the_gm_s(pdf("\n".join(f"BT {line} ET" for line in lines)))


@settings(FUZZ, max_examples=100)
@given(st.sampled_from(["word.docx", "printed.pdf"]), SPLICES)
def test_mangled_bytes(name, splices):
    converted(spliced((CASES / name).read_bytes(), splices))


@settings(FUZZ, max_examples=100)
@given(st.sampled_from(["word/document.xml", "word/styles.xml"]), SPLICES)
def test_a_mangled_part_of_a_word_file(part, splices):
    with zipfile.ZipFile(CASES / "word.docx") as whole, zipfile.ZipFile(raw := io.BytesIO(), "w") as mangled:
        for name in whole.namelist():
            mangled.writestr(name, spliced(whole.read(name), splices if name == part else ()))
    converted(raw.getvalue())
