"""A name in any script can be read on the screen and on the OLED."""

import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.rig import Rig
from votive.core.language import isolated
from votive.features.oled import lettering as oled
from votive.screen.drawing import fonts, lettering
from votive.typeset import font_files
from votive.typeset.letters import letters_of
from votive.typeset.runs import GAP

NAMES = ["田中", "佐藤", "さくら", "김민준", "प्रिया", "কৃষ্ণ", "தமிழ்", "สมชาย", "ليلى", "דנה", "🔥", "🕯️"]
JAPANESE = "世界は暗い。「ろうそく」はあと三本しかなくて、彼らがやって来る。"
THAI = "โลกมืดและเขาไปที่เมืองเพื่อหาไฟในเวลาเย็น"


def on_screen(text):
    return pygame.image.tobytes(fonts.line(text, "regular", 20, (250, 250, 250)), "RGBA")


OUTPUTS = pytest.mark.parametrize("drawn", [on_screen, oled.small, oled.large])
WIDTHS = pytest.mark.parametrize(
    "width",
    [lambda text: fonts.width(text, "regular", 30), lambda text: len(oled.large(text))],
    ids=["screen", "OLED"],
)


@OUTPUTS
def test_every_letter_of_every_name_has_a_shape_of_its_own(noto, drawn):
    letters = {GAP, *(letter for name in NAMES for letter in letters_of(name))}
    assert len({drawn(letter) for letter in letters}) == len(letters)


@WIDTHS
@pytest.mark.parametrize("text", ["ببب", "क्ष", "ক্ষ", "ಕ್ಷ", "👩\u200d🚀", "🇯🇵", "👍🏽"])
def test_letters_that_join_are_narrower_than_their_parts(noto, width, text):
    assert width(text) < 0.8 * sum(map(width, text))


def test_a_hebrew_word_starts_at_the_right(noto):
    """Its lamed is the one letter that rises above the others."""
    strip = oled.large("לבבב")
    top = min(column & -column for column in strip if column)
    assert min(x for x, column in enumerate(strip) if column & top) > len(strip) // 2
    line = fonts.line("לבבב", "regular", 40, (250, 250, 250))
    tip = line.subsurface(0, line.get_bounding_rect().top, line.get_width(), 2).get_bounding_rect()
    assert tip.left > line.get_width() // 2


@OUTPUTS
def test_isolates_are_never_drawn(noto, drawn):
    assert drawn(isolated("דנה")) == drawn("דנה")
    assert drawn("\u2068Ann\u2069") == drawn("Ann")


def test_an_emoji_has_its_colours_and_the_size_of_a_letter(noto):
    line = fonts.line("🔥", "regular", 30, (250, 250, 250))
    red, _, blue, _ = pygame.transform.average_color(line, consider_alpha=True)
    assert (red > 2 * blue, 25 <= line.get_width() <= 36) == (True, True)


@pytest.mark.parametrize("width", range(170, 330, 23))
def test_japanese_wraps_at_full_size_with_its_punctuation_in_place(noto, width):
    block = lettering.fit(f"Ann: {JAPANESE}", width, 400, 19)
    assert (block.size, "".join(block.lines)) == (19, f"Ann: {JAPANESE}")
    assert not any(line[0] in "。、」っ" or line[-1] == "「" for line in block.lines)


def test_thai_wraps_between_syllables(noto):
    block = lettering.fit(THAI, 130, 400, 19)
    assert (block.size, "".join(block.lines), len(block.lines) > 2) == (19, THAI, True)
    assert all(
        line[0] in "เแโใไ" or above[-1] == "ะ"
        for above, line in zip(block.lines, block.lines[1:], strict=False)
    )


def test_a_short_name_shrinks_rather_than_breaks(noto):
    assert lettering.fit("田中さくら", 80, 100, 19).lines == ("田中さくら",)


def test_a_word_that_must_be_broken_keeps_its_vowel_signs(noto):
    assert set(lettering.fit("कि" * 12, 25, 400, 19, least=1).lines) == {"कि"}
    assert set(oled.wrapped("कि" * 12, len(oled.small("किक")))) == {oled.small("कि")}


