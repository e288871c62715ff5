import pytest

from tests.support.rig import Rig
from votive.features.pins.mock_header import MockHeader


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        rig.do("new ten-candles players=Ann,Bo", "snuff")
        rig.choose("Device", "Wiring test")
        yield rig


def test_it_lights_each_led_alone_and_names_it(rig):
    named = {}
    for _ in range(10):
        (place,) = (place for place, level in enumerate(rig.part(MockHeader).levels()) if level)
        named[place] = rig.display.menu.lines[0]
        rig.do("wait 1")
    assert sorted(named) == list(range(10))
    assert named[9] == "Lit now: LED 10, GPIO 27"


def test_it_names_each_button_and_none_reaches_the_game(rig):
    before = rig.facts
    for button, pin in rig.config.pins.buttons().items():
        assert "To press" in rig.display.menu.lines[-1]
        rig.press(button)
        assert rig.display.menu.banner.replace(" ", "").lower() == f"{button},gpio{pin}"
    assert rig.display.menu.lines[-1] == "Every button works."
    assert rig.facts == before


@pytest.mark.parametrize("ending", [("press back", "press back"), ("wait 86400",)])
def test_when_it_ends_the_leds_follow_the_game_again(rig, ending):
    rig.do(*ending)
    rig.expect("hardware.leds=9")
