"""The files in `music/`, and which of them an adventure's names mean. A name is never opened as a path."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from votive.adventures.adventure import Adventure
from votive.adventures.names import SILENCE
from votive.adventures.soundtrack import ENDING, ENDINGS, names_in

FROM_STICKS = "music/from sticks"  # In the data folder.


class MusicFolder:
    """What it holds just now, and what an adventure takes from it."""

    def __init__(self, data: Path, adventure: Adventure | None) -> None:
        self.path = data / "music"
        self.files = _files_in(self.path)  # In order of name, with the time that each was written.
        self._keys = {path: _key(path.relative_to(data).as_posix()) for path in self.files}
        self._unnumbered = {path: re.sub(r"/[\d ]+ ", "/", key) for path, key in self._keys.items()}
        self.music: dict[int, list[Path]] = {}  # By point, in candles. An empty list asks for none.
        self.sounds: dict[str, Path] = {}  # By label.
        self.missing: list[str] = []
        for candles, line in adventure.music if adventure else ():
            for name in names_in(line.rpartition(": ")[2]):
                self._add_music(candles, name)
        for label, name in adventure.sounds if adventure else ():
            if found := self.find(name):
                self.sounds[name if label in self.sounds else label] = found[0]
            else:
                self.missing.append(name)

    def find(self, name: str) -> list[Path]:
        """The files of that name, or in a folder of that name. A track's number may be left out."""
        wanted = _key(name)
        found = [path for path, key in self._keys.items() if wanted in key]
        found = found or [path for path, key in self._unnumbered.items() if wanted in key]
        return [path for path in found if path.resolve().is_relative_to(self.path.resolve())]

    def _add_music(self, candles: int, name: str) -> None:
        if (found := self.find(name)) or re.fullmatch(SILENCE, name, re.I):
            self.music.setdefault(candles, []).extend(found)
        elif len(names := re.split("[,;] ", name)) > 1:
            for each in names:
                self._add_music(candles, each)
        else:
            self.missing.append(name)


def _files_in(folder: Path) -> dict[Path, int]:
    files = {}
    with suppress(OSError):
        for path in folder.rglob("[!.]*"):
            with suppress(OSError):
                if path.suffix.lower() in ENDINGS and path.is_file():
                    files[path] = path.stat().st_mtime_ns
    if not files:
        return {}
    from natsort import natsorted, ns  # It is slow to load, and most tables have no music.

    return {path: files[path] for path in natsorted(files, alg=ns.PATH | ns.IGNORECASE)}


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """Without case, accents, punctuation or an ending, as in "/storm/le cafe/"."""
    letters = unicodedata.normalize("NFKD", ENDING.split(name)[0].casefold()).replace("ł", "l")
    parts = re.split(r"[/\\]", re.sub("[\u0300-\u036f'’]", "", letters).rstrip("/"))
    return "/" + "".join((" ".join(re.findall(r"[^\W_]+", part)) or part) + "/" for part in parts)