def test_the_oled_fills_its_lines_with_japanese(noto):
    first, *rest = oled.wrapped(f"Ann: {JAPANESE}", 125)
    assert 100 < len(first) <= 125
    assert all(len(line) <= 125 for line in rest)


@given(st.lists(st.sampled_from([*NAMES, *" ,(1a\u2068\u2069\u200d\u202e\u0301\0\ud800"]), max_size=12))
@settings(max_examples=40, deadline=None, derandomize=True)
def test_any_mixture_stays_in_its_lines(pieces):
    text = "".join(pieces)
    assert lettering.fit(text, 90, 60, 14, least=1).width <= 90
    for strip in (*oled.wrapped(text, 60), oled.clipped(text, 60)):
        assert len(strip) <= 60
        assert all(column < 1 << oled.LINE for column in strip)


def test_latin_and_cyrillic_load_no_library_and_search_for_no_font():
    script = """
import sys
from votive.features.oled.lettering import wrapped
from votive.screen.drawing.lettering import fit
from votive.typeset.font_files import _installed
assert fit("Zoë’s “Été” — 1 · 2…", 150, 99, 19, "italic").lines and wrapped("Zoë’s été", 60)
assert "uharfbuzz" not in sys.modules
text = "Zoë’s Łódź — «Мир погружён во тьму»…"
assert len(fit(text, 150, 99, 19, "italic").lines) > 1 < len(wrapped(text, 60))
print({"bidi", "regex"} & set(sys.modules), _installed.cache_info().misses)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "set() 0"


@OUTPUTS
@pytest.mark.parametrize(
    ("letter", "package"), [("田", "cjk"), ("김", "cjk"), ("प", "core"), ("ส", "core"), ("🔥", "color-emoji")]
)
def test_a_letter_with_no_font_is_a_gap_and_asks_for_its_package(font_folder, drawn, letter, package):
    (font_folder / "NotoSans-Regular.ttf").write_text("Not a font.")
    assert drawn(letter) == drawn(GAP)
    assert font_files.wanted_packages == {f"fonts-noto-{package}"}


@pytest.mark.parametrize(
    ("letter", "family"),
    [
        ("ש", "Noto Sans Hebrew"),
        ("ل", "Noto Sans Arabic"),
        ("ส", "Noto Sans Thai"),
        ("த", "Noto Sans Tamil"),
        ("ཀ", "Noto Serif Tibetan"),
        ("、", "Noto Sans CJK JP"),
        ("🔥", "Noto Color Emoji"),
    ],
)
def test_of_the_fonts_that_have_a_letter_its_script_s_regular_one_is_chosen(noto, letter, family):
    font = font_files.read(font_files.font_for(letter))
    assert (font.family, font.is_regular) == (family, True)


def test_a_font_is_found_whatever_its_file_is_called(noto, request):
    hebrew = font_files.font_for("ש")
    folder = request.getfixturevalue("font_folder")
    shutil.copy(hebrew, folder / "MINE.TTF")
    (folder / "gone.ttf").symlink_to("nowhere")
    assert font_files.font_for("ש") == str(folder / "MINE.TTF")


def test_the_installer_brings_every_package_that_can_be_asked_for(font_folder):
    oled.small("".join(NAMES))
    installer = (Path(__file__).parents[2] / "systemd" / "install.sh").read_text()
    assert [package in installer for package in font_files.wanted_packages] == [True] * 3


def test_a_letter_that_no_package_has_asks_for_none(font_folder):
    assert oled.small("\U000f0001") == oled.small(GAP)
    assert not font_files.wanted_packages


def test_a_missing_font_gives_one_notice(font_folder, tmp_path):
    with Rig(tmp_path / "data") as rig:
        rig.do("new ten-candles players=田中,佐藤", "wait 10")
        assert "package fonts-noto-cjk," in rig.display.notice
        rig.press("next", "next")
        oled.small("鈴木")
        rig.do("wait 10")
        assert "font" not in rig.display.notice


@pytest.mark.parametrize("comma", ",，、､،")
def test_any_keyboards_comma_parts_two_players(tmp_path, comma):
    with Rig(tmp_path) as rig:
        rig.do(f"new ten-candles players=Ann{comma}Bo")
        assert [seat.name for seat in rig.display.view.seats] == ["Ann", "Bo"]
