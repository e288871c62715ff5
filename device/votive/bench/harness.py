"""A real device to measure, and a steady hand to play it."""

import os
from pathlib import Path

import pygame

from votive import games
from votive.app.clock import SimulatedClock
from votive.app.config import Config, Options, Screen
from votive.app.device import Device
from votive.app.drivers import screen as wire_screen
from votive.bench import checks
from votive.core.action import Action
from votive.storage.saved_games import SavedGames
from votive.table.table import Table

WIDTH, HEIGHT = checks.SIZE
LONG_GAME = 10_000
PLAYERS = ("Ann", "Bo", "Cy", "Di")
# The same on a desktop, on a Pi's console and over SSH. What a display adds, it adds to the floor too.
UNSEEN = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def device(
    data: Path, *, screen: bool = False, bridge: str | None = None, phones: str | None = None
) -> Device:
    """The bare table, or with `screen` one that draws at 1080p."""
    os.environ.update(UNSEEN)
    config = Config(screen=Screen(panel=False, width=WIDTH, height=HEIGHT))
    options = Options(data, seed=1, bridge=bridge, phones=phones, desktop=True)
    made = Device(config, options, games.catalog(), SimulatedClock())
    if screen:
        # The window never outgrows the desktop, and the dummy driver's is 1024x768.
        desktops, pygame.display.get_desktop_sizes = pygame.display.get_desktop_sizes, lambda: [checks.SIZE]
        try:
            wire_screen.connect(made)
        finally:
            pygame.display.get_desktop_sizes = desktops
    return made


def screen() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface
    checks.full_size(surface.get_size())
    return surface


def check_picture(measured: Device) -> None:
    """Let any animation finish, and make sure that the window then holds the whole picture."""
    measured.loop.wait(5)
    assert measured.loop.display
    checks.whole_picture(screen(), measured.loop.display)


def moves_on_disk(data: Path) -> int:
    """In the folder's first game."""
    return SavedGames(data, games.catalog()).read(1).length


def stored_game(data: Path, moves: int) -> None:
    """Leave a game of that many moves in the folder, or one more if that closes its last roll."""
    made = device(data)
    table = made.table
    table.do(Action("new", {"game": games.HEADLINE, "players": PLAYERS}))
    journal = table.game_in_play().journal
    assert journal
    # One commit for them all: an SD card would take minutes over ten thousand.
    with journal.batch():
        for _ in range(moves - 1):
            table.do(next_move(table))
        if next_move(table).verb == "accept":
            table.do(Action("accept"))
    made.close()


def next_move(table: Table) -> Action:
    """An endless scene: rolls that succeed, each accepted, and the pool refilled when it runs low."""
    facts = table.facts()
    assert facts
    if facts["roll"]:
        return Action("accept")
    if facts["pool"] < 7:
        return Action("fix-pool", {"pool": 10})
    table.cup.queue[:] = [6]
    return Action("roll", {"who": PLAYERS[table.game_in_play().length // 2 % len(PLAYERS)]})
