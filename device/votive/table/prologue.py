"""What is read out before play, a page at a time: the safety step, then the adventure's opening.

The page that is up is a note, so the game's own moves and facts know nothing of it.
"""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from votive.adventures.adventure import Adventure
from votive.adventures.paging import paged
from votive.core import reserved
from votive.core.move import Notes
from votive.core.view import Lights, View
from votive.table import adventure_copy, safety

NOTE = reserved.NOTE_PREFIX + "prologue"
PAGE_CHARACTERS = 450
SAFETY = "Before we begin"


class Leaf(NamedTuple):
    chapter: str
    headline: str
    text: str
    is_safety: bool = False
    lists_limits: bool = False


ASKING = Leaf(
    SAFETY,
    "Is there anything that should stay out of tonight's story?",
    f"{safety.MEANING} Say yours aloud, or send them unsigned from a phone. Nobody has to give a reason.",
    True,
)
AGREED = Leaf(SAFETY, "What was said aloud holds all night.", "You can add to it at any time.", True, True)
PAUSING = Leaf(
    SAFETY,
    "Anyone may pause, at any time.",
    "Hold PREV or NEXT, or use Pause on a phone or the pause button if you have one."
    " Everything stops, and nobody is told who asked. Try it now; holding OK goes on.",
    True,
)


class Place(msgspec.Struct, frozen=True):
    page: int = 0  # Past the last, the reading is over.
    moves: int = 1  # How many stood when a page was last turned.
    turns: int = 0


class Prologue(NamedTuple):
    leaves: tuple[Leaf, ...]
    place: Place

    def showing(self, view: View) -> Leaf | None:
        """The page that is up, given the game's own view."""
        leaf = self.leaves[self.place.page] if self.place.page < len(self.leaves) else None
        return leaf if leaf and (leaf.is_safety or not view.before_opening) else None

    @property
    def after_safety(self) -> int:
        return sum(leaf.is_safety for leaf in self.leaves)

    def turned_to(self, page: int, moves: int) -> dict[str, str]:
        return {NOTE: msgspec.json.encode(Place(page, moves, self.place.turns + 1)).decode()}


def first_notes(adventure: Adventure | None, with_safety: bool) -> dict[str, str]:
    notes = (adventure_copy.note(adventure) if adventure else {}) | (
        {safety.ON: "yes"} if with_safety else {}
    )
    return notes and notes | {NOTE: msgspec.json.encode(Place()).decode()}


def of(notes: Notes) -> Prologue | None:
    if NOTE not in notes:
        return None
    leaves = _leaves(notes.get(adventure_copy.NOTE, ""), safety.ON in notes)
    return Prologue(leaves, msgspec.json.decode(notes[NOTE], type=Place))


def will_list_limits(notes: Notes) -> bool:
    """Whether the page that shows the lines and veils is up, or still to come."""
    prologue = of(notes)
    return prologue is not None and AGREED in prologue.leaves[prologue.place.page :]


def over(view: View, notes: Notes) -> View:
    """The game's view, with the page that is up in place of its words, dice and timers."""
    if (prologue := of(notes)) is None or (leaf := prologue.showing(view)) is None:
        return view
    if leaf.lists_limits and (limits := safety.limits(notes)):
        first, *more = paged((f"{limit.in_words.rstrip('.')}." for limit in limits), PAGE_CHARACTERS - 60)
        rest = f" The rest are under {safety.TITLE}, in Look up." if more else ""
        leaf = leaf._replace(headline="These hold all night, with what was said aloud.", text=first + rest)
    return View(
        view.title,
        leaf.chapter,
        "setup",
        leaf.headline,
        leaf.text,
        mood=view.mood,
        lights=Lights(view.lights.lit, view.lights.meaning),
        seats=tuple(replace(seat, spotlit=False) for seat in view.seats),
        scene=view.scene,
    )


@lru_cache(maxsize=2)
def _leaves(copy: str, with_safety: bool) -> tuple[Leaf, ...]:
    adventure = adventure_copy.of({adventure_copy.NOTE: copy} if copy else {})
    leaves: list[Leaf] = []
    if with_safety:
        warnings = (
            f"{each[0].upper()}{each[1:].rstrip('.')}." for each in (adventure.warnings if adventure else ())
        )
        leaves += (
            Leaf(SAFETY, "This story may hold:", text, True) for text in paged(warnings, PAGE_CHARACTERS)
        )
        leaves += (ASKING, AGREED, PAUSING)
    if adventure:
        opening = paged(adventure.opening, PAGE_CHARACTERS)
        for number, text in enumerate(opening, 1):
            chapter = f"The opening, {number} of {len(opening)}" if opening[1:] else "The opening"
            leaves.append(Leaf(chapter, adventure.title, text))
        leaves += (
            Leaf(adventure.title, "Your goal", text) for text in paged(adventure.goal, PAGE_CHARACTERS)
        )
    return tuple(leaves)
