"""What the device remembers apart from any game: settings, names, and which game was open."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from votive.core.settings import Settings
from votive.core.words import find

log = logging.getLogger(__name__)

MOST_NAMES = 24


class Changed(msgspec.Struct):
    """A setting changed at the table. It holds until the config's own value is edited."""

    to: Any
    configured: Any


class Remembered(msgspec.Struct):
    settings: dict[str, Changed] = {}
    names: tuple[str, ...] = ()  # The latest group first.
    group: tuple[str, ...] = ()
    opened: int = 0
    newest_then: int = 0  # Once a newer game than this exists, `opened` is out of date.


class Preferences:
    def __init__(self, data: Path, configured: Settings) -> None:
        self._path, self._configured = data / "table.json", asdict(configured)
        self._unreadable = False
        self._kept = self._load()
        self.saved = True
        self.settings = configured
        for key, change in self._kept.settings.items():
            if key in self._configured and self._configured[key] == change.configured:
                with suppress(msgspec.ValidationError):
                    self.settings = msgspec.convert(asdict(self.settings) | {key: change.to}, Settings)

    @property
    def names(self) -> tuple[str, ...]:
        return self._kept.names

    @property
    def group(self) -> tuple[str, ...]:
        return self._kept.group

    def latest(self, numbers: list[int]) -> int | None:
        """Which of these stored games was played last."""
        if self._kept.opened in numbers and max(numbers) <= self._kept.newest_then:
            return self._kept.opened
        return max(numbers, default=None)

    def change(self, settings: Settings) -> None:
        self.settings = settings
        self._kept.settings = {
            key: Changed(value, self._configured[key])
            for key, value in asdict(settings).items()
            if value != self._configured[key]
        }
        self.save()

    def meet(self, group: tuple[str, ...]) -> None:
        if group != self._kept.group:
            self._kept.group = group
            self._kept.names = (*group, *(name for name in self.names if not find(name, group)))[:MOST_NAMES]
            self.save()

    def reopened(self, number: int, newest: int) -> None:
        self._kept.opened, self._kept.newest_then = number, newest
        self.save()

    def save(self) -> None:
        try:
            if self._unreadable:
                self._keep_aside()
            write_whole(self._path, msgspec.json.format(msgspec.json.encode(self._kept)))
        except OSError as error:
            if self.saved:
                log.warning("%s cannot be written: %s", self._path, error)
            self.saved = False
        else:
            self.saved = True

    def _keep_aside(self) -> None:
        with suppress(FileNotFoundError):
            self._path.replace(self._path.with_suffix(".damaged"))
        self._unreadable = False

    def _load(self) -> Remembered:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Remembered)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            self._unreadable = True
            log.warning("%s cannot be read, so the settings start afresh: %s", self._path, error)
        return Remembered()


def write_whole(path: Path, content: bytes) -> None:
    """Replace a small file so that a power cut leaves the old one or the new one."""
    draft = path.with_name(path.name + ".new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
