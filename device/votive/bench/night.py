"""The slowest frame of a whole night of Ten Candles, with nothing painted beforehand."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import thread_time
from unittest import mock

from votive import games
from votive.app.device import Device
from votive.bench import checks, harness
from votive.core.action import Action, Value
from votive.core.display import Display
from votive.core.view import LIGHTS
from votive.features import window
from votive.features.feature import Feature
from votive.features.staging import Staging
from votive.features.window.window import Window

_A_GLANCE, _A_ROLL = 1.5, 4.5  # Seconds. The longer takes in the dice, the verdict and a big moment.
_HITS, _MISSES = (6, 2, 3, 4, 5) * 4, (2, 3, 4) * 7
_SIGHTS = {"roll", "burn", "snuff", "menu", "hope", "brink", "martyr", "death", "ritual", "last-candle"}


def measure(folder: Path, scenes: int = 10) -> dict[str, float]:
    """In processor time, since the worst of thousands of frames would otherwise be some other program's."""
    device = harness.device(folder, (window.FEATURE, Feature("The staging", Staging)))
    screen = device.parts.find(Window)
    assert screen
    frames, blits, seen = list[float](), list[float](), set[str]()
    show, step = screen.show, screen.step

    def timed_show(display: Display, now: float) -> None:
        seen.update(_sights(display))
        frames.append(_timed(show, display, now))

    spare, picture = harness.screen().copy(), harness.screen().copy()
    with mock.patch.multiple(screen, show=timed_show, step=lambda now: frames.append(_timed(step, now))):
        for seconds in _night(device, scenes):
            device.loop.wait(seconds)
            blits += (_timed(spare.blit, picture, (0, 0)) for _ in range(5))
        checks.check(not (missed := _SIGHTS - seen), f"The night had no {', '.join(sorted(missed))}.")
        device.table.do(harness.NEW_GAME)
        harness.check_picture(device)
    device.close()
    return {"worst": max(frames), "blit": statistics.median(blits)}


def _timed(work: Callable[..., object], *arguments: object) -> float:
    began = thread_time()
    work(*arguments)
    return thread_time() - began


def _sights(display: Display) -> set[str]:
    over_it = {display.interlude.kind} if display.interlude else {"menu"} if display.menu else set()
    return over_it | {told.cue for told in display.beat.cues}


def _night(device: Device, scenes: int) -> Iterator[float]:
    """Plays, and after each move yields how many seconds to watch it for."""
    ann, bo, cy, di = harness.PLAYERS

    def do(verb: str, dice: Sequence[int] = (), **answers: Value) -> None:
        device.dice.queue[:] = dice
        device.table.do(Action(verb, answers))

    def phase() -> object:
        return (device.table.facts() or {})["phase"]

    def end_the_ritual() -> None:
        while phase() == "truths":
            do("truth")

    yield _A_GLANCE
    do("new", game=games.HEADLINE, players=harness.PLAYERS, rules="published")
    do("stack", who=ann, order=("moment", "vice", "virtue"))
    do("fix-stack", who=cy, cards=("brink",))
    yield _A_GLANCE
    device.console.open_menu()
    device.loop.show()
    yield _A_GLANCE
    device.console.menus.close()
    do("roll", _HITS, who=ann, moment=True)
    yield _A_ROLL
    do("accept")
    yield _A_ROLL
    do("roll", (1, *_HITS), who=bo)
    yield _A_GLANCE
    do("burn", _HITS)
    yield _A_ROLL
    do("roll", _MISSES, who=cy)
    yield _A_GLANCE
    do("brink", _HITS)
    yield _A_ROLL
    do("roll", _MISSES, who=di, dire=True)
    yield _A_GLANCE
    do("martyr", who=di)
    yield _A_ROLL
    end_the_ritual()
    if scenes < LIGHTS:
        do("fix-candles", candles=scenes)
    while device.table.view().lights.lit > 1:
        do("roll", _MISSES, who=bo)
        yield _A_GLANCE
        if phase() != "truths":
            do("accept")
        yield _A_ROLL
        end_the_ritual()
        yield _A_GLANCE
    for who in (ann, bo, cy):
        do("kill", who=who)
        yield _A_ROLL
    yield _A_ROLL
