"""The whole device with its real drivers, on a Pi made of fakes."""

import json
import subprocess
import threading
from contextlib import ExitStack

import pytest

from tests.support.audio import until
from tests.support.glass import columns, says
from tests.support.pi import WIRED
from tests.support.rig import VOTIVE, Rig
from votive import games
from votive.app.clock import SimulatedClock
from votive.app.config import Config
from votive.app.device import Device
from votive.app.features import FEATURES
from votive.cli.headless import Headless
from votive.features.context import Options
from votive.features.oled.mock_bus import MockBus
from votive.features.pins.buttons import Buttons
from votive.features.pins.config import Pins

DAY = 86_400
ALL_SIXES = "dice" + " 6" * 10


class Switches(Headless):
    def __init__(self, device, lgpio):
        super().__init__(device)
        self._lgpio = lgpio

    def _pin(self, button, level):
        self._lgpio.switch(Pins().buttons()[button], level == "down")


class Appliance(Rig):
    """A Rig that is not headless: its presses are switches under lgpio."""

    def __init__(self, data, lgpio, features):
        self.clock = SimulatedClock()
        self.device = Device(Config(), Options(data), games.catalog(), self.clock)
        self.table, self.headless = self.device.table, Switches(self.device, lgpio)
        self.device.start(features)
        self.device.loop.turn()
        self.first_notice = self.table.notices.text
        self.do("new ten-candles players=Ann,Bo")


@pytest.fixture
def boot(pi, tmp_path):
    with ExitStack() as stack:
        yield lambda features=WIRED: stack.enter_context(Appliance(tmp_path / "games", pi.lgpio, features))


@pytest.fixture
def systemctl(mocker, monkeypatch, tmp_path):
    """Run as a service, with a systemctl that does nothing."""
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    return mocker.patch.object(subprocess, "run", return_value=subprocess.CompletedProcess((), 0, "", ""))


def test_a_pi_plays_through_its_real_pins(pi, boot):
    votive = boot()
    votive.do(ALL_SIXES, "press seat2")
    votive.expect("roll.who=Bo")
    votive.do("snuff", "wait 2")
    assert [pi.lgpio.duty[pin] > 0 for pin in Pins().leds] == [True] * 9 + [False]


def test_a_pi_with_no_pins_says_so_and_never_slips_into_mocks(pi, boot):
    pi.chips({})
    votive = boot()
    assert "GPIO" in votive.first_notice
    votive.expect("hardware.leds=0 candles=10")


def test_a_press_counts_from_the_very_first_command(tmp_path):
    with Rig(tmp_path) as rig:
        rig.do("new ten-candles players=Ann,Bo")
    play = [*VOTIVE, "play", "--headless", "--json", "--data-dir", tmp_path]
    reply = subprocess.run(play, input=b"press next\n", capture_output=True, check=True).stdout
    assert json.loads(reply)["selected"] == "Bo"


def test_the_oled_alone_shows_a_roll_and_goes_dark_at_the_end(tmp_path):
    with Rig(tmp_path) as rig:
        glass = rig.part(MockBus)
        rig.do("new ten-candles players=Ann", "dice 6 6 6 2 2 2 2 2 2 2", "press roll")
        assert says(glass, "3 sixes")
        rig.press("ok")
        for _ in range(100):
            if rig.facts["phase"] == "ended":
                break
            rig.do("dice clear", "dice" + " 2" * 10, "press roll", "press ok")
        assert any(columns(glass))
        rig.do("wait 60")
        assert not any(columns(glass))


def test_headless_on_a_pi_leaves_the_hardware_alone(pi, tmp_path):
    with Rig(tmp_path) as rig:
        rig.do("new ten-candles players=Ann,Bo")
        rig.expect("hardware.leds=10 hardware.oled=ok")
    assert (pi.lgpio.duty, pi.oled.on) == ({}, False)


@pytest.mark.blocks_the_bus
def test_buttons_still_work_while_the_bus_is_blocked(pi, boot, monkeypatch):
    entered, freed = threading.Event(), threading.Event()
    monkeypatch.setattr(pi.oled, "write_i2c_block_data", lambda *_: (entered.set(), freed.wait()))
    votive = boot()
    assert entered.wait(30)
    votive.do(ALL_SIXES, "press seat1", "wait 5")
    votive.expect("roll.who=Ann hardware.oled=absent hardware.leds=10")
    freed.set()


def test_a_button_stuck_at_boot_does_nothing_until_it_is_released_and_pressed(pi, boot):
    pi.lgpio.switch(Pins().seat1, True)
    votive = boot()
    votive.do(ALL_SIXES, "wait 0.2", "pin seat1 up", "wait 3")
    votive.expect("roll=null")
    votive.press("seat1")
    votive.expect("roll.who=Ann")


