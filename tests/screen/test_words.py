from itertools import combinations
from string import printable

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pygame import Rect

from tests.screen.displays import LAYOUTS, ROLL, SIZES, SMALL, pixels, scene
from votive.core.display import Display, Hint, Holding, Menu, Row
from votive.core.settings import Settings
from votive.core.view import Die, Interlude, Lights, Meter, Seat, View
from votive.features.oled import lettering as oled
from votive.screen import captions, layout
from votive.screen.drawing import fonts, lettering
from votive.screen.drawing.boxes import seen_from_front
from votive.screen.picture import screenshot
from votive.typeset import font_files

NAMES = [f"{number}{filler * 40}"[:40] for number, filler in enumerate(["W", "Anna Lee ", "Ж", "i"] * 2)]
PROSE = ("The lighthouse still turns, though nobody tends it. " * 20)[:1000]
METERS = (Meter("Life", 2, 3, "hearts"), Meter("Stress", 999, 999, "bar"), Meter("Luck", 14, style="sparks"))


def crowded(text, arrangement):
    seats = tuple(
        Seat(name, text, METERS[: number % 4], character=name * (number % 2), detail=text)
        for number, name in enumerate(NAMES)
    )
    settings = Settings(layout=arrangement)
    base = scene(
        headline=text,
        prompt=text,
        chapter=text,
        verdict=text,
        aside=text,
        scene_title=text,
        seats=seats,
        settings=settings,
    )
    base = replace(base, hints=(Hint("Hold BURN", text), Hint("OK", text)), selected=NAMES[0])
    gauge = replace(
        base.view, lights=Lights(7, text), others=seats[:3], meters=METERS, dice=(Die(10, 10),) * 40
    )
    rows = tuple(Row(label, value) for label in (text, "Name", "") for value in (text, "Yes", ""))
    menu = Menu(text, (text, text), rows, 4, editing=True)
    return [
        base,
        replace(base, view=gauge, notice=text, warning=text, holding=Holding(text, 0, 1)),
        replace(base, view=gauge),
        *(replace(base, view=replace(base.view, stage=stage, dice=())) for stage in ("setup", "ritual")),
        *(
            replace(base, menu=Menu("Page", rows=rows, cursor=cursor, editing=True))
            for cursor in (0, 1, 3, 8)
        ),
        replace(base, menu=replace(menu, inline=True)),
        *(
            replace(base, interlude=Interlude(kind, text, (text,) * count), notice=text)
            for kind, count in (("ritual", 0), ("hope", 1), ("last-candle", 2), ("reveal", 3))
        ),
        replace(base, menu=menu, notice=text, warning=text),
        replace(base, menu=replace(menu, banner=text, level=0.5, qr="http://votive.local/")),
        replace(base, menu=replace(menu, wheel=True, banner=NAMES[0])),
    ]


def lines_of(composed):
    return [(mark.art.arguments[0], mark.area) for mark in composed.marks if mark.art.paint is fonts.line]


@pytest.mark.parametrize("text", [PROSE, "W" * 1000, "Short."], ids=["prose", "one word", "short"])
@pytest.mark.parametrize("arrangement", LAYOUTS)
@pytest.mark.parametrize("size", SIZES)
def test_words_stay_on_the_screen_and_off_each_other_and_the_dice(size, arrangement, text):
    for display in crowded(text, arrangement):
        composed = layout.compose(display, size)
        lines = [
            (mark.art.arguments[0], seen_from_front(mark.area, mark.facing, size))
            for mark in composed.marks
            if mark.art.paint is fonts.line
        ]
        assert len(lines) >= (1 if display.interlude else 3)
        dice = [Rect(x - width / 2, y - width / 2, width, width) for _, (x, y), width, _ in composed.spots]
        for words, area in lines:
            assert Rect((0, 0), size).contains(area), words
            assert area.collidelist(dice) == -1, words
        for (one, here), (other, there) in combinations(lines, 2):
            assert not here.colliderect(there), (one, other)


@pytest.mark.parametrize("arrangement", LAYOUTS)
@pytest.mark.parametrize("size", SIZES)
def test_a_full_table_shows_every_name_and_number(size, arrangement):
    meters = tuple(
        Meter(label, 20 + at, 99, "hearts") for at, label in enumerate(("Life", "Blood", "Scratches"))
    )
    seats = tuple(Seat(f"P{number}", meters=meters) for number in range(8))
    display = scene(seats=seats, lights=Lights(9, "Life"), dice=ROLL, settings=Settings(layout=arrangement))
    for place in layout.compose(display, size).places:
        said = " ".join(words for words, _ in lines_of(place))
        assert all(part in said for part in (place.seat.name, "20", "21", "22")), said


@pytest.mark.parametrize("arrangement", LAYOUTS)
def test_a_long_list_scrolls_to_keep_the_cursor_in_sight(arrangement):
    rows = tuple(Row(f"Row {number}") for number in range(60))
    for cursor in range(60):
        display = replace(
            scene(settings=Settings(layout=arrangement)), menu=Menu("List", rows=rows, cursor=cursor)
        )
        assert f"Row {cursor}" in dict(lines_of(layout.compose(display, SMALL)))


