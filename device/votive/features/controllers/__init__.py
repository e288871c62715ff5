"""Gamepads and USB buttons. They need no window."""

from votive.core.language import Message
from votive.core.part import Part
from votive.features.context import Context
from votive.features.feature import Feature, nothing


def build(context: Context) -> Part:
    from votive.features.controllers.part import Controllers

    return Controllers(context)


FEATURE = Feature(Message("Gamepads and USB buttons"), build, headless=nothing)
