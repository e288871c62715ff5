"""The pages on the players' phones, and their server."""

import logging
from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.phones.config import Phones
from votive.features.phones.switch import Switch

log = logging.getLogger(__name__)


def build(context: Context) -> Iterator[Part]:
    options, config = context.options, context.config[Phones]
    yield (switch := Switch(context))
    if options.phones is not None and not options.no_screen:
        switch.show_code()
    if options.no_screen and not context.table.settings.phones:
        log.warning("Phones are off. To play by post, add --phones %s:%s", config.host, config.port)


def build_headless(context: Context) -> Part:
    return Switch(context, headless=True)


FEATURE = Feature(Message("Phones"), build, build_headless, {"phones": Phones}, doctor=f"{__name__}.doctor")
