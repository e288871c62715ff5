"""Building a real device to measure, and making moves on it."""

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from unittest import mock

import msgspec
import pygame

from votive import games
from votive.app.clock import SimulatedClock
from votive.app.config import Config
from votive.app.device import Device
from votive.bench import checks
from votive.core.action import Action
from votive.features.context import Options
from votive.features.feature import Feature
from votive.storage.folder import DataFolder
from votive.storage.saved_games import SavedGames
from votive.table.clock import Clock
from votive.table.history import replayed

WIDTH, HEIGHT = checks.SIZE
DESKTOP = WIDTH, 2 * HEIGHT  # A window leaves some of it free. The dummy driver's is only 1024x768.
LONG_GAME = 10_000
PLAYERS = ("Ann", "Bo", "Cy", "Di")
NEW_GAME = Action("new", {"game": games.HEADLINE, "players": PLAYERS})
# The same on a desktop, on a Pi's console and over SSH. What a display adds, it adds to the floor too.
UNSEEN = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
# As the table itself opens an X window, so that the floor is not slowed by OpenGL.
_X11 = {"SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0", "SDL_VIDEO_WINDOW_POS": "0,0"}
IN_A_WINDOW = "VOTIVE_BENCH_WINDOW"  # A variable, so that every process that is started hears of it.


def surroundings() -> dict[str, str]:
    """SDL's variables: off screen, unless `votive bench --window` has asked for a real one."""
    return UNSEEN | (_X11 if IN_A_WINDOW in os.environ else {})


def device(
    data: Path,
    features: Iterable[Feature] = (),
    *,
    bridge: str | None = None,
    phones: str | None = None,
    clock: Clock | None = None,
    fullscreen: bool = False,
) -> Device:
    """A device with these parts. Its screen, if it has one, is 1080p."""
    os.environ.update(surroundings())
    config = msgspec.convert(
        {"screen": {"panel": False, "fullscreen": fullscreen, "width": WIDTH, "height": HEIGHT}}, Config
    )
    os.environ.pop("VOTIVE_NETWORK_BUS", None)
    options = Options(data, seed=1, bridge=bridge, phones=phones, desktop=True)
    made = Device(config, options, games.catalog(), clock or SimulatedClock())
    desktop = checks.SIZE if fullscreen else DESKTOP
    with mock.patch.object(pygame.display, "get_desktop_sizes", return_value=[desktop]):
        made.start(features)
    return made


def bare_window() -> pygame.Surface:
    os.environ.update(surroundings())
    pygame.display.init()
    pygame.display.set_mode((WIDTH, HEIGHT))
    return screen()


def screen() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface
    checks.full_size(surface.get_size())
    return surface


def presenting(heard: Callable[[], None]) -> AbstractContextManager[object]:
    """Call `heard` each time that a frame, or part of one, has gone to the display."""

    def and_tell(present: Callable[..., None], *areas: object) -> None:
        present(*areas)
        heard()

    flip, update = partial(and_tell, pygame.display.flip), partial(and_tell, pygame.display.update)
    return mock.patch.multiple(pygame.display, flip=flip, update=update)


def tap_for(action: Action) -> str:
    """The button that makes one of `next_move`'s rolls, or accepts it."""
    return "ok" if action.verb == "accept" else f"seat{PLAYERS.index(str(action.args['who'])) + 1}"


def check_picture(measured: Device) -> None:
    """Let any animation finish, and make sure that the window then holds the whole picture."""
    measured.loop.wait(5)
    checks.whole_picture(screen(), measured.display)


def moves_on_disk(data: Path) -> int:
    """In the folder's first game."""
    journal, _ = SavedGames(DataFolder(data)).read(1)
    return replayed(journal, games.catalog(), "The benchmark's game").length


def unsaved(played: Device) -> AbstractContextManager[object]:
    """For setting up: nothing is written until the next flush after this."""
    return mock.patch.object(played.saved_games, "flush")


def stored_game(data: Path, moves: int) -> None:
    """Leave a game of that many moves in the folder, or one more if that closes its last roll."""
    made = device(data)
    made.table.do(NEW_GAME)
    # One commit for them all: an SD card would take minutes over ten thousand.
    with unsaved(made):
        for _ in range(moves - 1):
            made.table.do(next_move(made))
        if next_move(made).verb == "accept":
            made.table.do(Action("accept"))
    made.close()


def next_move(played: Device) -> Action:
    """An endless scene: rolls that succeed, each accepted, and the pool refilled when it runs low."""
    facts = played.table.facts()
    assert facts
    if facts["roll"]:
        return Action("accept")
    if facts["pool"] < 7:
        return Action("fix-pool", {"pool": 10})
    played.dice.queue[:] = [6]
    return Action("roll", {"who": PLAYERS[played.table.beat.serial // 2 % len(PLAYERS)]})
