"""Memory over a simulated night of twelve hours, with everything on. Linux only: it reads /proc."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pygame

from votive.app.clock import SimulatedClock
from votive.app.device import Device
from votive.app.features import FEATURES
from votive.bench import checks, harness, proc, start
from votive.core.action import Action
from votive.core.game import Press
from votive.core.refusal import Refusal
from votive.features.oled.mock_bus import MockBus
from votive.games import catalog
from votive.table.table import Table

HOURS = 12
FRAMES_A_MOVE = 12


def measure(folder: Path, rounds: int = 40) -> dict[str, float]:
    """`rounds` is the number of moves in each hour."""
    proc.require_linux()
    code = f"{start.BARE}print(open('{proc.STATUS}').read())"
    bare = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | harness.surroundings(), text=True
    )
    device = harness.device(folder, FEATURES, bridge="simulated", phones="127.0.0.1:0")
    table, clock, held = device.table, device.clock, []
    assert isinstance(clock, SimulatedClock)
    games = list(catalog())
    for hour in range(HOURS):
        table.do(Action("new", {"game": games[hour % len(games)], "players": harness.PLAYERS}))
        for move in range(rounds):
            _play_on(table, harness.PLAYERS[move % len(harness.PLAYERS)])
            for _ in range(FRAMES_A_MOVE):
                device.loop.turn()
                clock.elapsed += 0.15
            clock.elapsed = (hour + (move + 1) / rounds) * 3600
        checks.check(table.record().length > 1 and table.saved, "An hour passed with no move.")
        held.append(proc.resident(proc.STATUS.read_text()))
    peak = proc.peak(proc.STATUS.read_text())
    table.do(harness.NEW_GAME)
    harness.check_picture(device)
    _check_parts(device)
    device.close()
    # Each game has been played once by the end of the first stretch, so the caches are warm.
    early, late = max(held[: len(games)]), max(held[-len(games) :])
    return {"bare": proc.peak(bare), "peak": peak, "early": early, "late": late}


def _check_parts(device: Device) -> None:
    status = device.parts.status()
    working = all(map(status.get, ("leds", "bridge_candles", "join_url"))) and device.parts.find(MockBus)
    checks.check(working and pygame.mixer.get_init(), "A part was off.")


def _play_on(table: Table, who: str) -> None:
    presses: tuple[Press, ...] = ("push", "ok", "seat")
    for press in presses:
        with suppress(Refusal):
            shortcut = table.shortcut(press, who)
            fields = table.offer(shortcut.verb, shortcut.args).fields
            table.do(Action(shortcut.verb, {field.key: field.value for field in fields}))
            return
