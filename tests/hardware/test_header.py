"""Buttons and LEDs through gpiozero's real LGPIOFactory, on a fake lgpio."""

import gc
import os
import random
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.needs import not_on_windows
from votive.app.config import Config
from votive.console.gestures import Gestures
from votive.core.buttons import Edge
from votive.core.display import Display
from votive.core.refusal import Refusal
from votive.core.settings import Settings
from votive.core.view import Lights, View
from votive.features.pins import gpio
from votive.features.pins.buttons import STEADY, Buttons
from votive.features.pins.config import Pins
from votive.features.pins.header import Header
from votive.features.pins.leds import FRAME, Leds
from votive.features.pins.mock_header import MockHeader

LEDS = list(Pins().candles().values())
ROLL = Pins().roll


class Bench:
    """The header, its buttons and its LEDs, which are built when they are first shown something."""

    def __init__(self, header=None):
        self.now, self.edges, self.notices = 0.0, [], []
        self.stamps, self.made, self.parts, self.calls = [], [], [], []
        self.gestures = Gestures(lambda gesture: self.made.append((gesture.button, gesture.held)))
        self.header = header or Header(gpio.lgpio_factory, self.notices.append)

    def queue(self, edge):
        if not isinstance(edge, Edge):
            self.calls.append(edge)
        else:
            self.stamps.append(edge.at)
            self.gestures.feed(edge)
            self.edges.append((edge.button, "down" if edge.down else "up", *["void"] * edge.void))

    def show(self, lit=10, **more):
        if not self.parts:
            clock = SimpleNamespace(now=lambda: self.now)
            context = SimpleNamespace(config=Config(), clock=clock, put=self.queue, say=self.notices.append)
            self.buttons, self.leds = Buttons(context, self.header, STEADY), Leds(context, self.header, FRAME)
            self.parts = [self.buttons, self.leds]
        self.leds.show(Display(View("", lights=Lights(lit)), **more), self.now)
        self.wait(0)

    def wait(self, seconds):
        end = self.now + seconds
        while self.calls:
            self.calls.pop(0)()
        while (due := min(part.next_deadline() for part in self.parts)) <= end:
            self.now = max(self.now, due)
            for part in (*self.parts, self.gestures):
                part.step(self.now)
        self.now = end

    def lit(self):
        return self.leds.status()["leds"]

    def close(self):
        for part in (*self.parts, self.header):
            part.close()


@pytest.fixture
def bench(pi):
    bench = Bench()
    yield bench
    bench.close()


def duties(pi):
    return [pi.lgpio.duty[pin] for pin in LEDS]


@pytest.mark.parametrize("header", [0, 4, 11, 12, 13, 14, 15])
@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_header_is_found_by_its_label_whatever_its_number(pi, header, label):
    pi.chips(dict.fromkeys(range(11, 16), "gpio-brcmstb@107d508500") | {header: label})
    with gpio.lgpio_factory() as factory:
        assert pi.lgpio.opened == {factory.chip} == {header}


def test_no_header_is_refused_with_what_was_found(pi):
    pi.chips({0: "raspberrypi-exp-gpio"})
    with pytest.raises(Refusal, match="found: raspberrypi-exp-gpio"):
        gpio.lgpio_factory()


@not_on_windows("a folder has no such modes.")
def test_lgpio_loads_from_a_read_only_working_directory(pi, tmp_path, monkeypatch):
    folder = Path("/proc") if os.geteuid() == 0 else tmp_path / "read-only"  # Root ignores a folder's mode.
    folder.mkdir(mode=0o555, exist_ok=True)
    monkeypatch.chdir(folder)
    del sys.modules["lgpio"]
    with pytest.raises(OSError, match="lgd-nfy"):
        __import__("lgpio")
    assert gpio.import_lgpio().BOTH_EDGES
    assert Path.cwd() == folder


def test_a_press_is_two_edges_even_after_garbage_collection(pi, bench):
    bench.show()
    gc.collect()
    pi.lgpio.switch(ROLL, True)
    bench.wait(0.01)
    pi.lgpio.switch(ROLL, False)
    bench.wait(0.01)
    assert bench.edges == [("roll", "down"), ("roll", "up")]


