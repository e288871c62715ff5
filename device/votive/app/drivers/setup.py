"""What it takes to choose a driver, beside the Context that every part gets."""

from collections.abc import Callable
from dataclasses import dataclass

from votive.app.config import Config, Options
from votive.app.mocks import Mocks
from votive.features.context import Context
from votive.hardware import gpio


@dataclass(frozen=True)
class Setup(Context):
    config: Config
    options: Options
    mocks: Mocks
    stop: Callable[[], None]

    @property
    def real_hardware(self) -> bool:
        return not (self.options.headless or self.options.desktop) and bool(gpio.pi_model())
