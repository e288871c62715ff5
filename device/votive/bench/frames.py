"""What a frame costs, beside one full-screen blit in the same run."""

import random
import statistics
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import pygame
from msgspec.structs import replace

from votive.bench import checks, harness
from votive.bench.checks import SIZE
from votive.core.display import Beat, Display, Hint
from votive.core.settings import Settings
from votive.core.view import Die, Meter, Seat, Told, View
from votive.screen.drawing.paint import dark
from votive.screen.picture import Picture

_FRAME = 1 / 30
_NAMES = ("Mara", "Ines", "Tobias", "Wren", "Odile")
_ARRANGEMENTS = (Settings(), Settings(rotation=90), Settings(layout="flat"))
_FRAMES = 30  # The second in which dice tumble and a card catches.


def measure(_folder: Path, rounds: int = 9) -> dict[str, float]:
    """Seconds for a blit, and for a frame of the slowest of the upright, turned and flat pictures."""
    runs = [_measure_with(settings, rounds) for settings in _ARRANGEMENTS]
    blit = statistics.median(run["blit"] for run in runs)
    return {name: max(run[name] / run["blit"] for run in runs) * blit for name in runs[0]}


def _measure_with(settings: Settings, rounds: int) -> dict[str, float]:
    """Each figure is the median over several rolls of the mean over a second of frames.

    "animated" has ten dice tumbling under a burning card.
    """
    screen, spare, other = harness.bare_window(), dark(*SIZE), dark(*SIZE)
    other.fill((1, 2, 3))
    picture, dice = Picture(), random.Random(1)
    picture.show(_roll(0, dice, settings), -60)  # Only a change of Display starts an animation.
    results = []
    for serial in range(1, rounds + 1):
        now, display = serial * 60.0, _roll(serial, dice, settings)
        picture.show(display, now)
        _present(picture, screen, now)
        taken = {"animated": 0.0, "steady": 0.0, "blit": 0.0}
        for name, start in (("animated", now), ("steady", now + 30)):
            for frame in range(1, _FRAMES + 1):
                taken[name] += _timed(_present, picture, screen, start + frame * _FRAME) / _FRAMES
                taken["blit"] += _timed(spare.blit, other, (0, 0)) / _FRAMES / 2
        results.append(taken)
    _check(picture, screen, display, now)
    return {name: statistics.median(taken[name] for taken in results) for name in results[0]}


def _present(picture: Picture, screen: pygame.Surface, now: float) -> None:
    pygame.display.update(picture.update(screen, now))


def _check(picture: Picture, screen: pygame.Surface, display: Display, rolled_at: float) -> None:
    _present(picture, screen, rolled_at + 31)
    checks.whole_picture(screen, display)
    _present(picture, screen, rolled_at + 0.1)
    checks.check(not checks.is_whole(screen, display), "Its dice never tumbled.")


def _timed(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def _roll(serial: int, dice: random.Random, settings: Settings) -> Display:
    who = _NAMES[serial % len(_NAMES)]
    faces = [dice.randint(1, 6) for _ in range(10)]
    view = View(
        "Ten Candles",
        "Scene 1",
        headline=f"{who} succeeds with {faces.count(6)} sixes and narrates; {faces.count(1)} dice are lost.",
        prompt=f"{who} may burn their Virtue to throw the 1s again.",
        dice=tuple(Die(6, face, mark="hit" if face == 6 else "lost" if face == 1 else "") for face in faces),
        meters=(Meter("Pool", 10, 10),),
        seats=tuple(Seat(name, "Virtue", (Meter("Hope", 1, style="sparks"),)) for name in _NAMES),
    )
    view = replace(view, seats=tuple(replace(seat, spotlit=seat.name == who) for seat in view.seats))
    cues = (Told("", "burn", who, "Virtue"), Told("", "roll", who))
    hints = (Hint.tap("ok", "Accept"), Hint.held("burn", f"{who} burns the Virtue"), Hint.held("ok", "Menu"))
    return Display(view, settings, Beat(serial, cues), _NAMES[0], hints)
