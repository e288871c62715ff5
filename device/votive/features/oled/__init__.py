"""The OLED, on the real I2C bus or a mock one."""

from collections.abc import Iterator
from functools import partial

from votive.core.language import Message
from votive.core.part import Part
from votive.core.refusal import require
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.oled.config import OledWiring


def build(context: Context) -> Iterator[Part]:
    if context.on_a_pi or context.wants_mocks:
        yield from _parts(context, threaded=True)


def _parts(context: Context, *, threaded: bool) -> Iterator[Part]:
    wiring = context.config[OledWiring]
    if wiring.driver == "none":
        return
    from votive.features.health import Health
    from votive.features.oled.mock_bus import MockBus
    from votive.features.oled.panel import Panel, real_bus
    from votive.features.oled.part import Oled, Sender, ThreadedSender

    if context.on_a_pi:
        panel = Panel(wiring, partial(real_bus, wiring.bus))
    else:
        yield (bus := MockBus(wiring))
        panel = Panel(wiring, lambda: bus)
    health = Health("The OLED", Message("The OLED is not answering. Play goes on."), context.say)
    yield Oled(ThreadedSender(panel) if threaded else Sender(panel), health)


def _plug(context: Context, plugged: bool) -> None:
    from votive.features.oled.mock_bus import MockBus

    require(bus := context.find(MockBus), "There is no simulated oled. The config leaves it out.")
    bus.plug(plugged)


FEATURE = Feature(
    Message("The OLED"),
    build,
    partial(_parts, threaded=False),
    {"oled": OledWiring},
    doctor=f"{__name__}.doctor",
    plugs={"oled": _plug},
)
