"""The adventures that can be played: those that come with a game, and the owner's own in the data folder."""

import logging
import re
import threading
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from votive.adventures import choices, files, packaged
from votive.adventures.adventure import Adventure, Playable
from votive.adventures.choices import Choices, Review
from votive.adventures.outline import Outline
from votive.core import limits
from votive.core.language import Message, tr
from votive.core.refusal import Refusal, refusing_os_errors, require
from votive.core.words import did_you_mean, find, fold, quoted, sentences
from votive.storage.documents import TEXT_ENDINGS, text_copy
from votive.storage.files import Fingerprint, fingerprint, write_whole
from votive.storage.folder import DataFolder
from votive.storage.names import unused

log = logging.getLogger(__name__)

# The last three are tried so that their owner hears why they cannot be played.
ENDINGS = (*TEXT_ENDINGS, ".docx", ".pdf", ".doc", ".odt", ".rtf")
CHANGED = Message("The adventure has changed. Look through it again.")


class Added(NamedTuple):
    name: str
    new: bool  # Otherwise it was here already.

    @property
    def news(self) -> str:
        if self.new:
            return tr("“{name}” has been added.", name=self.name)
        return tr("“{name}” is here already.", name=self.name)


class Library:
    """Any thread may call it."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._path = folder, folder.path / "adventures"
        self._seen: dict[Path, Fingerprint | None] = {}  # Each file as it was when it was last read.
        self._outlines: dict[Path, Outline | None] = {}  # None if it is unreadable, or has a text copy.
        self._complaints: list[str] = []
        self._lock = threading.RLock()  # Held while the folder is read or changed.
        self._converting = threading.Lock()  # Separate, since a conversion may take minutes.

    def entries(self) -> dict[str, Playable]:
        """By a name that no other has: the title, numbered if need be."""
        return packaged.by_title() | {
            name: Playable(each.title, "", partial(self._load, each)) for name, each in self._own().items()
        }

    def named(self, name: str) -> Adventure:
        """Ours or the owner's, reviewed or not."""
        entries = self.entries()
        return entries[_one_of(name, entries)].load()

    def own_names(self) -> list[str]:
        return list(self._own())

    def sounds(self) -> list[str]:
        """The files that the owner's adventures name as sounds."""
        return [name for outline in self._own().values() for _, name in outline.sounds]

    # Adding and deleting

    def add(self, file_name: str, raw: bytes, *, replacing: str = "") -> Added:
        """Keep the file's text, unless it is here already. It blocks, and a Refusal names any fault."""
        old = self._own_named(replacing) if replacing else None
        text = files.text_of(raw)
        outline = files.outline_of(text, file_name)
        stem = "-".join(re.findall(r"[^\W_]+", fold(outline.title)))[:50] or "adventure"
        if files.outline_of(text, stem) != outline:
            stem = files.stem(file_name)  # The text has no title, so the file's name must stay.
        with self._changing():
            if new := outline not in self._own().values():
                write_whole(path := unused(self._path / f"{stem}.md"), text.encode())
                self._outlines[path], self._seen[path] = outline, fingerprint(path)
            if old and old != outline:
                with self._choosing(outline.title) as chosen:
                    chosen.hidden |= choices.load(self._path, old.title).hidden
                self._remove(old)
            return Added(next(name for name, each in self._own().items() if each == outline), new)

    def delete(self, name: str) -> None:
        with self._changing():
            self._remove(self._own_named(name))

    def _remove(self, outline: Outline) -> None:
        paths = self._paths()
        texts = [path for path in paths if self._outlines.get(path) == outline]
        originals = [path for path in paths if text_copy(path) in texts and _needs_a_copy(path)]
        for path in (*originals, *texts):
            path.unlink()
        if not find(outline.title, (each.title for each in self._own().values())):
            choices.path_for(self._path, outline.title).unlink(missing_ok=True)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with refusing_os_errors(Message("The adventure could not be saved: {cause}.")), self._lock:
            self._folder.claim()
            self._path.mkdir(exist_ok=True, mode=0o700)
            yield

    # The GM's review

    def review(self, name: str) -> Review:
        return self._review(self._own_named(name))

    def unreviewed(self) -> list[str]:
        return [name for name, outline in self._own().items() if not self._review(outline).approved]

    def move(self, name: str, section_id: str, public: bool) -> None:
        """Give a section to the table, or keep it for the GM."""
        outline = self._own_named(name)
        sections = {choices.section_id(each): each for each in outline.sections}
        require(section_id in sections, CHANGED)
        with self._choosing(outline.title) as chosen:
            chosen.move(sections[section_id], public)

    def approve(self, name: str, review_id: str) -> None:
        outline = self._own_named(name)
        with self._choosing(outline.title) as chosen:
            require(chosen.review(outline).id == review_id, CHANGED)
            chosen.reviewed.add(review_id)

    def _review(self, outline: Outline) -> Review:
        return choices.load(self._path, outline.title).review(outline)

    def _load(self, outline: Outline) -> Adventure:
        return self._review(outline).outline.adventure()

    @contextmanager
    def _choosing(self, title: str) -> Iterator[Choices]:
        with self._changing():
            yield (chosen := choices.load(self._path, title))
            choices.save(self._path, chosen)

    # Following the folder

    def has_new_files(self) -> bool:
        return any(map(self._is_new, self._paths()))

    def read_new_files(self) -> None:
        """It blocks. A Word file, a PDF or a big file is offered only once this has made its text copy."""
        with self._converting:
            for path in filter(self._is_new, self._paths()):
                self._read(path)
            self._own()

    def take_complaints(self) -> list[str]:
        """A sentence for each file newly found unreadable."""
        return [self._complaints.pop(0) for _ in range(len(self._complaints))]

    def _own(self) -> dict[str, Outline]:
        """The owner's adventures by name. It reads any new file that is quick to read."""
        with self._lock:
            paths = self._paths()
            for path in paths:
                if self._is_new(path) and not _needs_a_copy(path):
                    self._read(path)
        return _by_name(dict.fromkeys(filter(None, map(self._outlines.get, paths))))

    def _own_named(self, name: str) -> Outline:
        own, ours = self._own(), find(name, packaged.by_title())
        require(not ours, tr("{name} comes with Votive, and cannot be changed.", name=ours))
        return own[_one_of(name, own)]

    def _paths(self) -> list[Path]:
        try:
            paths = sorted(self._path.iterdir(), key=lambda path: (len(path.stem), path.name))
        except FileNotFoundError:
            return []
        except OSError as error:
            if self._path not in self._seen:  # Complain only once.
                self._seen[self._path] = None
                self._complain(tr("The folder of adventures cannot be read: {cause}.", cause=error.strerror))
            return []
        return [path for path in paths if path.suffix.lower() in ENDINGS and path.name[0] not in ".~"]

    def _is_new(self, path: Path) -> bool:
        return path not in self._seen or self._seen[path] != _fingerprint(path)

    def _read(self, path: Path) -> None:
        seen, outline = _fingerprint(path), None
        try:
            if not _needs_a_copy(path):
                outline = files.outline_of(files.text_of(files.load(path)), path.name)
            elif path in self._seen or not _has_a_later_copy(path):
                text = files.text_of(files.load(path))
                files.outline_of(text, path.name)  # So that no unreadable copy is written.
                with self._changing():
                    write_whole(text_copy(path), text.encode())
        except Refusal as refusal:
            left_out = tr("The adventure {file} was left out.", file=quoted(path.name))
            self._complain(sentences(left_out, str(refusal)))
        self._outlines[path], self._seen[path] = outline, seen

    def _complain(self, text: str) -> None:
        log.warning(text)
        self._complaints.append(text)


