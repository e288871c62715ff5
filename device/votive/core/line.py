"""A line of the story: a truth, or something that the table asked to have remembered."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct


class StoryLine(Struct, frozen=True, kw_only=True):
    key: str  # Permanent, unlike its number, which is used again after an undo.
    number: int  # From 1, among all the lines that are not undone, struck ones included.
    kind: Literal["truth", "story"]
    who: str  # A player, GM, or nobody in particular.
    heading: str  # Its scene, with the title if there is one.
    words: str = ""
    by_ear: bool = False  # The words were transcribed from its take.
    voice: str = ""  # The name of its take, while that is kept.
    voice_seconds: float | None = None
    waiting: bool = False  # Its take has yet to be transcribed.
    truth: int | None = None  # Its number among the truths, which is what `replaces` counts.
    struck: bool = False
    replaces: int | None = None
    replaced_by: int | None = None

    @property
    def stands(self) -> bool:
        return not (self.struck or self.replaced_by)


# Called only when wanted, since the first call reads the whole game.
StorySource: TypeAlias = Callable[[], Sequence[StoryLine]]
