"""The main screen: a window on a desktop, or the whole screen of a Pi."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from votive.core import limits
from votive.core.language import Message
from votive.core.part import Part
from votive.core.refusal import Refusal, require
from votive.features import machine
from votive.features.config import Section
from votive.features.context import Context
from votive.features.feature import Feature, nothing
from votive.features.pico.config import Bridge
from votive.features.pins.config import Pins

Pixels = Annotated[int, Meta(ge=160, le=limits.SCREENSHOT_PIXELS)]


class Screen(Section, frozen=True):
    """The window on a desktop. A Pi always uses its whole screen."""

    fullscreen: bool = False
    panel: bool = False  # Mock buttons, LEDs and an OLED under the picture, for developers.
    width: Pixels = 1024
    height: Pixels = 768


NO_DISPLAY = (
    "There is no display to open a window on. "
    "Use `votive play --headless` to play in text, or `--no-screen` for an OLED or phones alone."
)


def build(context: Context) -> Iterator[Part]:
    """A Pi plays on by its buttons. A desktop with no window could only hang, so it does not start."""
    if context.options.no_screen:
        return
    try:
        yield from _parts(context)
    except Exception as error:
        if context.on_a_pi or isinstance(error, Refusal):
            raise
        raise Refusal(f"The window cannot open: {error!r}. Reinstall Votive, or use --headless.") from error


def _parts(context: Context) -> Iterator[Part]:
    from votive.features.window.backlight import Backlight
    from votive.features.window.window import Window

    pi, screen, options = context.on_a_pi, context.config[Screen], context.options
    pico = (options.bridge or context.config[Bridge].port) == "simulated"
    panel = hardware = None
    if not pi and (screen.panel or (pico and not options.desktop)):  # A benchmark draws the picture alone.
        from votive.features.window.mock_hardware import MockHardware
        from votive.features.window.panel import Panel

        hardware = MockHardware(context)
        panel = Panel(list(context.config[Pins].buttons()), hardware, pico=pico)
    window = Window(
        context,
        (screen.width, screen.height),
        fullscreen=pi or screen.fullscreen,
        console=pi and machine.on_the_console(),
        panel=panel,
        backlight=Backlight() if pi else None,
    )
    # A Pi's screen may simply be off. The window keeps trying, and play goes on without it.
    require(window.open() or pi, NO_DISPLAY)
    yield window
    if hardware:
        yield hardware


FEATURE = Feature(Message("The screen"), build, nothing, {"screen": Screen}, doctor=f"{__name__}.doctor")
