"""Saving the chronicle and the radio play as files, from the menu after the end, and for the next table."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from functools import partial
from pathlib import Path
from typing import NamedTuple

from votive.background.threads import in_thread
from votive.chronicle.export import render
from votive.chronicle.snapshot import Snapshot
from votive.console.menus import KEEPSAKE
from votive.core.language import Message, tr
from votive.core.part import Change, MenuEntry, Part
from votive.core.refusal import refusing_os_errors
from votive.features.context import Context
from votive.features.feature import Feature
from votive.storage.files import writing_whole
from votive.storage.journal_file import chronicle_of

CLOSING_SECONDS = 5  # Enough for a chronicle. A radio play may take minutes on a Pi, and is given up.


class Kind(NamedTuple):
    format: str
    save_and_open: Message
    save: Message
    begun: Message
    saved: Message
    failed: Message


CHRONICLE = Kind(
    "html",
    Message("Save it, and open it"),
    Message("Save it on this device"),
    Message("The chronicle is being written."),
    Message("The chronicle is saved as {path}."),
    Message("The chronicle cannot be saved: {cause}. Check the disk."),
)
RADIO_PLAY = Kind(
    "mp3",
    # Translators: The radio play is the night's voices as one piece to listen to, in an MP3 file.
    Message("Save the radio play, and open it"),
    Message("Save the radio play on this device"),
    Message("The radio play is being made."),
    Message("The radio play is saved as {path}."),
    Message("The radio play cannot be saved: {cause}. Check the disk."),
)


class Job(NamedTuple):
    night: Snapshot
    path: Path
    given_up: threading.Event


class Keepsake(Part):
    """Erasing a voice removes the saved file, which holds a copy. This part then writes it again."""

    def __init__(self, context: Context, kind: Kind, show: Callable[[Path], object] | None = None) -> None:
        """`show` opens a file, on a computer that can."""
        self._context, self._table, self._kind, self._show = context, context.table, kind, show
        self._writing: dict[Path, tuple[Job, Future[None]]] = {}  # A game may be left while its file is made.
        self._asked: set[Path] = set()  # Someone waits to hear that these are saved.
        self._was_saved = self._is_saved()

    def on_change(self, change: Change) -> None:
        if writing := self._writing.get(self._path()):
            if self._table.recordings.lacks_any_of(writing[0].night.recordings.details):
                writing[0].given_up.set()
        elif change is Change.HANDOVER and self._kind is CHRONICLE:
            self._write()
        elif change is Change.GAME:
            self._was_saved = self._is_saved()
        elif change in (Change.VOICE, Change.SAVING) and self._was_saved and not self._is_saved():
            self._write()

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._table.view().stage == "dark" and not self._table.practising and self._can_be_made():
            label = self._kind.save_and_open if self._show else self._kind.save
            yield MenuEntry(tr(label), self._save, group=str(KEEPSAKE), first=True)

    def close(self) -> None:
        for job, done in self._writing.values():
            wait([done], CLOSING_SECONDS)
            job.given_up.set()
            wait([done], CLOSING_SECONDS)

    def _path(self) -> Path:
        return chronicle_of(self._context.data.path, self._table.game_number or 0, self._kind.format)

    def _is_saved(self) -> bool:
        return os.path.exists(self._path())  # noqa: PTH110 (It never raises.)

    def _can_be_made(self) -> bool:
        return self._kind is CHRONICLE or Snapshot(self._table.record()).has_voices

    def _save(self) -> None:
        self._asked.add(self._path())
        if self._path() not in self._writing:
            self._write()
        self._context.say(tr(self._kind.begun))

    def _write(self) -> None:
        self._was_saved = False
        if self._can_be_made():
            job = Job(Snapshot(self._table.record()), self._path(), threading.Event())
            done = self._context.in_background(partial(_store, job, self._kind), partial(self._stored, job))
            self._writing[job.path] = job, done

    def _stored(self, job: Job, outcome: Future[None]) -> None:
        del self._writing[job.path]
        if job.given_up.is_set():  # A voice was erased meanwhile.
            job.path.unlink(missing_ok=True)
            if job.path == self._path():
                self._write()
            return
        asked = job.path in self._asked
        self._asked.discard(job.path)
        outcome.result()
        self._was_saved = self._is_saved()
        if asked:
            self._context.say(tr(self._kind.saved, path=job.path))
            if self._show:
                in_thread(partial(self._show, job.path))


def _store(job: Job, kind: Kind) -> None:
    with refusing_os_errors(kind.failed):
        job.path.parent.mkdir(0o700, exist_ok=True)
        with writing_whole(job.path) as file:
            for piece in render(job.night, kind.format):
                file.write(piece)
                if job.given_up.is_set():
                    raise CancelledError


def _open_in_browser(path: Path) -> None:
    import webbrowser

    webbrowser.open(path.as_uri())


def build(context: Context) -> list[Part]:
    on_a_desktop = not (context.on_a_pi or context.options.no_screen)
    return _parts(context, _open_in_browser if on_a_desktop else None)


def _parts(context: Context, show: Callable[[Path], object] | None = None) -> list[Part]:
    return [Keepsake(context, kind, show) for kind in (CHRONICLE, RADIO_PLAY)]


FEATURE = Feature(Message("The keepsake"), build, headless=_parts)
