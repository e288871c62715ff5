"""Pixels read back from luma's real drivers, through a fake I2C bus."""

import atexit
import random
import threading

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device as luma_oled
from msgspec.structs import replace
from PIL import Image

from tests.support.glass import columns, display_quickly, says
from votive.core.display import Display
from votive.core.language import Message
from votive.core.settings import Settings
from votive.core.view import Lights, View
from votive.features.health import Health
from votive.features.oled.config import OledWiring
from votive.features.oled.frame import Frame
from votive.features.oled.mock_bus import MockBus
from votive.features.oled.panel import Panel
from votive.features.oled.part import Oled, Sender, ThreadedSender

DISPLAY = Display(View("Ten Candles", headline="Ann narrates."))
OTHER = Display(View("Ten Candles", headline="Bo fails."))


class Bus(MockBus):
    """It counts the pixel bytes, and can fail part of the way through them."""

    sent = 0
    fails_at = None

    def write_i2c_block_data(self, address, control, data):
        if control == 0x40:
            self.sent += len(data)
            if self.fails_at and self.sent >= self.fails_at:
                self.fails_at = None
                raise TimeoutError(110, "Connection timed out")
        super().write_i2c_block_data(address, control, data)


class Bench:
    def __init__(self, bus=None, sender=Sender):
        self.now, self.notices = 0.0, []
        self.bus = bus or Bus(OledWiring())
        self.health = Health(
            "The OLED", Message("The OLED is not answering. Play goes on."), self.notices.append
        )
        self.oled = Oled(sender(Panel(OledWiring(), lambda: self.bus)), self.health)

    def show(self, display):
        self.oled.show(display, self.now)

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.oled.next_deadline()) <= end:
            assert due > self.now
            self.now = due
            self.oled.step(due)
        self.now = end


@pytest.fixture
def bench():
    bench = Bench()
    bench.show(DISPLAY)
    return bench


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("height", [64, 32])
@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_every_pixel_arrives_in_its_place(driver, height, flip):
    wiring = OledWiring(driver, height, address=0x3D, flip=flip)
    bus = MockBus(wiring)
    picture = tuple((x + 1) * 0x9E3779B97F4A7C15 % (1 << height) for x in range(128))
    Panel(wiring, lambda: bus).send(Frame(picture, 99, on=True))
    turned = tuple(int(f"{column:0{height}b}"[::-1], 2) for column in reversed(picture))
    assert columns(bus) == (turned if flip else picture)
    assert bus.contrast == 99


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("height", [64, 32])
@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_a_picture_goes_out_in_the_very_bytes_that_luma_would_send(driver, height, flip, mocker):
    image = Image.frombytes("1", (128, height), random.Random(1).randbytes(16 * height))
    picture = tuple(sum(1 << y for y in range(height) if image.getpixel((x, y))) for x in range(128))
    ours, theirs = mocker.Mock(), mocker.Mock()
    panel = Panel(OledWiring(driver, height, flip=flip), lambda: ours)
    panel.send(Frame())
    luma = getattr(luma_oled, driver)(i2c(bus=theirs), width=128, height=height, rotate=2 * flip)
    ours.reset_mock(), theirs.reset_mock()
    panel.send(Frame(picture))
    luma.display(image)
    assert ours.mock_calls == theirs.mock_calls != []


@pytest.mark.parametrize("rotate", [0, 2])
@pytest.mark.parametrize("height", [64, 32])
def test_the_other_tests_quick_packing_sends_what_luma_does(height, rotate, mocker):
    image, serial = (
        Image.frombytes("1", (128, height), random.Random(1).randbytes(16 * height)),
        mocker.Mock(),
    )
    luma = luma_oled.ssd1306(serial, width=128, height=height, rotate=rotate)
    serial.reset_mock()
    luma.display(image)
    display_quickly(luma, image)
    assert serial.mock_calls[:2] == serial.mock_calls[2:] != []


