"""One game's moves and notes, with unlimited undo and redo."""

import logging
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from votive import plugins
from votive.core import roster, story
from votive.core.game import AnyGame, CommonEvent
from votive.core.guide import PageTurned
from votive.core.language import Message, tr
from votive.core.line import StoryLine
from votive.core.move import Characters, Event, Situation
from votive.core.naming import SCENE_NOTE
from votive.core.refusal import Refusal
from votive.core.roster.renaming import renamed
from votive.core.story import AMENDED_NOTE
from votive.core.view import Told, View
from votive.core.words import quoted
from votive.storage import journal_format
from votive.storage.journal import ASIDE_MARK, VOICE_NOTE, Journal
from votive.storage.journal_format import Entry, Kind
from votive.table.story import ASIDE_NOTE, Aside, LineWriter, StoryMove, worded
from votive.voice.recordings import Recordings, owner_key

log = logging.getLogger(__name__)

# States kept in memory: every 64th, and those near the present. Others are replayed when wanted.
STRIDE = 64
MOVES_KEPT_IN_WORDS = 1_024  # A little more than `lookback` reads after each move.


class StoredMove(msgspec.Struct, frozen=True, gc=False):
    seq: int  # Its place in the journal, which no other move ever has.
    at: int
    body: bytes


class Record(NamedTuple):
    """A game as it stood at one moment. Any thread may read it."""

    game: AnyGame
    state: Any
    notes: Mapping[str, str]
    moves: Sequence[StoredMove]  # Those that stand, the one that began the game included.
    story: Sequence[StoryLine]  # One for each Told that has `said`, in the same order.
    recordings: Recordings
    asides: Mapping[int, Sequence[Told]]  # By the place of the move that they follow, from 1.

    @property
    def length(self) -> int:
        return len(self.moves)

    def player_id(self, name: str) -> str:
        return roster.of(self.state).id_of(name)

    def retell(self) -> Iterator[tuple[int, tuple[Told, ...], Any]]:
        """Each move's time, its words and the state after it, with everyone under their latest name."""
        state, decoder, lines = self.game.blank, _decoder(self.game), iter(self.story)
        for place, move in enumerate(self.moves, 1):
            events = decoder.decode(move.body)
            state = reduce(self.game.after, events, state)
            renames = roster.of(state).renames_to(roster.of(self.state))
            seen, *events = (renamed(each, renames) for each in (state, *events))
            told = self.game.told(events, self.game.characters(seen, self.notes))
            told += tuple(self.asides.get(place, ()))
            yield (
                move.at,
                tuple(worded(part, next(lines).words) if part.said else part for part in told),
                seen,
            )


class Since(NamedTuple):
    undone: Sequence[tuple[int, tuple[Told, ...]]] = ()  # When each move went, and its words.
    redone: Mapping[int, int] = {}  # When each move came back, by its seq.


