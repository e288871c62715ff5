"""The sections that the GM has moved, and whether they have seen the result. It is kept for each title."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from votive.adventures.outline import Outline, Section
from votive.core.words import fold
from votive.storage.files import write_whole


class Review(NamedTuple):
    """One of the owner's adventures, with the GM's choices applied."""

    outline: Outline
    id: str  # Changes with any word or choice.
    approved: bool


class Choices(msgspec.Struct):
    """A section is hidden by its heading, which survives an edit, but shared by a digest of its text."""

    title: str
    hidden: set[str] = set()
    shared: set[str] = set()  # Digests of sections.
    reviewed: set[str] = set()  # The ids of the reviews that were approved.

    def review(self, outline: Outline) -> Review:
        sections = (replace(each, public=self._is_public(each)) for each in outline.sections)
        applied = replace(outline, sections=tuple(sections))
        return Review(applied, key := digest(applied), key in self.reviewed)

    def move(self, section: Section, public: bool) -> None:
        if public:
            self.shared.add(section_id(section))
        else:
            self.shared.discard(section_id(section))
            self.hidden.add(_place(section))

    def _is_public(self, section: Section) -> bool:
        if self.shared and section_id(section) in self.shared:
            return True
        return section.public and _place(section) not in self.hidden


def path_for(folder: Path, title: str) -> Path:
    return folder / f"{digest(fold(title))}.choices"


def load(folder: Path, title: str) -> Choices:
    """They are read afresh each time, since a restore may bring them. Without them, a review is due."""
    try:
        return msgspec.json.decode(path_for(folder, title).read_bytes(), type=Choices)
    except (OSError, ValueError, msgspec.DecodeError):
        return Choices(title)


def save(folder: Path, chosen: Choices) -> None:
    write_whole(path_for(folder, chosen.title), msgspec.json.encode(chosen, order="sorted"))


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def section_id(section: Section) -> str:
    return digest((section.kind, section.heading, section.passages))


def _place(section: Section) -> str:
    return f"{section.kind}/{fold(section.heading)}"
