"""The buttons and LEDs: on a Pi's own pins, or on mock ones."""

from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.pins import gpio
from votive.features.pins.buttons import STEADY, Buttons
from votive.features.pins.config import Pins
from votive.features.pins.header import Header
from votive.features.pins.leds import FRAME, Leds
from votive.features.pins.mock_header import MockHeader
from votive.features.pins.wiring_test import WiringTest


def build(context: Context) -> Iterator[Part]:
    if context.on_a_pi:
        yield from _parts(context, Header(gpio.lgpio_factory, context.say), STEADY, FRAME)
    elif context.wants_mocks:
        yield from _mock_parts(context, FRAME)


def build_headless(context: Context) -> Iterator[Part]:
    return _mock_parts(context, frame=1.0)  # No eye sees the LEDs flicker.


def _mock_parts(context: Context, frame: float) -> Iterator[Part]:
    header = MockHeader(context.config[Pins], context.say)
    return _parts(context, header, steady=0.0, frame=frame)  # A mock pin has no noise.


def _parts(context: Context, header: Header, steady: float, frame: float) -> Iterator[Part]:
    yield from (header, Buttons(context, header, steady), Leds(context, header, frame), WiringTest(context))


FEATURE = Feature(
    Message("The buttons and LEDs"), build, build_headless, {"pins": Pins}, doctor=f"{__name__}.doctor"
)
