"""One game's moves and notes, with unlimited undo and redo."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from votive.core.game import AnyGame
from votive.core.move import Event
from votive.core.view import Told
from votive.storage.journal import Entry, Journal, Kind

# States kept in memory: every 64th, and those near the present. Others are replayed when wanted.
STRIDE = 64
MOVES_KEPT_IN_WORDS = 1_024  # A little more than a look back reads.


class StoredMove(NamedTuple):
    at: int
    body: bytes


class History:
    """Without a journal, it is a scratch game or a read-only one."""

    def __init__(self, game: AnyGame, journal: Journal | None = None, entries: Iterable[Entry] = ()) -> None:
        self.game, self.journal = game, journal
        self.notes: dict[str, str] = {}
        self.revision = 0  # Changes with each move, undo and redo, and never repeats.
        self.rewinds = 0  # How many undos and redos there have been since it was opened.
        self._moves: list[StoredMove] = []
        self._played = 0  # The moves after these have been undone.
        self._states: dict[int, Any] = {0: game.blank}
        self._events = msgspec.json.Decoder(list[game.events])  # type: ignore[name-defined]
        self._tell_recent = lru_cache(MOVES_KEPT_IN_WORDS)(self._tell)
        for seq, kind, at, body, _ in entries:
            self._follow(seq, kind, at, body)
        self.state = self._replay()

    @property
    def length(self) -> int:
        """How many moves stand, the one that began the game included."""
        return self._played

    @property
    def saved(self) -> bool:
        return self.journal is None or self.journal.saved

    def play(self, events: Sequence[Event], notes: Mapping[str, str], at: float) -> None:
        """Commit one move, or some notes, or both together."""
        if events:
            body = msgspec.json.encode(events)
            # Going through the stored form makes sure that a resume will reach this same state.
            state = self._after(self.state, body)
            for undone in range(self._played + 1, len(self._moves) + 1):
                self._states.pop(undone, None)
            self._add("move", at, body)
            self._arrive(state)
        if changed := {key: text for key, text in notes.items() if self.notes.get(key, "") != text}:
            self._add("notes", at, msgspec.json.encode(changed))
        self._flush()

    def undo(self, at: float) -> None:
        self._step("undo", at)

    def redo(self, at: float) -> None:
        self._step("redo", at)

    @property
    def can_undo(self) -> bool:
        return self._played > 1

    @property
    def can_redo(self) -> bool:
        return self._played < len(self._moves)

    def told(self, offset: int = 0) -> tuple[Told, ...]:
        """The latest move in words; at `offset` 1, the move that redo would bring back."""
        return self._tell(self._moves[self._played - 1 + offset])

    def backwards(self) -> Iterator[tuple[int, tuple[Told, ...]]]:
        """Each standing move's time and words, the latest first."""
        for place in reversed(range(self._played)):
            yield self._moves[place].at, self._tell_recent(self._moves[place])

    def retell(self) -> Iterator[tuple[int, tuple[Told, ...], Any]]:
        """Each standing move's time, its words and the state after it, as they stand at this call."""

        def replay(moves: list[StoredMove]) -> Iterator[tuple[int, tuple[Told, ...], Any]]:
            state = self.game.blank
            for move in moves:
                state = self._after(state, move.body)
                yield move.at, self._tell(move), state

        return replay(self._moves[: self._played])

    def _tell(self, move: StoredMove) -> tuple[Told, ...]:
        return tuple(map(self.game.tell, self._events.decode(move.body)))

    def _step(self, kind: Kind, at: float) -> None:
        self.rewinds += 1
        self._add(kind, at)
        self._arrive(self._replay())
        self._flush()

    def _add(self, kind: Kind, at: float, body: bytes = b"") -> None:
        if self.journal:
            self.journal.append(kind, at, body)
        self._follow(self.journal.seq if self.journal else self.revision + 1, kind, int(at), body)

    def _flush(self) -> None:
        if self.journal:
            self.journal.flush()

    def _follow(self, seq: int, kind: Kind, at: int, body: bytes) -> None:
        match kind:
            case "move":
                self._moves[self._played :] = [StoredMove(at, body)]
                self._played += 1
            case "undo":
                self._played -= 1
            case "redo":
                self._played += 1
            case "notes":
                merged = self.notes | msgspec.json.decode(body, type=dict[str, str])
                self.notes = {key: text for key, text in merged.items() if text}
                return
        self.revision = seq

    def _replay(self) -> Any:
        start = next(place for place in range(self._played, -1, -1) if place in self._states)
        state = self._states[start]
        for place in range(start + 1, self._played + 1):
            state = self._after(state, self._moves[place - 1].body)
            if place % STRIDE == 0 or place > self._played - STRIDE:
                self._states[place] = state
        return state

    def _after(self, state: Any, body: bytes) -> Any:
        for event in self._events.decode(body):
            state = self.game.apply(state, event)
        return state

    def _arrive(self, state: Any) -> None:
        self.state = self._states[self._played] = state
        for far in (self._played - STRIDE, self._played + STRIDE):
            if far % STRIDE:
                self._states.pop(far, None)


def in_words(told: Iterable[Told]) -> str:
    return " ".join(part.text for part in told if part.text)
