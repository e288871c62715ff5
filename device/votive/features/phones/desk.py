"""What only the GM's page leads with: the notes that are due, the pace, and the truths that are pinned."""

from typing import Any

from votive.core import reserved
from votive.core.language import tr
from votive.core.refusal import require
from votive.core.words import labelled
from votive.features.context import Context
from votive.features.due_notes import DueNotes
from votive.features.pace.pace import Pace
from votive.features.sound.music import NO_SUCH_SOUND, UNPLAYABLE, Music
from votive.table import adventure_copy
from votive.table.table import Table

PINNED = reserved.NOTE_PREFIX + "pinned/"  # Followed by a line's key.


def state(context: Context) -> dict[str, Any]:
    table, timed, pace = context.table, context.find(DueNotes), context.find(Pace)
    adventure, music = adventure_copy.of(table.notes), context.find(Music)
    return {
        "adventure": adventure.title if adventure else "",
        "notes": [note._asdict() | {"due": note in timed.due} for note in timed.notes] if timed else [],
        "pace": pace.advice() if pace else "",
        "sounds": music.sounds if music else [],
        "sound_faults": [labelled(name, tr(UNPLAYABLE)) for name in music.faults] if music else [],
        "first_truth": next((line.number for line in table.story if line.truth), None),
        "pinned": [line.key for line in table.story if PINNED + line.key in table.notes],
    }


def pin(table: Table, key: str, pinned: bool) -> None:
    require(any(line.key == key for line in table.story), tr("That line is no longer in the story."))
    table.write_notes({PINNED + key: "yes" if pinned else ""})


def play_sound(context: Context, label: str) -> None:
    require(music := context.find(Music), tr(NO_SUCH_SOUND))
    music.play_sound(label)
