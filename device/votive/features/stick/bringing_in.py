"""Copying a stick's adventures, sheets and music into the data folder. All of it is only ever data."""

import itertools
import logging
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from votive.adventures import library, text
from votive.core import limits, loose_toml
from votive.core.language import Message, plural, tr
from votive.core.refusal import Refusal, require
from votive.core.words import quoted, sentences
from votive.features.stick import looking
from votive.features.stick.errand import Ending, Errand, saying
from votive.sound import music
from votive.storage.documents import ENDINGS, Documents
from votive.storage.files import writing_whole
from votive.storage.names import portable

log = logging.getLogger(__name__)

MOST_OF_A_KIND = 200
MUSIC_BYTES = 2_000 * 2**20  # From all sticks together.
SPARE_BYTES = 500 * 2**20  # Music never takes the room that games and voices will need.
DEPTH = 2

_ENDINGS = {"adventures": library.ENDINGS, "sheets": ENDINGS["sheets"], "music": music.ENDINGS}
_COUNTS = {
    # Translators: Sheets, here and below, are character sheets.
    "adventures": Message("New adventures: {number}."),
    "sheets": Message("New sheets: {number}."),
    "music": Message("New music tracks: {number}."),
}


class Importer:
    def __init__(self, data: Path) -> None:
        self._documents = {kind: Documents(data, kind) for kind in ENDINGS}
        self._data, self._music = data, data / music.FROM_STICKS
        self._added: Counter[str] = Counter()
        self._faults: list[str] = []

    def bring_in(self, errand: Errand) -> Ending:
        try:
            for kind in _ENDINGS:
                found = list(itertools.islice(_offered(errand.root, kind), MOST_OF_A_KIND + 1))
                if found[MOST_OF_A_KIND:]:
                    self._faults.append(
                        plural(
                            MOST_OF_A_KIND,
                            "Only the first {count} file of a kind is brought in.",
                            "Only the first {count} files of a kind are brought in.",
                        )
                    )
                for path, loose in found[:MOST_OF_A_KIND]:
                    self._take(errand, kind, path, loose)
        except OSError as error:
            self._faults.insert(0, tr("Not all of it could be copied: {cause}.", cause=error.strerror))
        for fault in self._faults:
            log.warning("%s", fault)
        counts = [tr(words, number=self._added[kind]) for kind, words in _COUNTS.items() if self._added[kind]]
        more = [tr("The log names others that were left out too.")] if self._faults[1:] else []
        # Translators: "It" is the USB stick.
        news = [*counts, *self._faults[:1], *more] or [tr("It has no new adventures, sheets or music.")]
        return saying(sentences(tr("A USB stick is in."), *news))

    def _take(self, errand: Errand, kind: str, path: Path, loose: bool) -> None:
        """A `loose` text lies outside its kind's folder, so it may well be none of our business."""
        try:
            if kind == "music":
                self._added[kind] += self._copy_track(errand, path)
                return
            with errand.read(path) as file:
                raw = file.read(limits.DOCUMENT_BYTES + 1)
            if _is_plainly(kind, raw) or not loose:
                known = path.suffix.lower() in ENDINGS[kind]
                self._added[kind] += self._documents[kind].add(
                    path.name if known else f"{path.stem}.txt", raw
                )
        except Refusal as refusal:
            if kind == "music" or not loose:
                self._faults.append(
                    sentences(tr("{file} was left out.", file=quoted(path.name)), str(refusal))
                )

    def _copy_track(self, errand: Errand, path: Path) -> bool:
        size, name = path.stat().st_size, portable(path.name)
        self._music.mkdir(parents=True, exist_ok=True)
        # Two albums may each have a "01.mp3".
        for number in itertools.count(1):
            target = self._music / name
            target = target if number == 1 else target.with_stem(f"{target.stem} ({number})")
            if not target.exists():
                break
            if target.stat().st_size == size:
                return False
        held = sum(track.stat().st_size for track in self._music.iterdir())
        room = min(MUSIC_BYTES - held, shutil.disk_usage(self._data).free - SPARE_BYTES)
        require(size <= room, tr("There is no room for more music on this device."))
        with errand.read(path) as source, writing_whole(target) as copy:
            shutil.copyfileobj(source, copy)
        return True


def _offered(root: Path, kind: str) -> Iterator[tuple[Path, bool]]:
    """Each file that might be of this kind, and whether it is loose."""
    tops = looking.tops(root)
    for folder in (folder for top in tops for folder in looking.folders(top, kind)):
        yield from ((path, False) for path in looking.files(folder, _ENDINGS[kind], DEPTH))
    for top in tops:
        yield from ((path, True) for path in looking.files(top, _ENDINGS[kind]))


def _is_plainly(kind: str, raw: bytes) -> bool:
    """Whether nobody could mistake it. Raises a Refusal if it cannot be of that kind at all."""
    if kind == "sheets":
        return "name" in map(str.casefold, loose_toml.parse(loose_toml.decode(raw)))
    written = text.decode(raw)
    library.read_text(written)
    return library.has_known_headings(written)
