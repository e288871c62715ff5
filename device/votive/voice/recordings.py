"""One game's recordings: the voices of its story, and its players' last messages.

Their details are held in memory. Their sound stays in the game's file, and is read when it is wanted.
"""

import hashlib
import os
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from votive.core.words import fold
from votive.voice import wav

Sound: TypeAlias = Callable[[], bytes]  # Reads a WAV file, or gives nothing if that has gone.

SHORTEST_MESSAGE = 0.25  # Seconds. Less is a slip of the finger.


class Recording(Struct, frozen=True, omit_defaults=True):
    """It is stored, so give a new field a default."""

    size: int = 0  # Of its WAV file. 0 if that is erased or lost.
    words: str | None = None  # Those written by ear. None until it has been listened to.
    erased: bool = False  # This is remembered so that no backup brings it back.
    owner: str = ""  # For a last message, its player's `owner_key`.
    retake: bool = False  # A last message that does not count until its player has chosen it.
    made: int = 0  # For a last message, in Unix seconds.

    @property
    def seconds(self) -> float:
        return wav.seconds(self.size)


def new_name() -> str:
    return os.urandom(8).hex()


def owner_key(player_id: str) -> str:
    """It can stand in a file's name, whatever the player is called."""
    return hashlib.sha256(fold(player_id).encode()).hexdigest()[:16]


class Recordings:
    def __init__(
        self, details: dict[str, Recording] | None = None, read: Callable[[str], bytes] = lambda name: b""
    ) -> None:
        """`read` gives a sound by its name, from wherever the game is stored."""
        self.details, self.read = dict(details or {}), read
        self.unwritten: dict[str, Sound] = {}  # The sounds that the game's file lacks so far.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recordings) and self.details == other.details

    def __getitem__(self, name: str) -> Recording:
        return self.details.get(name) or Recording()

    def sound(self, name: str) -> bytes:
        """Its WAV file, or nothing if it is erased or cannot be read. Any thread may ask."""
        if not self[name].size:
            return b""
        with suppress(OSError):
            return self.unwritten.get(name, bytes)() or self.read(name)
        return b""

    def lacks_any_of(self, earlier: Mapping[str, Recording]) -> bool:
        """Whether a sound has gone since these were its details."""
        return any(recording.size and not self[name].size for name, recording in earlier.items())

    def copy(self) -> "Recordings":
        """For another thread to read. A sound that is erased meanwhile is gone from the copy too."""
        return Recordings(self.details, self.sound)

    def add(self, name: str, recording: Recording, sound: Sound) -> None:
        """What has been erased stays erased, and what is here already stays as it is."""
        known = self[name]
        if recording.erased:
            self.erase(name)
        elif not known.erased:
            if recording.size and not known.size:
                self.unwritten[name] = sound
            words = recording.words if known.words is None else known.words
            self.details[name] = replace(known if known.size else recording, words=words)

    def add_take(self, name: str, sound: bytes) -> None:
        self.add(name, Recording(len(sound)), lambda: sound)

    def merge(self, other: "Recordings") -> None:
        """Take in what another copy of the same game has."""
        for name, recording in other.details.items():
            self.add(name, recording, partial(other.sound, name))

    def set_words(self, name: str, words: str) -> None:
        if self[name].size:
            self.details[name] = replace(self[name], words=words)

    def erase(self, name: str) -> None:
        """The words that were heard in it go too."""
        self.details[name] = Recording(erased=True)
        self.unwritten.pop(name, None)

    def drop(self, names: Collection[str]) -> None:
        """Unlike erasing, this leaves other copies of the game their own."""
        for name in names:
            del self.details[name]
            self.unwritten.pop(name, None)

    # Last messages

    def messages(self, owner: str) -> list[str]:
        """The names of one player's. The first counts, and any other waits to be chosen or erased."""
        own = (name for name, each in self.details.items() if each.owner == owner and each.size)
        by_age = sorted(own, key=lambda name: self[name].made)
        chosen = [name for name in reversed(by_age) if not self[name].retake]
        return chosen + [name for name in by_age if self[name].retake]

    def last_messages(self, people: Mapping[str, str]) -> dict[str, str]:
        """The one that counts of each player who has any. `people` are the players' ids, by name."""
        return {name: take for name, id in people.items() for take in self.messages(owner_key(id))[:1]}

    def add_message(self, name: str, owner: str, sound: bytes, at: float, *, retake: bool = False) -> None:
        """A `retake` leaves the message that counts alone, if there is one. Any other is replaced."""
        earlier = self.messages(owner)
        made = max([int(at), *(self[each].made + 1 for each in earlier)])  # The clock may have gone back.
        retake = retake and bool(earlier)
        self.add(name, Recording(len(sound), owner=owner, retake=retake, made=made), lambda: sound)
        for replaced in earlier[1:] if retake else earlier:
            self.erase(replaced)
