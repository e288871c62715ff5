"""A Pico, real or simulated, and the flames that it watches."""

from collections.abc import Iterator
from typing import Any

from votive.core.form import values
from votive.core.language import Message
from votive.core.part import Part
from votive.core.refusal import require
from votive.core.view import LIGHTS
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.pico import config


def build(context: Context) -> Iterator[Part]:
    port = context.options.bridge or context.config[config.Bridge].port
    if port == "simulated":
        from votive.features.pico import simulated

        yield from simulated.parts(context, all_lit=False)
    elif port:
        from votive.features.pico.bridge import Bridge
        from votive.features.pico.calibration import Calibration
        from votive.features.pico.watch import Flames
        from votive_bridge.link import Link
        from votive_bridge.ports import Finder

        flames = Flames(context, Calibration(context.data, "flames.json"))
        yield from (Bridge(context, Link(Finder(port)), flames), flames)


def build_headless(context: Context) -> Iterator[Part]:
    if port := context.options.bridge:
        require(
            port == "simulated", "--headless opens no real port. Use --bridge simulated, or drop --headless."
        )
        from votive.features.pico import simulated

        yield from simulated.parts(context, all_lit=True)


def _flame(context: Context, number: str, state: str) -> None:
    pico, place = _simulated(context), values.whole(number, "The flame", 1, LIGHTS) - 1
    pico.set_flame(place, values.one_of(state, "The flame", ["out", "lit"]) == "lit")


def _simulated(context: Context) -> Any:
    from votive.features.pico.simulated import SimulatedPico

    require(pico := context.find(SimulatedPico), "There is no simulated Pico. Start with --bridge simulated.")
    return pico


FEATURE = Feature(
    Message("The Pico"),
    build,
    build_headless,
    {"bridge": config.Bridge},
    doctor=f"{__name__}.doctor",
    commands={"flame N out|lit": _flame},
    plugs={"bridge": lambda context, plugged: _simulated(context).plug(plugged)},
)
