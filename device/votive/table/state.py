"""All that the table holds, and each way in which it changes. Only this package may import it."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from votive.adventures.library import Library
from votive.core import language, reserved, roster
from votive.core.action import TABLE, Actor
from votive.core.display import Beat
from votive.core.game import AnyGame
from votive.core.language import plural, tr
from votive.core.move import Event, Situation
from votive.core.part import Change
from votive.core.refusal import Refusal
from votive.core.roster import calls
from votive.core.settings import Settings
from votive.core.view import Lights, Told, View
from votive.core.words import sentences
from votive.storage import catalogs
from votive.storage.journal import Journal
from votive.storage.journal_file import JournalFile
from votive.storage.preferences import Preferences
from votive.storage.saved_games import Damage, SavedGames
from votive.table import adventure_copy, prologue
from votive.table.announcer import Announcer
from votive.table.clock import Clock
from votive.table.dice_source import DiceSource
from votive.table.history import History, in_words, replayed
from votive.table.memo import Memo
from votive.table.notices import Notices
from votive.table.practice import Practice

log = logging.getLogger(__name__)

PAUSED = reserved.NOTE_PREFIX + "paused"


class TableState:
    """Every method that changes something ends by announcing it."""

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
        self.games, self.saved_games, self.preferences, self.dice = games, saved_games, preferences, dice
        self.adventures, self.clock, self._announcer = adventures, clock, announcer
        self.notices = Notices(clock, announcer)
        self.number: int | None = None
        self.key = "0"  # Tells the open game from every other, even from a copy that has gone its own way.
        self.history: History | None = None  # The open game's, even during the practice.
        self.practice: Practice | None = None
        self.beat = Beat()
        self.thrown_at = clock.now()
        self._saved = True
        self.memo = Memo(clock)
        announcer.listen(lambda change: self.memo.clear())  # Parts announce changes too.
        catalogs.switch_to(preferences.settings.language)

    @property
    def playing(self) -> History | None:
        """The game on show: the practice scene while there is one."""
        return self.practice.history if self.practice else self.history

    @property
    def note_keeper(self) -> History | None:
        """The open game; or the practice, when there is no other."""
        return self.history or self.playing

    @property
    def paused(self) -> bool:
        return self.note_keeper is not None and PAUSED in self.note_keeper.notes

    @property
    def called_on(self) -> str:
        """The player whom the GM has asked to roll, while they can; or ANYONE."""
        called = roster.of(self.playing.state).called if self.playing else ""
        if not called or (view := self._public_view).stage not in ("play", "finale"):
            return ""
        able = (seat.name for seat in view.seats if seat.standing == "in")
        return called if called in (calls.ANYONE, *able) else ""

    @property
    def reading(self) -> prologue.Prologue | None:
        """The prologue, while one of its pages is up."""
        return self.memo(self._reading)

    def called_on_another(self, *rollers: str) -> str:
        another = rollers and self.called_on not in ("", calls.ANYONE, *rollers)
        if another and self.preferences.settings.call_rolls:
            return tr("The GM has called on {name} to roll.", name=self.called_on)
        return ""

    def player_id(self, name: str) -> str:
        return roster.of(self.note_keeper.state).id_of(name) if self.note_keeper else name

    def game_in_play(self) -> History:
        if self.playing is None:
            raise Refusal(
                tr("No game has been started. Choose New game."),
                "No game has been started. Start one, as in: new ten-candles players=Ann,Bo",
            )
        return self.playing

    def situation(self, actor: Actor) -> Situation[Any]:
        history, settings = self.game_in_play(), self.preferences.settings
        real_dice = settings.real_dice and not self.practice
        adventure = adventure_copy.of(history.notes)
        return Situation(
            history.state,
            history.notes,
            actor,
            self.clock.wall(),
            real_dice,
            self.preferences.names,
            latest_throw=history.latest_throw() if real_dice else 0,
            quick_dice=real_dice and settings.dice_entry == "quick",
            show_odds=settings.show_odds,
            story=history.story,
            revision=history.revision,
            ready_made=adventure.characters if adventure else (),
            foes=adventure.foes if adventure and actor.runs_the_game else (),
        )

    def view(self, actor: Actor = TABLE) -> View:
        return self.memo(self._view, actor)

    # Playing

    def play(self, verb: str, events: Sequence[Event], notes: Mapping[str, str], voice: str = "") -> None:
        history = self.game_in_play()
        told, staged = history.game.told(events, history.characters), self.view().interludes
        if (called := roster.of(history.state).called) and any(
            calls.is_ended_by(called, each) for each in told
        ):
            events = (*events, calls.CallEnded())
        history.play(events, notes, self.clock.wall(), voice)
        if not events:
            self.memo.clear()
            # A note that brings something to stage, as revealing the Brinks does, is a beat too.
            if {each.kind for each in self.view().interludes} - {each.kind for each in staged}:
                self.beat = Beat(self.beat.serial + 1, (Told(""),))
            self._announce(Change.NOTE)
            return
        if any(part.cue == "roll" for part in told):
            self.thrown_at = self.clock.now()
        self._arrive(Change.MOVE, verb, told)
        if any(isinstance(event, roster.Joined | roster.SeatEvent) for event in events):
            self.preferences.remember_players(tuple(seat.name for seat in self.view().seats))

    def undo(self) -> None:
        self.game_in_play().undo(self.clock.wall())
        self._arrive(Change.REWIND, "undo")

    def redo(self) -> None:
        self.game_in_play().redo(self.clock.wall())
        self._arrive(Change.REWIND, "redo")

    def write_notes(self, notes: Mapping[str, str], change: Change = Change.NOTE) -> None:
        if history := self.note_keeper:
            history.play((), notes, self.clock.wall())
            self._announce(change)

    @contextmanager
    def editing(self, number: int) -> Iterator[Journal]:
        """For a change to any stored game's recordings or label."""
        with self.saved_games.editing(number, self.clock.wall()) as journal:
            yield journal
        self.reread_recordings()

    def reread_recordings(self) -> None:
        if self.history:
            self.history.reword()
        self._announce(Change.VOICE)

    def set_paused(self, paused: bool) -> None:
        self.write_notes({PAUSED: "yes" if paused else ""}, Change.PAUSE)

    def set_practice(self, practice: Practice | None) -> None:
        self.practice = practice
        self._arrive(Change.PRACTICE)

    def change_settings(self, settings: Settings) -> None:
        self.preferences.change(settings)
        if settings.language != language.current():
            catalogs.switch_to(settings.language)
            for history in filter(None, (self.history, self.playing)):
                history.tell_afresh()
        self._announce(Change.SETTING)

    # Storing

    def start_game(
        self, game: AnyGame, players: tuple[str, ...], events: Sequence[Event], notes: Mapping[str, str]
    ) -> None:
        self._announce_closing()
        at = self.clock.wall()
        file = self.saved_games.create(game.id, players, at, self.preferences.newest)
        history = History(game, file.journal)
        history.play(events, notes, at)
        self.saved_games.make_current(file)
        self.preferences.remember_players(players)
        self.preferences.remember_game(file.number, newest=file.number)
        self._switch_to(file, history)

    def open_game(self, number: int) -> None:
        if number != self.number:
            self._announce_closing()
        newest = max(self.saved_games.numbers())
        file, damage = self.saved_games.load(number, self.clock.wall())
        history = replayed(file.journal, self.games, file.path.name)
        self.saved_games.make_current(file)
        if self.preferences.latest(self.saved_games.numbers()) != number:
            self.preferences.remember_game(number, newest)
        self._switch_to(file, history)
        if damage:
            self.report(sentences(_recovery(damage, history.length, mended=file.saved), self.notices.text))

    def flush(self) -> None:
        """Write to the disk, and tell the table what that has brought to light."""
        self.saved_games.flush()
        self._announce_saving()

    def report(self, text: str) -> None:
        log.warning(text)
        self.notices.report(text)

    def announce_handover(self) -> None:
        self._announcer.announce(Change.HANDOVER)

    def _announce_closing(self) -> None:
        if self.history:
            self._announcer.announce(Change.CLOSING)

    def _switch_to(self, file: JournalFile, history: History) -> None:
        self.number, self.history = file.number, history
        # Pages and waiting messages know an older game by its number alone.
        self.key = str(file.number) if file.journal.predates_ids else f"{file.journal.id}-{file.number}"
        self.practice = None
        self.thrown_at = self.clock.now()
        self.dice.queue.clear()
        self._arrive(Change.GAME)

    def _arrive(self, change: Change, verb: str = "", told: tuple[Told, ...] = ()) -> None:
        self.beat = Beat(self.beat.serial + 1, told)
        if self.practice:
            self.practice.learn(verb)
        elif self.history:
            journal = self.history.journal
            journal.label = replace(journal.label, players=roster.of(self.history.state).names)
        self._announce(change)

    def _announce(self, change: Change) -> None:
        self.saved_games.flush()  # Nothing is shown before it is on the disk.
        self.memo.clear()
        if change in (Change.MOVE, Change.GAME):
            self.notices.dismiss()  # First, so that a listener may say something new.
        self._announcer.announce(change)
        self._announce_saving()

    def _announce_saving(self) -> None:
        if self._saved != self.saved_games.saved:
            self._saved = self.saved_games.saved
            self._announcer.announce(Change.SAVING)
        if (file := self.saved_games.current) is None or not file.saved:
            return
        if file.number != self.number:
            self.number = file.number
            self.preferences.remember_game(file.number, newest=file.number)
            self.report(
                tr("Another game had this one's number, so this is now game {number}.", number=file.number)
            )
        if file.recordings_changed:
            lost, file.lost_voices, file.recordings_changed = file.lost_voices, 0, False
            self.reread_recordings()
            if lost:
                self.report(_lost_voices(lost))

    @property
    def _public_view(self) -> View:
        return self.memo(self._game_view, TABLE)

    def _reading(self) -> prologue.Prologue | None:
        return prologue.under_way(self.playing, self._public_view) if self.playing else None

    def _view(self, actor: Actor) -> View:
        view, reading = self.memo(self._game_view, actor), self.reading
        return reading.over(view, self.game_in_play().notes) if reading else view

    def _game_view(self, actor: Actor) -> View:
        """The game's own, without any page that is being read out."""
        if (history := self.playing) is None:
            return View("Votive", stage="setup", headline="Votive", teaches="ok", title_page=True)
        try:
            view = history.game.show(replace(self.situation(actor), latest=history.latest))
            aside = in_words(part for part in history.told() if part.bookkeeping)
            view = replace(view, headline=view.headline or history.headline() or aside)
            view = replace(view, aside="" if view.stage == "dark" else aside)
        except Exception:
            log.exception("The game cannot be shown")
            return View(history.game.title, headline=tr("This moment cannot be shown. Play on, or undo it."))
        if self.practice:
            lesson = self.practice.lesson
            view = replace(view, chapter=tr("Practice"), prompt=str(lesson.prompt), teaches=lesson.teaches)
            return replace(view, lights=Lights(view.lights.lit), last_messages="", timer=None)
        return view


def _lost_voices(count: int) -> str:
    return plural(
        count,
        "{count} recording was lost with this game's file. A backup can bring it back.",
        "{count} recordings were lost with this game's file. A backup can bring them back.",
    )


def _recovery(damage: Damage, moves: int, *, mended: bool) -> str:
    recovered = (
        plural(
            moves,
            "Recovered {count} move, but not the latest changes.",
            "Recovered {count} moves, but not the latest changes.",
        )
        if damage.lost_moves
        else plural(moves, "Recovered {count} move.", "Recovered {count} moves.")
    )
    kept = (
        tr("The damaged file is kept in {folder}.", folder=damage.kept_in)
        if mended
        else tr("The damaged file stays as it is until the disk can be written.")
    )
    return sentences(tr("This game's file was damaged."), recovered, kept)
