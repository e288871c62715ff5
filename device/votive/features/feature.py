"""What a feature is: its parts, its tables in the config, its check for the doctor, and its commands."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from votive.core.language import Label
from votive.core.part import Part
from votive.features.config import Section
from votive.features.context import Context

Builder: TypeAlias = Callable[[Context], Part | Iterable[Part]]


class Feature(NamedTuple):
    """A builder imports any large library as it runs, so that a slow or broken one costs only its feature.

    Feature(Message("The OLED"), build, headless=build_headless, config={"oled": OledWiring})
    """

    name: Label  # For the notice that it could not start.
    build: Builder
    headless: Builder | None = None  # Used in place of `build` in headless mode, to choose simulated drivers.
    config: Mapping[str, type[Section]] = {}  # By their names in the file.
    doctor: str = ""  # A module whose `CHECKS`, by the part's name, each take a Checkup and yield Findings.
    commands: Mapping[
        str, Callable[..., None]
    ] = {}  # Headless ones, by usage. Each takes a Context and words.
    plugs: Mapping[
        str, Callable[[Context, bool], None]
    ] = {}  # What `unplug` and `replug` do, by the part's name.


def nothing(context: Context) -> Iterable[Part]:
    return ()