def test_a_tap_whose_release_is_lost_is_still_a_tap(pi, boot):
    votive = boot()
    votive.do(ALL_SIXES, "pin ok down", "wait 0.1")
    pi.lgpio.switch(Pins().ok, False, lose_edge=True)
    votive.do("wait 3")
    assert votive.display.menu is None
    votive.do("pin seat1 down", "wait 0.1")
    pi.lgpio.switch(Pins().seat1, False, lose_edge=True)
    votive.do("wait 3")
    votive.expect("roll.who=Ann")


@pytest.mark.parametrize("seen_down", [True, False])
@pytest.mark.parametrize("stall", ["before the buttons", "after the buttons", "between turns"])
def test_a_tap_during_a_stall_of_the_loop_is_one_tap(pi, boot, seen_down, stall):
    votive, pin = boot(), Pins().ok
    clock, buttons = votive.clock, votive.part(Buttons)
    votive.do(ALL_SIXES, "press seat1")

    def tap_and_stall():
        if not seen_down:
            pi.lgpio.switch(pin, True, at=clock.now())
        clock.elapsed += 0.1
        pi.lgpio.switch(pin, False, at=clock.now())
        clock.elapsed += 3

    def stalling_step(now):
        del buttons.step
        work = [tap_and_stall, lambda: buttons.step(now)]
        for each in work if stall == "before the buttons" else reversed(work):
            each()

    if seen_down:
        pi.lgpio.switch(pin, True, at=clock.now())
        votive.do("wait 0.05")
    if stall == "between turns":
        tap_and_stall()
    else:
        buttons.step = stalling_step
    votive.device.loop.turn()
    votive.do("wait 2")
    assert (votive.facts["roll"], votive.display.menu) == (None, None)


@pytest.mark.parametrize("days", [40, -40])
def test_the_wall_clock_jumping_by_days_changes_nothing_at_the_table(tmp_path, days):
    with Rig(tmp_path) as rig:
        rig.do(
            "set burn_down=true", "new ten-candles players=Ann,Bo", ALL_SIXES, "pin seat1 down", "wait 0.1"
        )
        rig.clock.wall_at_start += days * DAY
        rig.do("wait 0.1", "pin seat1 up", "wait 2", "hold ok")
        glass = rig.part(MockBus).pixels()
        rig.clock.wall_at_start += days * DAY
        rig.do("wait 0.1")
        rig.expect("roll.who=Ann candles=10 hardware.leds=10 hardware.oled=ok")
        assert rig.display.menu
        assert rig.part(MockBus).pixels() == glass


def test_with_no_kmsdrm_play_goes_on(boot, mocker, monkeypatch):
    import pygame

    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    mocker.patch("votive.features.window.backlight.Backlight")
    tries = mocker.patch("pygame.display.init", side_effect=pygame.error("kmsdrm not available"))
    votive = boot((FEATURES[0], *WIRED))
    first = tries.call_count
    votive.do(ALL_SIXES, "press seat1", "wait 30")
    votive.expect("roll.who=Ann hardware.leds=10")
    assert tries.call_count > first > 0


def test_the_menu_powers_off_after_asking(systemctl, boot):
    votive = boot()
    votive.choose("Device", "Power off")
    votive.press("back")
    systemctl.assert_not_called()
    votive.choose("Power off")
    votive.press("ok")
    until(lambda: systemctl.called)
    assert systemctl.call_args.args == (("systemctl", "--no-ask-password", "poweroff"),)
    assert "Powering off" in votive.display.notice


def test_a_refusal_to_power_off_is_shown(systemctl, boot):
    systemctl.return_value.returncode = 1
    votive = boot()
    votive.choose("Device", "Power off")
    votive.press("ok")
    until(lambda: "refused" in votive.display.notice, votive.device.loop.turn)


def test_only_the_appliance_offers_to_power_off(boot, tmp_path, monkeypatch):
    assert "Power off" not in [entry.label for entry in boot().device.parts.menu_entries()]
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    with Rig(tmp_path / "headless") as rig:
        assert "Power off" not in [entry.label for entry in rig.device.parts.menu_entries()]


def test_a_spark_does_nothing_on_real_pins_and_an_instant_press_counts_on_mock_ones(boot, rig):
    instant = (ALL_SIXES, "pin seat1 down", "pin seat1 up", "wait 2")
    assert boot().do(*instant)["facts"]["roll"] is None
    assert rig.do("new ten-candles players=Ann,Bo", *instant)["facts"]["roll"]["who"] == "Ann"


def test_an_edge_wakes_the_loop_so_that_it_can_be_proved_in_time(pi, boot):
    loop = boot().device.loop
    pi.lgpio.switch(Pins().ok, True)
    assert loop._inbox.qsize() == 1
