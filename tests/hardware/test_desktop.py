"""A desktop has mock hardware only while its panel shows it."""

from contextlib import closing

import msgspec
import pygame
import pytest

from votive import games
from votive.app.clock import SimulatedClock
from votive.app.config import Config
from votive.app.device import Device
from votive.core.action import Action
from votive.features import oled, pico, pins, window
from votive.features.context import Options
from votive.features.oled.mock_bus import MockBus
from votive.features.pins.mock_header import MockHeader
from votive.features.window.mock_hardware import MockHardware
from votive.features.window.window import Window


def desktop(data, *, panel=False, bridge=None):
    config = msgspec.convert({"screen": {"panel": panel}}, Config)
    device = Device(config, Options(data, bridge=bridge), games.catalog(), SimulatedClock())
    device.start(package.FEATURE for package in (window, pins, oled, pico))
    device.table.do(Action("new", {"game": "ten-candles", "players": ("Ann", "Bo")}))
    return closing(device)


def test_with_no_panel_nothing_is_simulated(tmp_path):
    with desktop(tmp_path) as device:
        assert [device.parts.find(kind) for kind in (MockHardware, MockHeader, MockBus)] == [None] * 3


@pytest.mark.parametrize(("asked", "flames"), [({"panel": True}, 0), ({"bridge": "simulated"}, 10)])
def test_the_panel_shows_and_works_the_mocks(tmp_path, asked, flames):
    with desktop(tmp_path, **asked) as device:
        hardware = device.parts.find(MockHardware)
        for down in (True, False):
            hardware.drive("next", down)
            device.loop.wait(0.1)
        assert device.console.selected == "Bo"
        assert [level > 0 for level in hardware.leds()] == [True] * 10
        assert hardware.oled_pixels()[0] == (128, 64)
        assert len(hardware.flames()) == flames


@pytest.mark.parametrize(
    ("ends", "selected"), [(pygame.MOUSEBUTTONUP, "Bo"), (pygame.WINDOWFOCUSLOST, "Ann")]
)
def test_a_click_on_the_panel_is_no_tap_if_the_window_loses_the_focus(tmp_path, ends, selected):
    with desktop(tmp_path, panel=True) as device:
        device.loop.wait(0.1)
        shown = device.parts.find(Window)
        point = shown._panel._plan.buttons["next"].move(shown._strip().topleft).center
        for kind in (pygame.MOUSEBUTTONDOWN, ends):
            pygame.event.post(pygame.event.Event(kind, button=1, pos=point))
            device.loop.wait(0.15)
        device.loop.wait(3)
        assert (device.console.selected, device.table.paused) == (selected, False)
