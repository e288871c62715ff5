"""The Table owns the running game. Buttons, text, phones, sensors and timers all act through `do`."""

import logging
import random
from collections import deque
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from votive.adventures.library import Library
from votive.core import reserved, roster, story
from votive.core.action import TABLE, Action, Actor, Args, Incomplete, Offer
from votive.core.display import Beat
from votive.core.game import AnyGame, Press, Shortcut
from votive.core.language import tr
from votive.core.line import StoryLine
from votive.core.naming import Introduction
from votive.core.refusal import Refusal, require, required
from votive.core.roster.calls import ANYONE
from votive.core.settings import Settings
from votive.core.view import Page, Told, View
from votive.storage.journal import Journal
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.table import adventure_copy, commands, planning, prologue, safety, timing
from votive.table.announcer import Announcer
from votive.table.clock import Clock
from votive.table.commands import COMMANDS
from votive.table.commands.games import stored_games
from votive.table.dice_source import DiceSource
from votive.table.history import Record, Since
from votive.table.lookback import look_back
from votive.table.memo import Memo
from votive.table.notices import Notices
from votive.table.state import TableState
from votive.table.story import Aside
from votive.voice.recordings import Recordings

log = logging.getLogger(__name__)

GAMES, NEXT_TABLE = commands.GAMES, commands.NEXT_TABLE  # For the parts that add rows beside these.