def test_a_button_stuck_at_boot_gives_only_a_void_edge(pi, bench):
    pi.lgpio.switch(ROLL, True)
    bench.show()
    bench.wait(5)
    assert bench.edges == [("roll", "down", "void")]


def test_a_lost_release_is_found_in_time_for_a_tap_and_the_next_press_counts(pi, bench):
    bench.show()
    pi.lgpio.switch(ROLL, True)
    bench.wait(0.1)
    pi.lgpio.switch(ROLL, False, lose_edge=True)
    bench.wait(0.15)
    assert bench.edges == [("roll", "down"), ("roll", "up")]
    pi.lgpio.switch(ROLL, True)
    bench.wait(0.01)
    assert bench.edges[2:] == [("roll", "down")]


@pytest.mark.parametrize("seconds", [50e-6, 0.0002, 0.0049])
@pytest.mark.parametrize("lost", [(), (True,), (False,), (True, False)])
def test_a_pulse_is_nothing_and_a_dropout_leaves_a_hold_whole(pi, bench, seconds, lost):
    def flick(down):
        bench.now = bench.buttons.next_deadline() - seconds / 2  # So that a re-read falls inside it.
        pi.lgpio.switch(ROLL, down, down in lost, at=bench.now)
        bench.wait(seconds)
        pi.lgpio.switch(ROLL, not down, (not down) in lost, at=bench.now)

    bench.show()
    flick(True)
    bench.wait(2)
    assert bench.edges == []
    pi.lgpio.switch(ROLL, True, at=bench.now)
    bench.wait(0.2)
    flick(False)
    bench.wait(2)
    assert (bench.edges, bench.made) == ([("roll", "down")], [("roll", True)])


def test_an_edge_keeps_the_stamp_of_when_it_began(pi, bench):
    bench.show()
    for down in (True, False):
        bench.wait(0.123)
        pi.lgpio.switch(ROLL, down, at=bench.now)
    bench.wait(1)
    assert bench.stamps == [0.123, 0.246]


def test_a_bouncing_contact_is_two_edges(pi, bench):
    chance = random.Random(1)
    bench.show()
    for down in (True, False) * 50:
        for level in (down, not down) * chance.randrange(5) + (down,):
            pi.lgpio.switch(ROLL, level, at=bench.now)
            bench.wait(chance.uniform(0, 0.004))
        bench.wait(0.1)
    assert (len(bench.edges), bench.made) == (100, [("roll", False)] * 50)


@pytest.mark.parametrize("seen_down", [True, False])
@pytest.mark.parametrize("then", ["nothing", "another button", "a press not yet heard"])
def test_a_slow_turn_neither_loses_a_tap_nor_makes_it_a_hold(pi, bench, seen_down, then):
    bench.show()
    pi.lgpio.switch(ROLL, True)
    bench.wait(0.05 * seen_down)
    bench.now = 0.1
    pi.lgpio.switch(ROLL, False, at=0.1)
    if then == "another button":
        for bench.now, down in ((1.5, True), (1.6, False)):
            pi.lgpio.switch(Pins().ok, down, at=bench.now)
    elif then == "a press not yet heard":
        pi.lgpio.switch(ROLL, True, lose_edge=True)
    bench.now = 3.0
    bench.wait(0.1)
    assert bench.made == [("roll", False), *[("ok", False)] * (then == "another button")]


def test_late_callbacks_are_measured_by_the_kernels_stamps(pi, bench):
    bench.show()
    pi.lgpio.switch(ROLL, True, at=0)
    bench.now = 0.02
    pi.lgpio.switch(ROLL, False, at=50e-6)
    bench.wait(1)
    assert bench.edges == []
    pi.lgpio.switch(ROLL, True, at=0.5)
    pi.lgpio.switch(ROLL, False, at=0.6)
    bench.wait(1)
    assert bench.made == [("roll", False)]


def test_a_callback_only_queues_so_no_error_can_reach_lgpio(pi, bench):
    bench.show()
    bench.edges = None
    pi.lgpio.switch(ROLL, True)
    pi.lgpio.switch(ROLL, False, at=0.1)
    assert (len(bench.calls), bench.stamps) == (2, [])
    bench.edges = []


