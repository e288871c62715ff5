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
from votive.core.roster import Roster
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

STRIDE = 64  # The state after every 64th move stays in memory. Others are replayed from there.
LATELY = 64  # Moves. The latest headline and the latest throw are sought no further back.
MOVES_KEPT_IN_WORDS = 1_024  # A little more than `lookback` reads after each move.


class StoredMove(msgspec.Struct, frozen=True, gc=False):
    seq: int  # Its line in the journal, which no other move ever has.
    at: int
    body: bytes


class _After(NamedTuple):
    """What is kept of the game after each move."""

    roster: Roster
    page: int | None  # The prologue's latest PageTurned.
    state: Any  # None, except at each STRIDE.


class _Step(NamedTuple):
    """An undo or a redo."""

    seq: int
    kind: Kind
    at: int
    move: StoredMove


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

    def retell(self, first_cast: Characters | None = None) -> Iterator[tuple[int, tuple[Told, ...], Any]]:
        """Each move's time, its words and the state after it, with everyone under their latest name.

        `first_cast` names the characters in the first move, which comes before any is chosen.
        """
        state, decoder, lines = self.game.blank, _decoder(self.game), iter(self.story)
        for place, move in enumerate(self.moves, 1):
            events = decoder.decode(move.body)
            state = reduce(self.game.after, events, state)
            renames = roster.of(state).renames_to(roster.of(self.state))
            seen, *events = (renamed(each, renames) for each in (state, *events))
            cast = first_cast if first_cast and place == 1 else self.game.characters(seen, self.notes)
            told = self.game.told(events, cast)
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
    """A move's `place` counts the moves that stand, from 1. Its `seq` is its line in the journal."""

    def __init__(self, game: AnyGame, journal: Journal) -> None:
        self.game, self.journal = game, journal
        self.notes: dict[str, str] = {}
        self.revision = 0  # Changes with each move, undo and redo, and never repeats.
        self.latest_at = 0  # The latest time that the wall clock is known to have shown.
        self._latest_entry: Entry | None = None
        self._moves: list[StoredMove] = []
        self._played = 0  # The moves after these have been undone.
        self._steps: list[_Step] = []
        self._after = [_After(roster.of(game.blank), None, game.blank)]  # By place, as far as replayed.
        self._ids = roster.of(game.blank).ids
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
        return self._after[self._played].page

    @property
    def is_behind(self) -> bool:
        """Whether something else has added to its journal."""
        return self._latest_entry != self.journal.entries[-1]

    def record(self) -> Record:
        moves, recordings = self._moves[: self._played], self.journal.recordings.copy()
        asides = {place: [each.told[0] for each in after] for place, after in self._asides().items()}
        return Record(self.game, self.state, dict(self.notes), moves, self.story(), recordings, asides)

    def since(self, revision: int) -> Since:
        """What undo and redo have done since then, to the moves that had been made by then."""
        net: dict[int, _Step] = {}
        for step in self._steps:
            # A second step of the same move cancels the first.
            if step.move.seq <= revision < step.seq and net.pop(step.move.seq, None) is None:
                net[step.move.seq] = step
        undone = (step for _, step in sorted(net.items()) if step.kind == "undo")
        return Since(
            [(step.at, self._worded(step.move, self._events.decode(step.move.body))) for step in undone],
            {seq: step.at for seq, step in net.items() if step.kind == "redo"},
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
            self.state = reduce(self.game.after, self._events.decode(body), self.state)
            del self._story_moves[self._played :], self._after[self._played + 1 :]
            self._keep_after(events, self.state)
            self._add("move", at, body)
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
            (part for part in told if not part.bookkeeping) for _, told in islice(self.backwards(), LATELY)
        )
        return next(filter(None, map(in_words, moves)), "")

    def latest_throw(self) -> int:
        """The place of the latest move that threw dice, or 0 if none has lately."""
        recent = enumerate(islice(self.backwards(), LATELY))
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
        renames = self._after[place].roster.renames_to(roster.of(self.state)) if place <= self._played else {}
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
            state = self.state if place == self._played else self._replay(place)
            self._views[seq] = View(self.game.title)
            with plugins.left_out_if_broken(f"A view of {self.game.title}"):
                self._views[seq] = self.game.view(Situation(state))
        return self._views[seq]

    def reword(self) -> None:
        """Forget how past moves were worded, since a name, a note or a recording has changed."""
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
        """Once moves can no longer be redone: their takes, and the last messages of anyone they seated."""
        self.journal.drop_unreachable_takes()
        recordings = self.journal.recordings
        owners = {"", *map(owner_key, roster.of(self.state).everyone.values())}
        recordings.drop([name for name, each in recordings.details.items() if each.owner not in owners])

    def _step(self, kind: Kind, at: float) -> None:
        self._add(kind, at)
        self.state = self._replay(self._played)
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
                self._steps.append(_Step(seq, kind, at, self._moves[self._played]))
            case "redo":
                self._steps.append(_Step(seq, kind, at, self._moves[self._played]))
                self._played += 1
            case "notes":
                for key, text in msgspec.json.decode(body, type=dict[str, str]).items():
                    self.notes[key] = text
                    if not text:
                        del self.notes[key]
                return
        self.revision, self._story = seq, None

    def _replay(self, end: int) -> Any:
        """The state after the move at this place."""
        start = min(end, len(self._after) - 1) // STRIDE * STRIDE
        state = self._after[start].state
        for place, move in enumerate(self._moves[start:end], start + 1):
            events = self._events.decode(move.body)
            state = reduce(self.game.after, events, state)
            if place == len(self._after):
                self._keep_after(events, state)
        return state

    def _keep_after(self, events: Sequence[Event], state: Any) -> None:
        page = events[-1].page if events and isinstance(events[-1], PageTurned) else self._after[-1].page
        self._after.append(_After(roster.of(state), page, None if len(self._after) % STRIDE else state))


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


def _decoder(game: AnyGame) -> msgspec.json.Decoder[list[Event]]:
    return msgspec.json.Decoder(list[game.all_events])  # type: ignore[name-defined]


def in_words(told: Iterable[Told]) -> str:
    return " ".join(story.headline(part) for part in told if part.text)