def _one_of(name: str, names: Collection[str]) -> str:
    if found := find(name, names):
        return found
    raise Refusal(tr("There is no adventure {name}.", name=quoted(name)) + did_you_mean(name, names))


def _by_name(outlines: Iterable[Outline]) -> dict[str, Outline]:
    """One whose title is taken gets a number after it."""
    named: dict[str, Outline] = {}
    taken = set(map(fold, packaged.by_title()))
    numbers: Counter[str] = Counter()  # The last one given to each title.
    for outline in sorted(outlines, key=lambda each: fold(each.title)):
        name = title = outline.title
        while fold(name) in taken:
            numbers[fold(title)] += 1
            name = f"{title} ({numbers[fold(title)] + 1})"
        named[name] = outline
        taken.add(fold(name))
    return named


def _fingerprint(path: Path) -> Fingerprint | None:
    with suppress(OSError):
        return fingerprint(path)
    return None


def _needs_a_copy(path: Path) -> bool:
    """Its first bytes count as well as its ending, which a PDF may lack."""
    with suppress(OSError):
        if path.suffix.lower() in TEXT_ENDINGS and path.is_file():
            with path.open("rb") as file:
                return files.is_slow_to_read(file.read(limits.DOCUMENT_BYTES + 1))
    return path.suffix.lower() not in TEXT_ENDINGS


def _has_a_later_copy(path: Path) -> bool:
    original, copy = _fingerprint(path), _fingerprint(text_copy(path))
    return bool(original and copy and copy.written_at >= original.written_at)