def test_a_busy_pin_costs_one_button_and_one_notice_until_it_is_free(pi, bench, caplog):
    pi.lgpio.busy.add(Pins().back)
    bench.show(settings=Settings(flicker=False))
    bench.wait(60)
    pi.lgpio.switch(ROLL, True)
    assert (len(bench.notices), len(caplog.records)) == (1, 1)
    assert "back on GPIO 7: GPIO busy" in caplog.text
    pi.lgpio.busy.clear()
    bench.wait(5)
    pi.lgpio.switch(Pins().back, True)
    bench.wait(0.01)
    assert bench.edges == [("roll", "down"), ("back", "down")]


def test_pins_lost_in_mid_game_end_the_gesture_and_come_back(pi, bench):
    bench.show()
    pi.lgpio.switch(ROLL, True)
    bench.wait(0.01)
    pi.lgpio.busy |= {ROLL, LEDS[0]}
    bench.wait(2)
    assert bench.edges == [("roll", "down"), ("roll", "up", "void")]
    assert bench.lit() == 9
    pi.lgpio.busy.clear()
    bench.wait(5)
    assert bench.edges[2:] == [("roll", "down", "void")]
    assert bench.lit() == 10
    for down in (False, True, False):  # Too quickly for a poll to see, so the pin's edges are heard again.
        pi.lgpio.switch(ROLL, down, at=bench.now)
        bench.now += 0.02
    bench.wait(0.01)
    assert bench.edges[3:] == [("roll", "up"), ("roll", "down"), ("roll", "up")]


def test_a_header_that_appears_late_is_picked_up(pi, bench):
    pi.chips({})
    bench.show()
    bench.wait(60)
    pi.chips({15: "pinctrl-rp1"})
    bench.wait(5)
    assert (bench.lit(), len(bench.notices)) == (10, 1)


def test_leds_flicker_gently_and_each_in_its_own_way(pi, bench):
    bench.show(settings=Settings(brightness=10))
    seen = []
    for _ in range(200):
        bench.wait(0.05)
        seen.append(duties(pi))
    flames = list(zip(*seen, strict=True))
    assert len(set(flames)) == 10
    assert all(min(flame) >= 55 and 20 < max(flame) - min(flame) <= 45 for flame in flames)


def test_steady_leds_hold_still_and_a_guttering_one_is_low(pi, bench):
    bench.show(lit=3, guttering=1, settings=Settings(flicker=False, brightness=10))
    for _ in range(2):
        assert duties(pi) == [100, 100, 35] + [0] * 7
        bench.wait(1.3)


def test_the_lantern_turns_every_led_full_up(pi, bench):
    bench.show(lit=2, lantern=True, settings=Settings(brightness=1))
    bench.wait(0.5)
    assert duties(pi) == [100] * 10
    bench.show(lit=2)
    bench.wait(1)
    assert bench.lit() == 2


def test_an_led_fades_with_its_candle_and_returns_on_undo(pi, bench):
    bench.show()
    bench.show(lit=9)
    assert bench.lit() == 9
    assert duties(pi)[9] > 0
    bench.wait(1)
    assert duties(pi)[9] == 0
    bench.show()
    assert all(duties(pi))


def test_the_dimmest_guttering_flame_never_goes_out(pi, bench):
    bench.show(guttering=10, settings=Settings(brightness=1))
    for _ in range(100):
        bench.wait(0.05)
        assert all(duties(pi))


def test_the_lamp_test_lights_one_led_and_a_blackout_none(pi, bench):
    bench.show()
    bench.show(lamp_test=2)
    assert duties(pi) == [0, 0, 100] + [0] * 7
    bench.show(blackout=True)
    bench.wait(1)
    assert not any(duties(pi))


def test_closing_puts_the_leds_out_and_frees_the_chip(pi, bench):
    bench.show()
    bench.close()
    assert not any(duties(pi))
    assert not pi.lgpio.opened


def test_mock_pins_keep_no_history():
    bench = Bench(MockHeader(Pins(), print))
    factory = bench.header.factory(0)
    bench.show()
    bench.wait(10)
    assert [len(factory.pin(pin).states) for pin in LEDS] == [1] * 10
    bench.close()
