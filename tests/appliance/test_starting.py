"""A part that cannot even be imported or connected costs only itself."""

import sys

import pytest

from tests.support.process import run
from tests.support.rig import Rig

WORKING = {"leds": 10, "oled": "ok", "bridge": "ok", "bridge_candles": 10}


@pytest.mark.parametrize(
    ("module", "part", "lost"),
    [
        ("oled.part", "The OLED", {"oled": "absent"}),
        ("stick.part", "The USB stick", {}),
        ("pico.simulated", "The Pico", {"bridge": "absent", "bridge_candles": 0}),
        ("phones.server", "Phones", {}),
    ],
)
def test_a_part_that_cannot_be_imported_gets_a_notice(tmp_path, monkeypatch, caplog, module, part, lost):
    monkeypatch.delattr(f"votive.features.{module}", raising=False)
    monkeypatch.setitem(sys.modules, f"votive.features.{module}", None)
    with Rig(tmp_path, bridge="simulated", phones="127.0.0.1:0") as rig:
        assert rig.display.notice == f"{part}: could not start. Play goes on; the log has more."
        assert rig.do("new ten-candles players=Ann,Bo", "press seat2")["hardware"] == WORKING | lost
        rig.expect("roll.who=Bo")
    assert "ModuleNotFoundError" in caplog.text


def test_pins_that_cannot_be_connected_leave_the_rest(tmp_path, mocker):
    mocker.patch("gpiozero.pins.mock.MockFactory", side_effect=RuntimeError)
    with Rig(tmp_path, bridge="simulated") as rig:
        assert rig.display.notice.startswith("The buttons and LEDs: could not start.")
        assert rig.do("new ten-candles players=Ann,Bo", "wait 1")["hardware"] == WORKING | {"leds": 0}


@pytest.mark.parametrize("flag", ["--bridge", "--phones"])
def test_a_bad_flag_still_ends_the_start(tmp_path, flag):
    done = run("play", "--headless", "--data-dir", tmp_path, flag, "nonsense")
    assert (done.returncode, flag in done.stderr) == (2, True)
