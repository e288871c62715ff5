"""The board's buttons and ring at a whole headless table."""

import pytest

from tests.app.test_rest import run_for, watched
from tests.support.rig import Rig
from votive.app.config import Config
from votive.core.refusal import Refusal
from votive.features.pico.config import Bridge
from votive_bridge import protocol, simulator


def push(night, button, seconds):
    night.board.button(button, True)
    night.do(f"wait {seconds}")
    night.board.button(button, False)
    night.do("wait 2")


def burning(night):
    return [place for place, pixel in enumerate(night.board.ring) if any(pixel)]


def test_the_lantern_turns_the_whole_ring_up(night):
    night.do("fix-candles candles=3", "wait 2")
    before = max(map(sum, night.board.ring))
    night.do("hold roll")
    assert min(map(sum, night.board.ring)) > before
    night.do("press ok")
    assert burning(night) == [0, 1, 2]


def test_the_boards_buttons_tap_and_hold(night):
    before = night.facts
    push(night, "seat2", 0.1)
    assert night.facts["roll"]["who"] == "Bo"
    push(night, "back", 1.2)
    assert night.facts == before


@pytest.mark.parametrize("lost_for", [0.5, 0.95, 1.7])
def test_lost_frames_neither_lose_a_tap_nor_make_it_a_hold(night, mocker, lost_for):
    night.board.button("next", True)
    night.do("wait 0.1")
    cable = mocker.patch.object(simulator._Usb, "write", side_effect=len)
    night.board.button("next", False)
    night.do(f"wait {lost_for}")
    mocker.stop(cable)
    night.do("wait 2")
    night.expect("selected=Bo paused=false")


def test_a_cable_pulled_in_mid_press_is_neither_a_tap_nor_a_hold(night):
    night.board.button("next", True)
    night.do("wait 0.2", "unplug bridge", "wait 3", "replug bridge", "wait 3")
    night.board.button("next", False)
    night.do("wait 1")
    night.expect("selected=Ann paused=false hardware.bridge=ok")


def test_the_ring_has_caught_up_by_the_time_of_the_reply(night):
    night.do("snuff")
    night.expect("hardware.bridge_candles=9")
    night.do("undo")
    night.expect("hardware.bridge_candles=10")


def test_the_ring_follows_the_settings_the_mood_and_the_wiring_test(night):
    night.do("set brightness=5 flicker=no", "wait 1")
    assert (
        night.board.ring == (tuple(part * part // 255 // 4 for part in night.display.view.mood.flame),) * 10
    )
    night.choose("Device")
    night.point_at("Wiring test")
    night.do("pin ok down", "wait 0.1", "pin ok up", "wait 0.6")
    assert burning(night) == [0]


def test_the_screen_names_a_version_mismatch_and_its_fix(night, mocker):
    newer = protocol.frame(protocol.TO_HOST, "board", [2, 0])
    mocker.patch.object(simulator._Port, "read", return_value=newer)
    night.do("wait 3")
    night.expect("hardware.bridge=absent")
    assert night.display.notice.endswith("another version. Stop Votive and run: votive bridge flash")


def test_headless_never_opens_a_real_port(tmp_path, mocker):
    finder = mocker.patch("votive_bridge.ports.Finder")
    with Rig(tmp_path / "a", config=Config(bridge=Bridge("auto"))) as rig:
        rig.expect("hardware.bridge=absent")
    with pytest.raises(Refusal, match="Use --bridge simulated"):
        Rig(tmp_path / "b", bridge="auto")
    finder.assert_not_called()


def test_a_loose_cable_earns_one_notice_and_one_warning(night, caplog):
    notices = []
    for _ in range(5):
        notices.append(night.do("unplug bridge", "wait 3")["notice"])
        night.do("replug bridge", "wait 20")
        night.expect("hardware.bridge=ok")
    assert list(filter(None, notices)) == ["The Pico is not answering. Play goes on."]
    assert [record.levelname for record in caplog.records] == ["WARNING"]


def test_a_pico_that_is_asked_for_and_never_found_is_missed_aloud(tmp_path, mocker):
    mocker.patch.object(simulator.SimulatedBoard, "connect", side_effect=OSError("No Pico"))
    with Rig(tmp_path, bridge="simulated") as rig:
        assert rig.display.notice == "The Pico is not answering. Play goes on."


def test_the_board_is_polled_between_turns_and_a_dead_flame_is_still_heard_at_once(night):
    _, other = watched(night)
    night.board.flames[2] = False
    run_for(night.device, 1.4)
    assert (night.facts["candles"], other.steps < 10) == (10, True)
    run_for(night.device, 0.25)
    assert night.facts["candles"] == 9