class History:
    def __init__(self, game: AnyGame, journal: Journal) -> None:
        self.game, self.journal = game, journal
        self.notes: dict[str, str] = {}
        self.revision = 0  # Changes with each move, undo and redo, and never repeats.
        self.latest_at = 0  # The latest time that the wall clock is known to have shown.
        self._latest_entry: Entry | None = None
        self._moves: list[StoredMove] = []
        self._played = 0  # The moves after these have been undone.
        self._states: dict[int, Any] = {0: game.blank}
        self._rosters = [roster.of(game.blank)]  # After each move, as far as any has been replayed.
        self._pages: list[int | None] = [None]  # Likewise, the prologue's latest PageTurned.
        self._ids = self._rosters[0].ids
        self._events = _decoder(game)
        self._tell_recent = lru_cache(MOVES_KEPT_IN_WORDS)(self._tell)
        self._line_writer = LineWriter(self.notes, journal.recordings)
        self._story_moves: list[StoryMove | None] = []  # One for each move, filled in by `story`.
        self._story: tuple[StoryLine, ...] | None = None
        self._views: dict[int, View] = {}  # After the moves that have lines, by their seq.
        self.characters: Characters = {}
        for entry in journal.entries:
            self._follow(entry)
        self.state = self._replay(self._played)
        self._follow_names()

    @property
    def length(self) -> int:
        """How many moves stand, the one that began the game included."""
        return self._played

    @property
    def page(self) -> int | None:
        """The page to which the standing moves have turned the prologue, if any has."""
        return self._pages[self._played]

    @property
    def is_behind(self) -> bool:
        """Whether something else has added to its journal."""
        return self._latest_entry != self.journal.entries[-1]

    def record(self) -> Record:
        moves, recordings = self._moves[: self._played], self.journal.recordings.copy()
        asides = {place: [each.told[0] for each in after] for place, after in self._asides().items()}
        return Record(self.game, self.state, dict(self.notes), moves, self.story(), recordings, asides)

    def since(self, revision: int) -> Since:
        moves: list[StoredMove] = []
        played, then = 0, None
        stepped_at: dict[int, int] = {}
        for seq, kind, at, body, _ in self.journal.entries:
            if seq > revision and then is None:
                then = moves[:played]
            if kind == "move":
                moves[played:] = [StoredMove(seq, at, body)]
            elif kind in ("undo", "redo"):
                stepped_at[moves[played - (kind == "undo")].seq] = at
            played += {"move": 1, "redo": 1, "undo": -1}.get(kind, 0)
        if then is None:
            return Since()
        kept = sum(old == new for old, new in zip(then, moves[:played], strict=False))
        return Since(
            [
                (stepped_at[move.seq], self._worded(move, self._events.decode(move.body)))
                for move in then[kept:]
            ],
            {move.seq: stepped_at[move.seq] for move in moves[kept:played] if move.seq <= revision},
        )

    def story(self) -> tuple[StoryLine, ...]:
        if self._story is None:
            self._story_moves += map(self._story_move, range(len(self._story_moves) + 1, self._played + 1))
            asides, moves = self._asides(), enumerate(self._story_moves[: self._played], 1)
            in_order = (each for place, move in moves for each in (move, *asides.get(place, ())) if each)
            self._story = self._line_writer.lines(in_order)
        return self._story

    @property
    def latest_seq(self) -> int:
        """That of the latest move that stands."""
        return self._moves[self._played - 1].seq

    @property
    def latest_was_told(self) -> bool:
        """Whether someone has told what happened in the latest move."""
        return any(key.startswith(f"{self.latest_seq}{ASIDE_MARK}") for key, _ in self._line_writer.asides())

    def aside_notes(self, aside: Aside, voice: str) -> dict[str, str]:
        """The notes that keep it. If its beat has been undone meanwhile, it stands alone."""
        if self._moves[self._place_of(aside.after) - 1].seq != aside.after:
            aside = Aside(aside.who, aside.after)
        key = f"{'' if aside.beat is None else aside.after}{ASIDE_MARK}{self.journal.seq + 1}"
        return {ASIDE_NOTE + key: msgspec.json.encode(aside).decode(), VOICE_NOTE + key: voice}

    def tell_afresh(self) -> None:
        """The language has changed."""
        self._story_moves.clear()
        self._views.clear()
        self.reword()

    def play(self, events: Sequence[Event], notes: Mapping[str, str], at: float, voice: str = "") -> None:
        """Add one move, or some notes, or both together. `voice` names the move's take."""
        ends_redo = bool(events) and self.can_redo
        if events:
            body = msgspec.json.encode(events)
            # Going through the stored form makes sure that a resume will reach this same state.
            state = reduce(self.game.after, self._events.decode(body), self.state)
            for undone in range(self._played + 1, len(self._moves) + 1):
                self._states.pop(undone, None)
            del self._story_moves[self._played :]
            self._rosters[self._played + 1 :] = [roster.of(state)]
            self._pages[self._played + 1 :] = [_page_after(events, self.page)]
            self._add("move", at, body)
            self._arrive(state)
            if voice:
                notes = {**notes, f"{VOICE_NOTE}{self.revision}": voice}
        if changed := {key: text for key, text in notes.items() if self.notes.get(key, "") != text}:
            self._add("notes", at, msgspec.json.encode(changed))
            if any(key.startswith((AMENDED_NOTE, VOICE_NOTE, SCENE_NOTE)) for key in changed):
                self.reword()
        self._follow_names()
        if ends_redo:
            self._drop_unreachable_recordings()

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
        return self._tell(self._played + offset, self._moves[self._played - 1 + offset])

    @property
    def latest(self) -> tuple[Event, ...]:
        """The latest move's events that are the game's own."""
        events = self._events.decode(self._moves[self._played - 1].body)
        return tuple(event for event in events if not isinstance(event, CommonEvent))

    def headline(self) -> str:
        """The latest words that are more than bookkeeping."""
        moves = (
            (part for part in told if not part.bookkeeping) for _, told in islice(self.backwards(), STRIDE)
        )
        return next(filter(None, map(in_words, moves)), "")

    def latest_throw(self) -> int:
        """The place of the latest move that threw dice, or 0 if none has lately."""
        recent = enumerate(islice(self.backwards(), STRIDE))
        throws = (back for back, (_, told) in recent if any(part.cue == "roll" for part in told))
        return self._played - next(throws, self._played)

    def backwards(self) -> Iterator[tuple[int, tuple[Told, ...]]]:
        """Each standing move's time and words, the latest first."""
        for place in reversed(range(self._played)):
            yield self._moves[place].at, self._tell_recent(place + 1, self._moves[place])

    def _tell(self, place: int, move: StoredMove) -> tuple[Told, ...]:
        return self._worded(move, self._events_at(place))

    def _worded(self, move: StoredMove, events: Sequence[Event]) -> tuple[Told, ...]:
        return self._line_writer.retold(move.seq, self.game.told(events, self.characters))

    def _events_at(self, place: int) -> list[Event]:
        """One move's, under the names that the players have now."""
        events = self._events.decode(self._moves[place - 1].body)
        renames = self._rosters[place].renames_to(roster.of(self.state)) if place <= self._played else {}
        return [renamed(event, renames) for event in events] if renames else events

    def _story_move(self, place: int) -> StoryMove | None:
        move = self._moves[place - 1]
        told = self.game.told(self._events_at(place), {})
        if not any(part.said or part.strikes for part in told):
            return None
        return StoryMove(move.seq, told, self._view_after(place))

    def _asides(self) -> dict[int, list[StoryMove]]:
        """Those that stand, by the place of the move that they follow."""
        names = {id: name for name, id in roster.of(self.state).everyone.items()} | {story.GM: story.GM}
        found: dict[int, list[StoryMove]] = {}
        for key, aside in sorted(self._line_writer.asides(), key=lambda each: each[1].order):
            place, of_a_beat = self._place_of(aside.after), aside.beat is not None
            if not of_a_beat or self._moves[place - 1].seq == aside.after:
                # A beat may end its scene, and belongs to the one in which it began.
                view = self._view_after(place - of_a_beat)
                found.setdefault(place, []).append(StoryMove(key, (aside.told(names),), view))
        return found

    def _place_of(self, seq: int) -> int:
        """That of the move with this seq, or else of the latest before it that stands."""
        return bisect_right(self._moves, seq, hi=self._played, key=lambda move: move.seq)

    def _view_after(self, place: int) -> View:
        if (seq := self._moves[place - 1].seq) not in self._views:
            self._views[seq] = self.game.view(Situation(self._replay(place)))
        return self._views[seq]

    def reword(self) -> None:
        """Take note that a past move may now be told in other words."""
        self._story = None
        self._tell_recent.cache_clear()

    def _follow_names(self) -> None:
        if (ids := roster.of(self.state).ids) != self._ids:
            self._ids = ids
            self._story_moves.clear()
            self.reword()
        if (characters := self.game.characters(self.state, self.notes)) != self.characters:
            self.characters = characters
            self.reword()

    def _drop_unreachable_recordings(self) -> None:
        """The voices of moves that can no longer be redone, and the messages of players whom those seated."""
        self.journal.drop_unreachable_takes()
        recordings, owners = (
            self.journal.recordings,
            {"", *map(owner_key, roster.of(self.state).everyone.values())},
        )
        recordings.drop([name for name, each in recordings.details.items() if each.owner not in owners])

    def _step(self, kind: Kind, at: float) -> None:
        self._add(kind, at)
        self._arrive(self._replay(self._played))
        self._follow_names()

    def _add(self, kind: Kind, at: float, body: bytes = b"") -> None:
        self._follow(self.journal.append(kind, at, body))

    def _follow(self, entry: Entry) -> None:
        seq, kind, at, body, _ = entry
        self._latest_entry = entry
        self.latest_at = max(self.latest_at, at)
        match kind:
            case "move":
                del self._moves[self._played :]
                self._moves.append(StoredMove(seq, at, body))
                self._played += 1
            case "undo":
                self._played -= 1
            case "redo":
                self._played += 1
            case "notes":
                for key, text in msgspec.json.decode(body, type=dict[str, str]).items():
                    self.notes[key] = text
                    if not text:
                        del self.notes[key]
                return
        self.revision = seq

    def _replay(self, end: int) -> Any:
        start = next(place for place in range(end, -1, -1) if place in self._states)
        state = self._states[start]
        for place, move in enumerate(self._moves[start:end], start + 1):
            events = self._events.decode(move.body)
            state = reduce(self.game.after, events, state)
            if place == len(self._rosters):
                self._rosters.append(roster.of(state))
                self._pages.append(_page_after(events, self._pages[-1]))
            if place > self._played - STRIDE or place % STRIDE == 0:
                self._states[place] = state
        return state

    def _arrive(self, state: Any) -> None:
        self.state = self._states[self._played] = state
        self._story = None
        for far in (self._played - STRIDE, self._played + STRIDE):
            if far % STRIDE:
                self._states.pop(far, None)


