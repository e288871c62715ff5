"""A game's story lines, gathered from its moves, its notes and its takes."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from votive.core import naming, reserved, story
from votive.core.line import StoryLine
from votive.core.move import Notes
from votive.core.view import Said, Told, View
from votive.core.words import headed
from votive.storage.journal import VOICE_NOTE
from votive.voice.recordings import Recording, Recordings

ASIDE_NOTE = reserved.NOTE_PREFIX + "aside/"  # Followed by the line's key.


class Aside(msgspec.Struct, frozen=True, omit_defaults=True):
    """A line that was spoken during play. It is a note, not a move, so keeping it changes nothing else."""

    who: str  # A player's id, GM, or nobody in particular.
    after: int  # The seq of a move.
    beat: int | None = None  # Which of that move's Tolds it is told of. If any, it is undone with the move.

    @property
    def order(self) -> float:
        """Among the asides that follow one move."""
        return math.inf if self.beat is None else self.beat

    def told(self, names: dict[str, str]) -> Told:
        """`names` are the players', by their ids."""
        return story.told("story", names.get(self.who, ""), Said(beat=self.beat))


class StoryMove(NamedTuple):
    """A move that adds a line to the story, or strikes one; or an aside."""

    seq: int | str  # An aside has its key here.
    told: tuple[Told, ...]
    view: View  # Just after it.


class LineWriter:
    """Gives a line its words: an amendment first, then what was typed, and only then what was heard."""

    def __init__(self, notes: Notes, recordings: Recordings) -> None:
        self._notes, self._recordings = notes, recordings

    def retold(self, seq: int, told: tuple[Told, ...]) -> tuple[Told, ...]:
        if not any(part.said for part in told):
            return told
        return tuple(self._retold(key, part) for key, part in _keyed(seq, told))

    def asides(self) -> Iterator[tuple[str, Aside]]:
        """Each that has a voice or words, with its key."""
        keys = (note.removeprefix(ASIDE_NOTE) for note in self._notes if note.startswith(ASIDE_NOTE))
        for key in keys:
            take = self._take(key)
            if take.size or take.words or story.AMENDED_NOTE + key in self._notes:
                yield key, msgspec.json.decode(self._notes[ASIDE_NOTE + key], type=Aside)

    def lines(self, moves: Iterable[StoryMove]) -> tuple[StoryLine, ...]:
        lines: list[StoryLine] = []
        truths: list[int] = []  # The places of those that stand.
        for seq, told, view in moves:
            for key, part in _keyed(seq, told):
                if part.strikes and truths:
                    place = truths.pop()
                    lines[place] = replace(lines[place], struck=True)
                if part.said:
                    if part.cue == "truth":
                        truths.append(len(lines))
                    lines.append(self._line(key, len(lines) + 1, part, view))
        for number, place in enumerate(truths, 1):
            line = lines[place] = replace(lines[place], truth=number)
            if line.replaces and line.replaces < number:
                earlier = truths[line.replaces - 1]
                lines[earlier] = replace(lines[earlier], replaced_by=number)
        return tuple(lines)

    def _retold(self, key: str, told: Told) -> Told:
        return worded(told, self._typed(key, told) or self._take(key).words or "") if told.said else told

    def _line(self, key: str, number: int, told: Told, view: View) -> StoryLine:
        assert told.said
        typed, take = self._typed(key, told), self._take(key)
        title = "" if view.stage == "ritual" else self._notes.get(naming.SCENE_NOTE + view.scene, "")
        return StoryLine(
            key=key,
            number=number,
            kind="truth" if told.cue == "truth" else "story",
            who=told.who,
            heading=headed(view.chapter, title),
            words=typed or take.words or "",
            by_ear=not typed and bool(take.words),
            voice=self._notes[VOICE_NOTE + key] if take.size else "",
            voice_seconds=round(take.seconds, 1) if take.size else None,
            waiting=not typed and take.size > 0 and take.words is None,
            replaces=told.said.replaces,
        )

    def _typed(self, key: str, told: Told) -> str:
        return self._notes.get(story.AMENDED_NOTE + key) or (told.said.words if told.said else "")

    def _take(self, key: str) -> Recording:
        return self._recordings[self._notes.get(VOICE_NOTE + key, "")]


def worded(told: Told, words: str) -> Told:
    """A line of the story, told with these words."""
    assert told.said
    return story.told(told.cue, told.who, replace(told.said, words=words))


def _keyed(seq: int | str, told: Iterable[Told]) -> Iterator[tuple[str, Told]]:
    """A move's first line goes by the move's own place in the journal."""
    earlier = 0
    for part in told:
        yield f"{seq}.{earlier}" if earlier else str(seq), part
        earlier += part.said is not None