def test_an_unchanged_frame_is_not_sent_again(bench):
    bench.show(replace(DISPLAY, lamp_test=1))
    bench.wait(5)
    assert bench.bus.sent == 1024


def test_a_bus_error_in_mid_frame_is_mended_with_a_whole_frame(bench):
    bench.bus.fails_at = 1024 + 500
    bench.show(OTHER)
    assert not bench.health.ok
    bench.wait(2)
    untroubled = Bench()
    untroubled.show(OTHER)
    assert bench.health.ok
    assert bench.bus.pixels() == untroubled.bus.pixels()


def test_a_loose_wire_makes_one_notice_and_no_flood_and_leaks_no_exit_hooks(bench, caplog, mocker):
    hooks = mocker.spy(atexit, "register")
    for _ in range(50):
        bench.bus.plug(False)
        bench.wait(2)
        assert not bench.health.ok
        bench.bus.plug(True)
        bench.wait(2)
        assert says(bench.bus, "Ann narrates.")
    assert (len(bench.notices), len(caplog.records), hooks.call_count) == (1, 1, 0)


def test_a_panel_reset_between_two_checks_comes_back(bench):
    bench.bus.plug(False)
    bench.bus.plug(True)
    bench.wait(11)
    assert says(bench.bus, "Ann narrates.")


def test_a_build_with_no_oled_is_not_nagged_and_may_gain_one():
    bench = Bench()
    bench.bus.plug(False)
    bench.show(DISPLAY)
    bench.wait(60)
    bench.bus.plug(True)
    bench.wait(2)
    assert bench.notices == []
    assert says(bench.bus, "Ann narrates.")


@pytest.mark.blocks_the_bus
def test_a_blocked_bus_holds_up_nothing_and_then_gets_only_the_latest_frame():
    entered, freed, drawn = threading.Event(), threading.Event(), threading.Event()

    class Blocked(Bus):
        def write_i2c_block_data(self, address, control, data):
            entered.set()
            freed.wait()
            super().write_i2c_block_data(address, control, data)
            if self.sent == 2048:
                drawn.set()

    bench = Bench(Blocked(OledWiring()), ThreadedSender)
    bench.health.report("", 0)
    bench.show(DISPLAY)
    assert entered.wait(30)
    for number in range(5):
        bench.show(replace(DISPLAY, notice=str(number)))
    bench.show(OTHER)
    bench.wait(5)
    assert (bench.health.ok, len(bench.notices)) == (False, 1)
    freed.set()
    assert drawn.wait(30)
    assert says(bench.bus, "Bo fails.")
    bench.wait(1)
    assert bench.health.ok
    bench.oled.close()


def test_it_dims_with_the_setting_and_with_the_candles(bench):
    contrasts = []
    for brightness, lit in ((10, 10), (5, 10), (5, 1)):
        bench.show(Display(View("", lights=Lights(lit)), Settings(brightness=brightness)))
        contrasts.append(bench.bus.contrast)
    assert 255 == contrasts[0] > contrasts[1] > contrasts[2] > 0


def test_left_alone_it_creeps_then_dims_then_rests_and_any_change_wakes_it(bench):
    first = columns(bench.bus)
    bench.wait(61)
    assert columns(bench.bus) == (0, *first[:-1])
    bench.wait(10 * 60)
    assert bench.bus.contrast == 1
    bench.wait(20 * 60)
    resting = []
    for _ in range(10):
        resting.append(columns(bench.bus))
        bench.wait(60)
    assert not says(bench.bus, "Ann narrates.")
    assert len(set(resting)) == 10
    bench.show(OTHER)
    assert says(bench.bus, "Bo fails.")
    assert bench.bus.contrast > 1


def test_it_goes_dark_at_the_end_and_on_closing(bench):
    bench.show(replace(DISPLAY, blackout=True))
    assert not bench.bus.on
    bench.show(DISPLAY)
    assert bench.bus.on
    bench.oled.close()
    assert not bench.bus.on
