"""What the list of stored games shows: a name for each, its latest players, and which are put away."""

import msgspec

from votive.storage.folder import DataFolder


class Seated(msgspec.Struct, frozen=True):
    """A game's players, which its journal could tell only by a replay."""

    names: tuple[str, ...]
    game: int  # The checksum of its first entry, since another game's file may come to have its number.


class Label(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str = ""
    put_away: bool = False
    seated: Seated | None = None  # Only where they are not those that it began with.


class Shelf:
    """It lies beside the journals, so that putting a game away touches none of its files."""

    def __init__(self, folder: DataFolder) -> None:
        self._file = folder.small_file("shelf.json", dict[int, Label])

    def label(self, number: int) -> Label:
        return (self._file.value or {}).get(number, Label())

    def relabel(self, number: int, label: Label) -> None:
        if label != self.label(number):
            labels = (self._file.value or {}) | {number: label}
            self._file.save({each: kept for each, kept in labels.items() if kept != Label()})
