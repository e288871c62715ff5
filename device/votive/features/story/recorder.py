"""When the microphone is open, and how a take gets from it into its game.

Until that game is saved, the take is a file in `drafts/`, from which it is recovered after a kill.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from votive.core.language import tr
from votive.core.part import Change, Part
from votive.features.context import Context
from votive.storage.journal import Journal
from votive.voice import recordings, wav
from votive.voice.draft_writer import Outcome
from votive.voice.microphone import FAULTS, Microphone

LINGER = 30 * 60.0  # The microphone is slow to open, so it stays open this long after anything has happened.
DICTATION = "dictation"


class Draft(NamedTuple):
    path: Path  # GAME.NAME.OWNER.wav, which is all that is needed to file it after a kill.
    journal: Journal | None  # None for dictation, whose sound no game keeps.

    def read(self) -> bytes:
        with suppress(OSError):
            return self.path.read_bytes()
        return b""

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()


class Recorder(Part):
    """It makes one take at a time. Once it is `ready`, call `begin`, and then `keep` or `discard`."""

    def __init__(self, context: Context, microphone: Microphone) -> None:
        self.microphone = microphone
        self.for_a_message = False  # A last message has the microphone, or waits for it.
        self._context, self._table = context, context.table
        self._folder = context.data.path / "drafts"
        self._draft: Draft | None = None  # Of the take under way.
        self._own: set[Path] = set()  # Begun or filed since the start, and so not left by a kill.
        self._unsaved: list[Draft] = []
        self._recovered = False  # Whatever a kill left of the open game has been filed.
        self._used_at = context.clock.now()
        for path in self._left_over(DICTATION):
            Draft(path, None).remove()

    @property
    def ready(self) -> bool:
        return self.microphone.ready and self._draft is None

    def begin(self, since: float, most_seconds: int, *, owner: str = "", dictation: bool = False) -> None:
        """`owner` is for a last message."""
        with suppress(OSError):  # The take's outcome will then say that the disk refuses.
            self._context.data.claim()
        journal = None if dictation else self._table.journal
        path = self._folder / f"{journal.id if journal else DICTATION}.{recordings.new_name()}.{owner}.wav"
        self._own.add(path)
        self._draft = Draft(path, journal)
        self.microphone.keep(path, since, most_seconds)

    def keep(self, then: Callable[[bytes], None] = lambda sound: None) -> str:
        """End the take, and return its name at once. Its sound reaches its game a moment later.

        `then` is given that sound, or nothing after a fault, of which the table is told.
        """
        draft, self._draft = self._draft, None
        assert draft
        self.microphone.finish(partial(self._finished, draft, then))
        return draft.path.name.split(".")[1]

    def discard(self) -> None:
        """Throw away the take under way, if there is one."""
        if draft := self._draft:
            self._draft = None
            self.microphone.discard()
            draft.remove()  # A microphone that has died cannot do this itself.

    def on_gesture(self, button: str, held: bool) -> None:
        self._used_at = self._context.clock.now()

    def on_change(self, change: Change) -> None:
        self._used_at = self._context.clock.now()
        if change is Change.GAME:
            self._recovered = False
        while self._unsaved and self._table.saved:
            self._unsaved.pop().remove()

    def step(self, now: float) -> None:
        table = self._table
        for_lines = table.settings.listen and not table.paused and now < self._used_at + LINGER
        self.microphone.want(for_lines or self.for_a_message or self.microphone.metering)
        if not self._recovered and (journal := table.journal):
            self._recovered = True
            for path in self._left_over(journal.id):
                self._own.add(path)
                draft = Draft(path, journal)
                self._file(draft, wav.mastered(wav.samples_of(draft.read())))

    def status(self) -> dict[str, bool]:
        return {"listening": self.microphone.keeping}

    def _finished(self, draft: Draft, then: Callable[[bytes], None], outcome: Outcome) -> None:
        sound = draft.read()
        try:
            if draft.journal:
                mastered = outcome in ("kept", "silent")
                self._file(draft, sound if mastered else wav.mastered(wav.samples_of(sound)))
            else:
                draft.remove()
        finally:  # Its game may have been deleted meanwhile.
            then(sound if outcome == "kept" else b"")
        if fault := FAULTS.get(outcome):
            self._context.say(tr(fault))

    def _file(self, draft: Draft, sound: bytes) -> None:
        """Another game may be open by now. A game drops any take that no move names."""
        _, name, owner, ending = draft.path.name.split(".")
        with self._table.editing(draft.journal) as journal:
            kept = journal.recordings
            if ending == "wav" and name not in kept.details and wav.samples_of(sound):
                if not owner:
                    kept.add_take(name, sound)
                elif wav.seconds(len(sound)) >= recordings.SHORTEST_MESSAGE:
                    kept.add_message(name, owner, sound, self._context.clock.wall(), retake=True)
            self._unsaved.append(draft)

    def _left_over(self, game: str) -> list[Path]:
        with suppress(OSError):
            paths = sorted(self._folder.iterdir())
            return [path for path in paths if path.name.split(".")[:-3] == [game] and path not in self._own]
        return []