class Table:
    """The running game. Read it through the properties, `view` and `offers`, and change it with `do`.

        table.do(Action("new", {"game": "ten-candles", "players": "Ann,Bo"}))
        table.do(Action("roll", {"who": "Ann"}))
        print(table.view().headline)
        table.do(Action("undo"))

    `do` writes the move to the disk, and then the announcer tells every part which Change it was. An
    action that cannot be done raises a Refusal. Only the loop's thread may use a Table.
    """

    __slots__ = ("_lately_played", "_state")

    def __init__(
        self,
        games: Mapping[str, AnyGame],
        saved_games: SavedGames,
        preferences: Preferences,
        adventures: Library,
        dice: DiceSource,
        clock: Clock,
        announcer: Announcer,
    ) -> None:
        """It opens the game that was played last, if there is one."""
        state = self._state = TableState(games, saved_games, preferences, adventures, dice, clock, announcer)
        # Actions' ids are kept in the open game's notes too, but those are out of reach once it is closed.
        self._lately_played: deque[str] = deque(maxlen=256)
        try:
            if (number := preferences.latest(saved_games.numbers())) is not None:
                state.open_game(number)
        except Refusal as refusal:
            state.report(str(refusal))

    # How things stand

    @property
    def notices(self) -> Notices:
        return self._state.notices

    @property
    def memo(self) -> Memo:
        return self._state.memo

    @property
    def adventures(self) -> Library:
        return self._state.adventures

    @property
    def settings(self) -> Settings:
        return self._state.preferences.settings

    @property
    def game_number(self) -> int | None:
        """The open game's, among the stored ones. It stays open during the practice."""
        return self._state.number

    @property
    def practising(self) -> bool:
        return self._state.practice is not None

    @property
    def playing(self) -> bool:
        """Whether a game or the practice is on show."""
        return self._state.playing is not None

    @property
    def paused(self) -> bool:
        return self._state.paused

    @property
    def reading(self) -> bool:
        """Whether a page of the safety step or the opening is up."""
        return self._state.reading is not None

    @property
    def roll_called(self) -> bool:
        return bool(self._state.called_on)

    @property
    def called_on(self) -> str:
        """The player whom the GM has asked to roll, if any."""
        called = self._state.called_on
        return "" if called == ANYONE else called

    @property
    def saved(self) -> bool:
        return self._state.saved_games.saved

    @property
    def beat(self) -> Beat:
        return self._state.beat

    @property
    def thrown_at(self) -> float:
        """When dice were last thrown, on the loop's clock."""
        return self._state.thrown_at

    @property
    def game_key(self) -> str:
        """Tells the game on show from every other, and from each practice scene."""
        state = self._state
        return state.practice.key if state.practice else state.key

    @property
    def revision(self) -> str:
        """Names this moment of this game. Each move, undo and redo brings a new one."""
        history = self._state.playing
        return f"{self.game_key}.{history.revision if history else 0}"

    @property
    def verbs(self) -> tuple[str, ...]:
        """The game's, then the table's own."""
        history = self._state.playing
        return (*(verb.name for verb in (history.game.all_verbs if history else ())), *COMMANDS)

    @property
    def notes(self) -> Mapping[str, str]:
        """The open game's. They may hold secrets."""
        history = self._state.note_keeper
        return MappingProxyType(history.notes if history else {})

    @property
    def story(self) -> tuple[StoryLine, ...]:
        """The truths and the remembered lines of the game on show."""
        return self._state.playing.story() if self._state.playing else ()

    @property
    def journal(self) -> Journal | None:
        """The open game's, to read."""
        return self._state.history.journal if self._state.history else None

    @property
    def recordings(self) -> Recordings:
        """The open game's, to read. Change them through `editing`."""
        return self.journal.recordings if self.journal else Recordings()

    @property
    def scene_lengths(self) -> tuple[float, ...]:
        return self._state.history.game.scene_lengths if self._state.history else ()

    @property
    def people(self) -> Mapping[str, str]:
        """The ids of the open game's players, by name: in seat order, and then those who have left."""
        return roster.of(self._state.history.state).everyone if self._state.history else {}

    @property
    def latest_at(self) -> float:
        """The latest wall-clock time in the open game's journal. A clock that shows less has gone back."""
        return self._state.history.latest_at if self._state.history else 0

    def called_on_another(self, *rollers: str) -> str:
        """While seats wait for the GM's call: why none of these players may roll, if it names another."""
        return self._state.called_on_another(*rollers)

    def player_id(self, name: str) -> str:
        """What to keep a player's things under in the open game. A name may change, or go to another."""
        return self._state.player_id(name)

    # Acting

    def do(self, action: Action) -> None:
        """Carry out an action, or raise a Refusal and change nothing."""
        if _is_unsigned(action.verb):
            action = replace(action, id="")
        try:
            effect = planning.plan(self._state, action)
            effect()
        except Refusal:
            raise
        except Exception as error:
            log.exception("%s failed", action.verb)
            raise Refusal(
                tr("That went wrong inside Votive ({error}). The log has more.", error=type(error).__name__)
            ) from error
        if action.id:
            self._lately_played.append(action.id)

    def has_played(self, action_id: str) -> bool:
        """Whether an action with this id has been carried out, before a restart or since."""
        return action_id in self._lately_played or planning.PLAYED + action_id in self.notes

    def check(self, action: Action) -> None:
        """Raise what `do` would, short of the dice. Missing answers pass: a form can supply them."""
        with suppress(Incomplete):
            planning.plan(self._state, action, dry=True)

    def write_notes(self, notes: Mapping[str, str]) -> None:
        """Keep a part's notes with the open game. Empty text removes one."""
        if foreign := [key for key in notes if not reserved.is_table_note(key)]:
            raise ValueError(f"A part's notes start with {reserved.NOTE_PREFIX}, unlike {foreign}")
        self._state.write_notes(notes)

    def keep_aside(self, aside: Aside, voice: str) -> None:
        """Add a spoken line to the open game's story. `voice` names its take."""
        if history := self._state.history:
            self._state.write_notes(history.aside_notes(aside, voice))

    def editing(self, journal: Journal | None = None) -> AbstractContextManager[Journal]:
        """Change the open game's recordings, or those of a `journal` that has been open. It announces."""
        state = self._state
        if state.number is not None and journal in (None, self.journal):
            return state.editing(state.number)
        for listing in state.saved_games.listings():
            if journal and listing.first == journal.entries[0]:
                return state.editing(listing.number)
        raise Refusal(tr("That game is no longer stored."))

    def erase(self, recording: str) -> None:
        """One of the open game's, from everywhere in the data folder."""
        if self._state.number is not None:
            self._state.saved_games.erase(self._state.number, recording)
            self._state.reread_recordings()

    def reload(self) -> None:
        """Take in what a restore has added to the open game's journal."""
        state = self._state
        if state.history and state.number and state.history.is_behind:
            state.open_game(state.number)
        state.reread_recordings()

    def chance(self, occasion: str) -> random.Random:
        """Random numbers for anything but dice. With a seed, each occasion's are repeatable."""
        return self._state.dice.chance(occasion)

    def flush(self) -> None:
        """Make sure that the disk holds every move, so that `saved` is true of this moment."""
        self._state.flush()

    def checkpoint(self) -> None:
        if file := self._state.saved_games.current:
            file.checkpoint()

    # Looking

    def offers(self, actor: Actor = TABLE) -> list[Offer]:
        """Everything that `actor` can do now: the game's verbs, then the table's."""
        offers = []
        for verb in self.verbs:
            try:
                offers.append(self.offer(verb, {}, actor))
            except Refusal:
                pass
            except Exception:
                log.exception("%s cannot be offered", verb)
        return offers

    def offer(self, verb: str, answers: Args, actor: Actor = TABLE) -> Offer:
        """One verb's form, given the answers so far. Raises a Refusal when it cannot be done at all."""
        return planning.offer(self._state, verb, answers, actor)

    def is_personal(self, verb: str) -> bool:
        history = self._state.playing
        verbs = history.game.all_verbs if history else ()
        return _is_unsigned(verb) or any(each.name == verb and each.personal for each in verbs)

    def shortcut(self, press: Press, who: str) -> Shortcut:
        history = self._state.game_in_play()
        if self.reading:
            require(press == "ok", prologue.LISTEN)
            return Shortcut("next", tr("go on"))
        return history.game.shortcut(history.state, press, who)

    def view(self, actor: Actor = TABLE) -> View:
        return self._state.view(actor)

    def pages(self, actor: Actor = TABLE) -> list[Page]:
        if (history := self._state.playing) is None:
            return []
        past = self.memo(look_back, history)
        told, left = story.page(history.story()), timing.burns_out_in(history.notes, self.settings)
        pace = past.pace or timing.planned_pace(history.notes, history.game.scene_lengths)
        return [
            *([told] if told.rows else []),
            *history.game.pages(replace(self._state.situation(actor), pace=pace, burns_out_in=left)),
            *safety.pages(history.notes),
            *adventure_copy.public_pages(history.notes),
            *(self.gm_pages() if actor.role == "gm" else ()),
            *past.pages,
        ]

    def introductions(self) -> list[Introduction]:
        return list(self._state.game_in_play().game.introduce(self._state.situation(TABLE)))

    def stored_games(self) -> dict[str, str]:
        """Each that is not put away, described, by its number."""
        return stored_games(self._state)

    def gm_pages(self) -> list[Page]:
        """The adventure's secrets. Show them at the table only when they are asked for."""
        return adventure_copy.gm_pages(self._state.playing.notes) if self._state.playing else []

    def facts(self) -> dict[str, Any] | None:
        if (history := self._state.playing) is None:
            return None
        try:
            return {"game": history.game.id, **history.game.facts(history.state)}
        except Exception:  # A script waits for its reply, so it gets one even when a game has a bug.
            log.exception("The game's facts cannot be told")
            return {"game": history.game.id}

    @property
    def moves_standing(self) -> int:
        """In the open game, counting the one that began it."""
        return self._state.history.length if self._state.history else 0

    @property
    def latest_seq(self) -> int:
        """The place in the open game's journal of its latest move that stands."""
        return self._state.history.latest_seq if self._state.history else 0

    def told(self, offset: int = 0) -> tuple[Told, ...]:
        """The open game's latest move in words; at `offset` 1, the move that redo would bring back."""
        return self._state.history.told(offset) if self._state.history else ()

    def since(self, revision: int) -> Since:
        """What undo and redo have done to the open game since its history had that revision."""
        return self._state.history.since(revision) if self._state.history else Since()

    def record(self) -> Record:
        """The open game as it stands, for the chronicle."""
        return required(
            self._state.history, tr("No game has been started, so there is no chronicle.")
        ).record()


def _is_unsigned(verb: str) -> bool:
    return verb in COMMANDS and COMMANDS[verb].unsigned