def replayed(journal: Journal, games: Mapping[str, AnyGame], name: str) -> History:
    """The game that a stored journal holds. `name` is its file's, for a refusal."""
    wanted = ""
    try:
        if game := games.get(wanted := journal_format.game_info(journal.entries[0]).game):
            return History(game, journal)
    except msgspec.DecodeError as error:  # The checksums hold, so this is an event that we do not know.
        if wanted not in plugins.added():
            raise journal_format.newer(name) from error
        other = Message("{file} was stored by another version of {game}, and is untouched. Install that one.")
        raise Refusal(tr(other, file=name, game=games[wanted].title)) from error
    except Exception as error:
        # Otherwise a bug in a game would stop Votive at every start.
        log.exception("%s cannot be replayed", name)
        raise Refusal(
            tr("{name} cannot be replayed, and is untouched. The log has more.", name=name)
        ) from error
    missing = Message("{file} is a game of {game}, which is not installed or cannot load. It is kept whole.")
    raise journal_format.NotInstalled(tr(missing, file=name, game=quoted(wanted)))


def _page_after(events: Sequence[Event], before: int | None) -> int | None:
    return events[-1].page if events and isinstance(events[-1], PageTurned) else before


def _decoder(game: AnyGame) -> msgspec.json.Decoder[list[Event]]:
    return msgspec.json.Decoder(list[game.all_events])  # type: ignore[name-defined]


def in_words(told: Iterable[Told]) -> str:
    return " ".join(story.headline(part) for part in told if part.text)
