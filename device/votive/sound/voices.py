"""One game's takes: the voices of its story, each with the words that were heard in it.

    NAME.draft  While it is being spoken. It plays as it is, whenever its writer is killed.
    NAME.wav    Once it is finished.
    NAME.txt    Its words, once they have been listened for. Empty if there were none.

Words are files and not notes, so that any computer can write them without touching the journal.
"""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from votive.core import limits
from votive.core.words import tidy
from votive.sound import wav

_NAME = re.compile("[0-9a-f]{16}")  # A name comes from a stored game, and must never be a path.


class Take(NamedTuple):
    path: Path | None = None  # None once it has been erased.
    seconds: float | None = None
    words: str | None = None  # None until they have been listened for.


class Voices:
    """It remembers what it has read, until `forget`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[str, Take] = {}

    @staticmethod
    def new_name() -> str:
        return os.urandom(8).hex()

    def draft(self, name: str) -> Path:
        return self.folder / f"{name}.draft"

    def finished(self, name: str) -> Path:
        return self.folder / f"{name}.wav"

    def words_file(self, name: str) -> Path:
        return self.folder / f"{name}.txt"

    def take(self, name: str) -> Take:
        if name not in self._read:
            self._read[name] = self._look(name) if _NAME.fullmatch(name) else Take()
        return self._read[name]

    def forget(self) -> None:
        self._read.clear()

    def erase(self, name: str) -> None:
        """With the words that were heard in it. Typed words are the journal's, and stay."""
        for path in (self.draft(name), self.finished(name), self.words_file(name)):
            path.unlink(missing_ok=True)

    def settle(self, name: str) -> None:
        """Finish a take whose writer could not."""
        with suppress(OSError):
            if not self.finished(name).exists():
                wav.master(self.draft(name), self.finished(name))
            self.draft(name).unlink()

    def recover(self, names: Collection[str]) -> None:
        """After a kill: a draft that a move names was let go of, and any other was still being spoken.

        A finished take stays even if no move names it, since its move may be in a damaged journal.
        """
        with suppress(OSError):
            for draft in list(self.folder.glob("*.draft")):
                if draft.stem in names:
                    self.settle(draft.stem)
                else:
                    draft.unlink()
            for scrap in list(self.folder.glob("*.tmp")):
                scrap.unlink()

    def _look(self, name: str) -> Take:
        words = None
        with suppress(OSError), self.words_file(name).open(encoding="utf-8", errors="replace") as file:
            words = tidy(file.read(limits.TEXT_CHARACTERS))
        # The draft goes only after the finished file has come, so this order cannot miss both.
        lengths = {path: wav.seconds(path) for path in (self.draft(name), self.finished(name))}
        path = next((path for path in reversed(lengths) if lengths[path]), None)
        return Take(path, round(lengths[path], 1) if path else None, words)
