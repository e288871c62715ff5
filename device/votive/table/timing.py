"""The notes that time a night. The parts that count them down save them once a minute."""

import math
from collections.abc import Sequence

import msgspec

from votive.core import reserved
from votive.core.move import Notes
from votive.core.settings import Settings

FINISH, BURN_DOWN = reserved.NOTE_PREFIX + "finish", "night"
SAVE_EVERY = 60.0


class Finish(msgspec.Struct):
    """When the night should end, as seconds left, since most Pis do not know the time."""

    minutes: int  # As it was set.
    left: float
    saved_at: float  # On the wall clock.
    # The seconds and the lights that were left when play began. The scenes share those seconds.
    planned: float = 0.0
    lights: int = 0


class BurnDown(msgspec.Struct):
    luck: list[float]  # From 0 to 1 for each candle, by how many are lit when its turn comes.
    elapsed: float = 0.0
    not_before: float = 0.0


def finish_of(notes: Notes) -> Finish | None:
    return msgspec.json.decode(notes.get(FINISH, "null"), type=Finish | None)


def burn_down_of(notes: Notes) -> BurnDown | None:
    return msgspec.json.decode(notes.get(BURN_DOWN, "null"), type=BurnDown | None)


def finish_note(minutes: int, wall: float) -> dict[str, str]:
    return {FINISH: msgspec.json.encode(Finish(minutes, minutes * 60, wall)).decode() if minutes else ""}


def planned_pace(notes: Notes, scene_lengths: Sequence[float]) -> float:
    """The seconds to a roll that would end the night on time, or 0 with no plan."""
    finish = finish_of(notes)
    rolls = sum(scene_lengths[: finish.lights]) if finish else 0
    return finish.planned / rolls if finish and rolls else 0


def burns_out_in(notes: Notes, settings: Settings) -> float:
    """Seconds until burn-down has put out the last candle, at the latest."""
    if not settings.burn_down:
        return math.inf
    if finish := finish_of(notes):
        return max(0, finish.left)
    return max(0, settings.night_minutes * 60 - (burn_down_of(notes) or BurnDown([])).elapsed)
