"""Choosing the drivers for the pins and the OLED: real ones on a Pi, and mocks elsewhere or when headless."""

from functools import partial

from votive.app.device import Device
from votive.console.dialogs import Entry, Question
from votive.console.main_menu import DEVICE
from votive.core.display import Menu
from votive.features.wiring_test import WiringTest
from votive.hardware import gpio
from votive.hardware.header import Header
from votive.hardware.power import Power
from votive.hardware.watchdog import Watchdog


def has_real_parts(device: Device) -> bool:
    return not (device.options.headless or device.options.desktop) and bool(gpio.pi_model())


def connect(device: Device) -> WiringTest:
    headless = device.options.headless
    real = has_real_parts(device)
    with device.optional("The buttons and LEDs"):
        _header(device, real)
    if device.config.oled.driver != "none":
        with device.optional("The OLED"):
            from votive.app.drivers import oled as wire_oled

            wire_oled.connect(device, real)
    pins = device.config.pins
    test = WiringTest(device.console, pins.buttons(), pins.candles())
    device.loop.add(test)
    device.menus.entries.append(Entry("Wiring test", test.start, group=DEVICE))
    if not headless and (watchdog := Watchdog.from_environment()):
        device.loop.add(watchdog)
        if real:  # A Pi that runs Votive as a service is the appliance.
            _power(device)
    return test


def _header(device: Device, real: bool) -> None:
    pins = device.config.pins
    wired = partial(Header, pins, clock=device.clock.now, on_edge=device.loop.put, notice=device.table.say)
    if device.options.headless:
        wired = partial(wired, frame=1.0)  # Nobody watches the flicker.
    if real:
        header = wired(gpio.lgpio_factory)
    else:
        factory, buttons = gpio.mock_factory(), pins.buttons()
        header = wired(lambda: factory)
        device.mocks.drive = lambda button, down: gpio.drive(factory, buttons[button], down)
        device.mocks.leds = header.levels
    device.hardware["leds"] = header.lit
    device.loop.add(header)


def _power(device: Device) -> None:
    menus, power = device.menus, Power(device.table.say)

    def ask() -> None:
        fate = "The game is saved." if device.table.shelf.saved else "The latest moves are not saved."
        menus.open(Question(menus, Menu("Power off?", (fate,)), switch_off))

    def switch_off() -> None:
        menus.close()
        power.off()

    device.loop.add(power)
    menus.entries.append(Entry("Power off", ask, group=DEVICE))
