"""Whatever a Display holds can be read on either size of OLED."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, ImageOps

from tests.support.glass import columns, says, shows
from tests.support.needs import program
from votive.core.display import Display, Hint, Holding, Menu, Row
from votive.core.view import GM_DIE, PLAIN, Die, Interlude, Lights, Meter, Mood, Seat, View
from votive.features.oled.config import OledWiring
from votive.features.oled.frame import compose
from votive.features.oled.lettering import inverted, large, small
from votive.features.oled.mock_bus import MockBus
from votive.features.oled.panel import Panel
from votive.features.oled.sheet import packed
from votive.features.phones.seating.dialogs import JoinCode

ROLL = Display(
    View(
        "Ten Candles",
        headline="Ann succeeds with a six and narrates, and one die is lost.",
        prompt="She may burn her Virtue to throw again.",
        verdict="1 six",
        mood=Mood(dice=(PLAIN, GM_DIE)),
        dice=(Die(6, 6, mark="hit"), Die(6, 1, mark="lost"), Die(6, 4, "gm")),
        meters=(Meter("Pool", 7, 8), Meter("Truths left", 3)),
        seats=(Seat("Ann", "Moment", (Meter("Health", 5, 9), Meter("Stress", 2), Meter("Luck", 1))),),
        others=(Seat("Ogre", meters=(Meter("HP", 12),)),),
    ),
    selected="Ann",
    hints=(Hint("OK", "accept"), Hint("Hold BURN", "burn the card")),
    warning="Not saved",
)
JOINING = Display(
    View(""), menu=JoinCode(None, "http://192.168.100.123:8010/join/abcdefghjkmnpqrs", "Scan it.").menu()
)


@pytest.fixture(params=[64, 32])
def look(request):
    wiring = OledWiring(height=request.param)
    bus = MockBus(wiring)
    panel = Panel(wiring, lambda: bus)

    def look(display, now=0.0):
        frame, bus.until = compose(display, wiring.height, now, shown_at=0, moved_at=0)
        panel.send(frame)
        return bus

    return look


def never_said(look, display, phrases):
    """Which of the phrases someone who watches for a minute does not get to read."""
    unread, now = set(phrases), 0.0
    while unread and now < 59:
        bus = look(display, now)
        unread, now = {phrase for phrase in unread if not says(bus, phrase)}, bus.until
    return unread


def test_a_fresh_roll_shows_its_verdict_and_dice_and_the_pool(look):
    bus = look(ROLL)
    assert all(says(bus, text) for text in ("1 six", "Pool 7/8", "GM"))
    assert shows(bus, inverted(small("6")))
    assert not says(bus, "Pool 8/8")


def test_everything_about_a_roll_gets_its_turn(look):
    words = f"{ROLL.view.headline} {ROLL.view.prompt}".split()
    rest = ["Truths left 3", "Moment", "Health 5/9", "Luck 1", "Ogre: HP 12", "OK: accept", "Not saved"]
    assert never_said(look, ROLL, [*words, *rest, "Hold BURN: burn the card"]) == set()


def test_in_the_suspense_every_roll_looks_alike(look):
    failure = replace(ROLL.view, verdict="Failure", headline="Ann fails.", dice=(Die(6, 2),) * 3)
    assert columns(look(replace(ROLL, suspense=True))) == columns(
        look(replace(ROLL, view=failure, suspense=True))
    )


def test_a_big_moment_shows_its_latest_line_and_no_hints(look):
    moment = replace(ROLL, interlude=Interlude("hope", "Ines finds hope.", ("A bell rings.",)))
    assert never_said(look, moment, ["Ines finds hope.", "A bell rings.", "OK: accept"]) == {"OK: accept"}


def test_quiet_leaves_the_candles_unless_there_is_a_warning(look):
    quiet = replace(ROLL, quiet=True)
    assert not never_said(look, quiet, ["Not saved"])
    bus = look(replace(quiet, warning=""), 10)
    assert any(columns(bus))
    assert not says(bus, "Pool")


def test_the_character_the_title_and_the_aside_get_their_turn(look):
    seat = Seat("Ann", "Vice", character="Ines", detail="Proud")
    view = replace(ROLL.view, seats=(seat,), scene_title="The car deck", aside="A die is lost.")
    assert not never_said(look, replace(ROLL, view=view), ["Ines", "Proud", "The car deck", "A die is lost."])


def test_a_count_with_a_long_name_keeps_its_number(look):
    bus = look(Display(View("", meters=(Meter("Spirit in the old house", 2, 12),))))
    assert (says(bus, "Spirit in"), says(bus, "… 2/12")) == (True, True)


def test_each_number_of_candles_looks_different(look):
    assert len({columns(look(Display(View("", lights=Lights(lit))))) for lit in range(11)}) == 11


def test_forty_dice_are_counted(look):
    dice = (Die(6, 5),) * 25 + (Die(6, 2),) * 15
    bus = look(Display(View("", dice=dice)))
    assert says(bus, "5×25")
    assert says(bus, "2×15")


def test_a_notice_a_pause_and_a_hold_come_first(look):
    assert says(look(replace(ROLL, notice="Your Vice is on top")), "Your Vice is on top")
    assert says(look(replace(ROLL, paused=True)), "Paused")
    hold = replace(ROLL, holding=Holding("Undo the roll", 0, 1))
    assert says(look(hold), "Undo the roll")
    assert sum(look(hold, 0.2).pixels()[1]) < sum(look(hold, 0.8).pixels()[1])


def test_the_cursor_row_of_a_long_menu_is_always_in_sight(look):
    rows = tuple(Row(f"Choice {number}.") for number in range(20))
    for cursor, row in enumerate(rows):
        menu = Menu("Menu", ("A sentence that takes up more than one line, " * 4,), rows, cursor)
        assert shows(look(replace(ROLL, menu=menu)), (*small("▸"), 0, 0, *small(row.label)))


def test_a_long_row_and_a_long_page_can_be_read_to_the_end(look):
    words = [f"word{number}." for number in range(30)]
    for cursor in (0, None):
        menu = Menu("Truths", rows=(Row("Ann", " ".join(words)), Row("Bo")), cursor=cursor)
        assert never_said(look, Display(View(""), menu=menu), words) == set()


def test_the_value_being_changed_and_the_wheel_s_letter_stand_out(look):
    form = Menu("Roll", rows=(Row("Difficulty", "12"),), cursor=0, editing=True)
    assert shows(look(replace(ROLL, menu=form)), inverted(small("12")))
    wheel = Menu("Name", rows=tuple(map(Row, "ABCDEFGHIJ")), cursor=0, wheel=True, banner="Zoë" * 12 + "Mar")
    bus = look(replace(ROLL, menu=wheel))
    assert shows(bus, inverted(small("A")))
    assert all(says(bus, text) for text in ("J", "B", "Mar"))


def test_a_level_fills_its_meter(look):
    quiet, loud = (sum(look(replace(ROLL, menu=Menu("", level=level))).pixels()[1]) for level in (0.1, 0.9))
    assert quiet < loud


def test_a_scanner_reads_the_qr_code(look, tmp_path):
    glass = Image.frombytes("L", *look(JOINING).pixels())
    ImageOps.scale(ImageOps.expand(glass, 8), 6, Image.Resampling.NEAREST).save(tmp_path / "qr.png")
    scan = [program("zbarimg", "it reads QR codes"), "--quiet", "--raw", "--nodbus", tmp_path / "qr.png"]
    assert subprocess.run(scan, capture_output=True, text=True).stdout.strip() == JOINING.menu.qr


def test_the_address_beside_the_code_is_given_once(look):
    assert never_said(look, JOINING, ["192.168", "abcdefgh", "http"]) == {"http"}


def test_the_tail_of_a_long_hint_does_not_run_into_the_next():
    lines = packed(["Hold BURN: burn Tobias's Virtue", "OK: accept", "BACK: no"], 126)
    assert lines[1:] == [small("Virtue"), small("OK: accept") + small("   BACK: no")]


texts = st.text(max_size=80)
rows = st.lists(st.builds(Row, texts, texts), max_size=4).map(tuple)
menus = st.builds(
    Menu,
    *(texts, st.tuples(texts), rows, st.none() | st.integers(0, 3), st.booleans(), st.booleans()),
    *(st.booleans(), texts, st.none() | st.floats(0, 1), texts),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(texts, st.none() | menus, st.sampled_from([64, 32]), st.floats(0, 4000))
def test_any_words_make_a_frame_that_fits_the_panel(text, menu, height, now):
    seat = Seat(text, text, (Meter(text, 1),))
    view = View(
        text, text, "play", text, text, verdict=text, meters=seat.meters, seats=(seat,), others=(seat,)
    )
    frame, until = compose(Display(view, selected=text, menu=menu), height, now, 0, 0)
    assert len(frame.picture) == 128
    assert 0 <= min(frame.picture) <= max(frame.picture) < 1 << height
    assert until > now


def test_the_verdict_gets_its_whole_time_after_the_suspense(rig):
    rig.do("new ten-candles players=Ann,Bo", "dice 6 6 2 2 2 2 2 2 2 2", "roll who=Ann")
    verdict = large(rig.display.view.verdict)
    seen = [rig.do(f"wait {wait}") and shows(rig.part(MockBus), verdict) for wait in (0.5, 1, 2.2, 1)]
    assert seen == [False, True, True, False]
