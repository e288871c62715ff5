"""Gamepads and USB buttons. They need no window."""

from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features.context import Context
from votive.features.feature import Feature, nothing


def build(context: Context) -> Iterator[Part]:
    from votive.features.controllers.known import Known
    from votive.features.controllers.part import Controllers
    from votive.features.controllers.presses import Presses, TaughtKeys

    known, presses = Known(context.data), Presses(context)
    yield from (Controllers(context, known, presses), TaughtKeys(presses, known, context.clock.now))


FEATURE = Feature(Message("Gamepads and USB buttons"), build, headless=nothing)
