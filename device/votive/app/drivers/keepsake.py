"""The chronicle, saved from the menu. A desktop can open it too."""

from collections.abc import Iterator

from votive.app.drivers.setup import Setup
from votive.core.part import Part
from votive.features.keepsake import Keepsake, open_in_browser


def build(setup: Setup) -> Iterator[Part]:
    on_a_desktop = setup.options.windowed and not setup.real_hardware
    yield Keepsake(setup, open_in_browser if on_a_desktop else None)
