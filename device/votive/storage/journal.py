"""One game, in memory: its entries, its recordings and its label."""

from collections.abc import Iterable
from functools import cached_property

import msgspec

from votive.core import reserved
from votive.storage import journal_format
from votive.storage.journal_format import Entry, Kind, Label, checksum
from votive.voice.recordings import Recordings

VOICE_NOTE = reserved.NOTE_PREFIX + "voice/"  # Followed by a line's key. It holds the name of its take.
# A move's own line has the move's seq as its key. An aside has "SEQ+N" if it is told of a move, or else "+N".
ASIDE_MARK = "+"
_INCIDENTAL_NOTES = ("table/paused", "table/played/", "phone/", "night", "deadline", "flames")
STEPS = {"move": 1, "redo": 1, "undo": -1}  # What each kind of entry does to the count of moves that stand.


class Journal:
    """Changing it never fails. `SavedGames.flush` brings its file up to date, if it has one."""

    def __init__(
        self, entries: Iterable[Entry] = (), recordings: Recordings | None = None, label: Label | None = None
    ) -> None:
        self.entries = list(entries)
        self.recordings, self.label = recordings or Recordings(), label or Label()

    @cached_property
    def id(self) -> str:
        """The same in every copy of a game, whatever its file is called."""
        return journal_format.game_info(first := self.entries[0]).id or f"{first.crc:08x}"

    @property
    def predates_ids(self) -> bool:
        """Whether it began in format 1, so that its id is only its first entry's checksum."""
        return not journal_format.game_info(self.entries[0]).id

    @property
    def seq(self) -> int:
        return self.entries[-1].seq if self.entries else 0

    def append(self, kind: Kind, at: float, body: bytes = b"", *, after: int = 0) -> Entry:
        seq, previous = max(self.seq, after) + 1, self.entries[-1].crc if self.entries else 0
        self.entries.append(Entry(seq, kind, int(at), body, checksum(seq, kind, int(at), body, previous)))
        return self.entries[-1]

    def copy(self) -> "Journal":
        """A snapshot, for another thread to read."""
        return Journal(self.entries, self.recordings.copy(), self.label)

    def continues(self, entries: list[Entry]) -> bool:
        """Whether `entries` are a prefix of its own."""
        # Each entry's checksum continues from the one before, so the last stands for them all.
        return not entries or self.entries[len(entries) - 1 : len(entries)] == entries[-1:]

    def has_the_play_of(self, other: "Journal") -> bool:
        """Whether it has another copy's entries, but for any last notes such as a pause or a phone's seat."""
        end = len(other.entries)
        while _is_incidental(other.entries[end - 1]):
            end -= 1
        return self.continues(other.entries[:end])

    def holds_all_of(self, other: "Journal") -> bool:
        """Whether it has every move and sound of another copy, but for sounds erased or undone here."""
        wanted, ours = self.takes(), self.recordings
        return self.has_the_play_of(other) and all(
            ours[name].size or ours[name].erased or not (wanted.get(name) or name in ours.details)
            for name, recording in other.recordings.details.items()
            if recording.size
        )

    def takes(self) -> dict[str, bool]:
        """The name of each take that a line has had, and whether that line stands or can be redone."""
        moves: list[str] = []
        named: dict[str, str] = {}
        played = 0
        for seq, kind, _, body, _ in self.entries:
            if kind == "move":
                moves[played:] = [f"{VOICE_NOTE}{seq}"]
            elif kind == "notes" and VOICE_NOTE.encode() in body:
                named |= msgspec.json.decode(body, type=dict[str, str])
            played += STEPS.get(kind, 0)
        reachable = {VOICE_NOTE, *moves}
        return {
            name: key.partition(ASIDE_MARK)[0] in reachable
            for key, name in named.items()
            if key.startswith(VOICE_NOTE)
        }

    def drop_unreachable_takes(self) -> None:
        """A take with no line could never be heard or erased."""
        if kept := [
            name for name, each in self.recordings.details.items() if not (each.owner or each.erased)
        ]:
            takes = self.takes()
            self.recordings.drop([name for name in kept if not takes.get(name)])


def _is_incidental(entry: Entry) -> bool:
    return entry.kind == "notes" and all(
        key.startswith(_INCIDENTAL_NOTES) for key in msgspec.json.decode(entry.body)
    )
