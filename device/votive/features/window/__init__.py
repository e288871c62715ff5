"""The main screen: a window on a desktop, or the whole screen of a Pi."""

from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from votive.core import limits
from votive.core.action import Action
from votive.core.buttons import Edge
from votive.core.language import Message, tr
from votive.core.part import Part
from votive.core.refusal import Refusal, require
from votive.features import machine
from votive.features.config import Section
from votive.features.context import Context
from votive.features.feature import Feature, nothing
from votive.features.pico.config import Bridge
from votive.features.pins.config import Pins

if TYPE_CHECKING:
    from votive.features.window.mock_hardware import MockHardware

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
        hardware = _mock_hardware(context)
        yield _window(context, hardware)
        if hardware:
            yield hardware
    except Exception as error:
        if context.on_a_pi or isinstance(error, Refusal):
            raise
        raise Refusal(f"The window cannot open: {error!r}. Reinstall Votive, or use --headless.") from error


def _mock_hardware(context: Context) -> "MockHardware | None":
    """For the panel, if there is to be one. A benchmark draws the picture alone, even with a Pico."""
    wanted = context.config[Screen].panel or (_has_a_simulated_pico(context) and not context.options.desktop)
    if context.on_a_pi or not wanted:
        return None
    from votive.features.window.mock_hardware import MockHardware

    return MockHardware(context)


def _has_a_simulated_pico(context: Context) -> bool:
    return (context.options.bridge or context.config[Bridge].port) == "simulated"


def _window(context: Context, hardware: "MockHardware | None") -> Part:
    from votive.features.window.backlight import Backlight
    from votive.features.window.keys import PANEL, Taught
    from votive.features.window.panel import Panel
    from votive.features.window.window import Window

    pi, screen, buttons = context.on_a_pi, context.config[Screen], context.config[Pins].buttons()

    def on_button(name: str, down: bool, source: str) -> None:
        if hardware and source == PANEL:
            hardware.drive(name, down)
        else:
            context.put(Edge(name, down, context.clock.now(), source))

    def on_cancel(name: str, source: str) -> None:
        context.put(Edge(name, False, context.clock.now(), source, void=True))
        on_button(name, False, source)

    @cache
    def taught() -> Taught:
        from votive.features.controllers.presses import TaughtKeys

        return TaughtKeys(context)

    panel = Panel(list(buttons), hardware, pico=_has_a_simulated_pico(context)) if hardware else None
    window = Window(
        panel=panel,
        fullscreen=pi or screen.fullscreen,
        console=pi and machine.on_the_console(),
        size=(screen.width, screen.height),
        on_button=on_button,
        on_cancel=on_cancel,
        on_input=context.put,
        on_quit=context.stop,
        on_notice=context.say,
        on_volume=lambda steps: context.put(partial(_turn_volume, context, steps)),
        backlight=Backlight() if pi else None,
        clock=context.clock.now,
        taught=taught,
    )
    # A Pi's screen may simply be off. The window keeps trying, and play goes on without it.
    require(window.open() or pi, NO_DISPLAY)
    return window


def _turn_volume(context: Context, steps: int) -> None:
    volume = min(max(context.table.settings.volume + steps, 0), 10)
    context.table.do(Action("set", {"volume": volume, "mute": False}))
    context.say(tr("The volume is {volume} out of 10.", volume=volume))


FEATURE = Feature(Message("The screen"), build, nothing, {"screen": Screen}, doctor=f"{__name__}.doctor")
