"""The chapters rearranged for reading: each scene's truths, then its story, then its rolls."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from votive.chronicle.record import Chapter, Chronicle, Line


class Scene(NamedTuple):
    chapter: str
    title: str  # The GM's.
    lights: int
    at: datetime
    truths: list[Line]  # The round that opens it.
    story: list[Line]
    rolls: list[Line]  # With the gains and losses that came of them.


def of(chronicle: Chronicle) -> list[Scene]:
    cast = {"", *(who.name for who in chronicle.players)}
    scenes = (
        Scene(
            chapter.title,
            chapter.scene_title,
            chapter.lights,
            (opening or played)[0].at,
            [line for line in opening if _is_story(line)],
            [line for line in played if _is_story(line)],
            [line for line in (*opening, *played) if _is_among_the_rolls(line)],
        )
        for chapter, opening, played in paired([_foes_played_down(each, cast) for each in chronicle.chapters])
    )
    return [scene for scene in scenes if scene.truths or scene.story or scene.rolls]


def paired(chapters: Sequence[Chapter]) -> Iterator[tuple[Chapter, list[Line], list[Line]]]:
    """Each scene, the truths that open it, and its own lines. A round that is under way stands alone."""
    opening: list[Line] = []
    for chapter, following in zip_longest(chapters, chapters[1:]):
        if not chapter.ritual:
            yield chapter, opening, chapter.lines
            opening = []
        elif following and not following.ritual:
            opening = chapter.lines
        else:
            yield chapter, chapter.lines, []


def _foes_played_down(chapter: Chapter, cast: set[str]) -> Chapter:
    """A foe's death is told as quietly as any other blow."""
    lines = [
        replace(line, kind="harm") if line.kind == "death" and line.who not in cast else line
        for line in chapter.lines
    ]
    return replace(chapter, lines=lines)


def _is_story(line: Line) -> bool:
    """What was said counts if there is something to read or hear, or if another truth points to it."""
    return bool(line.story or line.words or line.voice_seconds or line.replaces or line.replaced_by)


def _is_among_the_rolls(line: Line) -> bool:
    return not (line.number or line.bookkeeping or line.passing or line.text == line.story)