@pytest.mark.parametrize("size", SIZES)
def test_the_longest_text_can_be_read_whole_on_a_page(size):
    page = Menu("Truths", rows=(Row("1. Mara", PROSE),), cursor=0)
    said = " ".join(words for words, _ in lines_of(layout.compose(replace(scene(), menu=page), size)))
    assert PROSE.strip() in said


def test_words_wrap_then_shrink_then_stop_short():
    words = "one two three four five six"
    assert lettering.fit(words, 400, 30, 19).lines == (words,)
    wrapped, shrunk, cut = (lettering.fit(words, *box, 19) for box in ((150, 60), (190, 30), (60, 20)))
    assert (len(wrapped.lines), wrapped.size, " ".join(wrapped.lines)) == (2, 19, words)
    assert (shrunk.lines, shrunk.size < 19) == ((words,), True)
    assert cut.lines[-1].endswith("…")


def test_more_paragraphs_than_there_is_room_for_run_together():
    (block,) = lettering.passage(["Go."] * 100, 700, 200, 26, 5)
    assert (block.says.count("Go."), block.height <= 200) == (100, True)


def test_two_lines_break_where_a_reader_would_pause():
    block = lettering.fit("These things are true. The world is dark.", 280, 60, 19, even=True)
    assert block.lines == ("These things are true.", "The world is dark.")


@given(st.text(st.characters(exclude_categories=()), max_size=60), st.integers(-5, 300), st.integers(-5, 80))
@settings(max_examples=80, deadline=None, derandomize=True)
def test_any_text_fits_its_box(text, width, height):
    block = lettering.fit(text, width, height, 20)
    assert block.width <= max(0, width)
    assert block.height <= max(0, height)
    for line in block.lines:
        assert fonts.line(line, block.face, block.size, (9, 9, 9)).get_height() <= height


@pytest.mark.parametrize(
    "text", ["\0", "\ud800", "\u200b", "a\nb", "\u0301", "🕯️", "\U0010ffff", " ", "美咲 ليلى"]
)
def test_no_text_stops_the_picture(text):
    display = scene(headline=text, prompt=text, chapter=text, seats=(Seat(text, text),))
    menu = Menu(text, (text,), (Row(text, text),), 0, banner=text, qr=text)
    for each in (replace(display, notice=text, warning=text), replace(display, menu=menu)):
        assert any(pixels(screenshot(each, SMALL)))


def test_greek_is_not_lost_in_an_italic_that_lacks_it():
    assert pixels(fonts.line("λ", "italic", 30, (99, 99, 99))) == pixels(
        fonts.line("λ", "regular", 30, (99, 99, 99))
    )


def test_a_qr_code_has_the_modules_that_segno_made():
    import segno

    address = "http://192.168.1.20:8710/#abcdefgh"
    composed = layout.compose(replace(scene(), menu=Menu("Join", qr=address)), SMALL)
    code = next(mark.art for mark in composed.marks if mark.art.arguments[:1] == (address,))
    sprite, modules = (
        code.paint(*code.arguments),
        list(segno.make_qr(address, error="l").matrix_iter(border=3)),
    )
    step = sprite.get_width() // len(modules)
    inked = [
        [sprite.get_at((x * step, y * step)).r == 0 for x in range(len(modules))] for y in range(len(modules))
    ]
    assert step >= 4
    assert inked == [[bool(module) for module in row] for row in modules]


@pytest.mark.parametrize("face", ["regular", "italic", "bold"])
@pytest.mark.parametrize("sign", "%½…“")
def test_a_built_up_sign_leaves_room_for_what_follows(face, sign):
    alone, after = fonts.width(sign, face, 60), fonts.width("success", face, 60)
    assert fonts.width(f"{sign} success", face, 60) > alone + after


@pytest.mark.parametrize("face", ["regular", "italic", "bold"])
def test_every_face_has_the_common_letters_and_signs(face):
    common = "".join(font_files.COMMON.findall("".join(map(chr, range(0x3000)))))
    assert set(common) >= set(f"{printable.strip()} ‘’“”‹›…·–—")
    assert all(
        font_files.read(path).has(common) for path in (fonts._FILES[face], oled._SMALL.font, oled._LARGE.font)
    )
    assert 0 < fonts.width("\u200a", face, 60) < fonts.width("\u2009", face, 60) < fonts.width("n", face, 60)


@pytest.mark.parametrize("height", range(40, 70, 6))
def test_a_prompt_is_never_larger_than_its_headline(height):
    headline = "Isla Ferrow succeeds with two sixes. The GM narrates. Two dice are lost to the dark."
    display = Display(View("", headline=headline, prompt="Marta may burn her Virtue."))
    marks = captions.story(display, Rect(0, 0, 460, height), 2 / 3)
    assert marks[0].says == headline
    assert marks[0].area.height >= marks[-1].area.height
