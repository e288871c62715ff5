"""While a scene is quiet, the truths that bind it surface one at a time."""

from msgspec.structs import replace

from votive.core import story
from votive.core.display import Display, Drift
from votive.core.line import StoryLine
from votive.core.part import Change, Layer, Part
from votive.features.context import Context
from votive.features.staging import Staging

FIRST_AFTER = 40.0
EACH, LEAVING = 20.0, 2.0  # Seconds for one truth, and for its fading out at the end of them.


class SurfacingTruths(Part):
    """It needs no deadline, since the Display is composed twice a second anyway."""

    layer = Layer.PROMPTS

    def __init__(self, context: Context) -> None:
        self._table, self._staging = context.table, context.find(Staging)
        self._known: list[StoryLine] | None = None

    def on_change(self, change: Change) -> None:
        self._known = None

    def overlay(self, display: Display) -> Display:
        quiet_for = self._staging.idle_for - FIRST_AFTER
        if quiet_for < 0 or not _is_free(display) or not (truths := self._truths()):
            return display
        turn, age = divmod(quiet_for, EACH)
        line = truths[int(turn) % len(truths)]
        leaving = age >= EACH - LEAVING and len(truths) > 1 and not display.settings.reduced_motion
        return replace(display, truth=Drift(line.number, line.words, story.speaker(line.who), "", leaving))

    def _truths(self) -> list[StoryLine]:
        """Those that stand and have words: this scene's in order, and then each earlier scene's."""
        if self._known is None:
            lines = [line for line in self._table.story if line.kind == "truth" and line.words]
            scenes = [line.heading for line in lines]
            standing = (line for line in lines if line.stands)
            self._known = sorted(standing, key=lambda line: -scenes.index(line.heading))
        return self._known


def _is_free(display: Display) -> bool:
    taken = display.menu or display.paused or display.notice or display.interlude or display.lantern
    return display.view.stage in ("play", "finale") and not (taken or display.holding or display.recording)
