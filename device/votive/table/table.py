"""The Table owns the running game. Buttons, text, phones, sensors and timers all act through `do`."""

import logging
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from votive.app.clock import Clock
from votive.core import form
from votive.core.action import TABLE, Action, Actor, Args, Incomplete, Offer
from votive.core.display import Beat
from votive.core.form import Form
from votive.core.game import AnyGame
from votive.core.move import Situation
from votive.core.refusal import Refusal, require
from votive.core.roster import Joined
from votive.core.settings import Settings
from votive.core.view import Lights, Page, Told, View
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.table.dice_source import DiceSource
from votive.table.history import History, in_words
from votive.table.lookback import look_back
from votive.table.practice import Practice

log = logging.getLogger(__name__)

NO_GAME = "No game has been started. Start one, as in: new ten-candles players=Ann,Bo"
WELCOME = View("Votive", stage="setup", headline="Votive", prompt="Tap OK to begin.")

Effect: TypeAlias = Callable[[], None]


class Command(Struct, frozen=True):
    """A verb of the table's own. `plan` asks for its fields and refuses; only its Effect changes anything."""

    name: str
    label: str
    plan: Callable[[Form], Effect]
    by: Literal["gm", "anyone"] = "gm"
    group: str = ""


class Notice(Struct, frozen=True):
    text: str = ""
    ends: float = math.inf


class Table:
    def __init__(
        self,
        data: Path,
        games: Mapping[str, AnyGame],
        settings: Settings,
        clock: Clock,
        seed: int | None = None,
    ) -> None:
        self.data, self.games, self.clock = data, games, clock
        self.shelf = SavedGames(data, games)
        self.memory = Preferences(data, settings)
        self.cup = DiceSource(seed)
        self.commands: dict[str, Command] = {}
        self.number: int | None = None  # The open game's, on the shelf.
        self.story: History | None = None
        self.practice: Practice | None = None
        self.paused = False
        self.called = False  # The GM has called for a roll.
        self.beat = Beat()
        self.notice = Notice()
        self._unread = Notice()  # Comes back when a passing notice ends.
        self.version = 0  # Goes up whenever anything that someone might see has changed.
        self.rewinds = 0  # Goes up when the game changes other than by a move: undo, redo, another game.
        self.thrown_at = clock.now()
        self._public: View | None = None

    @property
    def settings(self) -> Settings:
        return self.memory.settings

    @property
    def playing(self) -> History | None:
        """The game on show: the practice scene while there is one."""
        return self.practice.story if self.practice else self.story

    @property
    def verbs(self) -> tuple[str, ...]:
        """The game's, then the table's own."""
        return (*(verb.name for verb in (self.playing.game.verbs if self.playing else ())), *self.commands)

    def game_in_play(self) -> History:
        if self.playing is None:
            raise Refusal(NO_GAME)
        return self.playing

    # Acting

    def do(self, action: Action) -> None:
        """Carry out an action, or raise a Refusal and change nothing."""
        try:
            effect = self._plan(action)
            effect()
        except Refusal:
            raise
        except Exception as error:
            log.exception("%s failed", action.verb)
            raise Refusal(
                f"That went wrong inside Votive ({type(error).__name__}). The log has more."
            ) from error
        if self.practice:
            self.practice.learn(action.verb)
        self.changed()

    def check(self, action: Action) -> None:
        """Raise what `do` would, short of the dice. Missing answers pass: a form can supply them."""
        with suppress(Incomplete):
            self._plan(action, dry=True)

    def write(self, notes: Mapping[str, str]) -> None:
        """Keep notes with the open game. Empty text removes one."""
        if self.story is not None:
            self.story.play((), notes, self.clock.wall())
            self.changed()

    def say(self, text: str) -> None:
        """Show a sentence for long enough to be read by candlelight."""
        self.notice = Notice(text, self.clock.now() + 4 + min(len(text), 200) / 20)

    def report(self, text: str) -> None:
        """Show a sentence until someone acts, since nobody may be looking yet."""
        self.notice = self._unread = Notice(text)

    def end_notice(self, *, read: bool = False) -> None:
        """With `read`, someone has acted, so a report goes too."""
        if read:
            self._unread = Notice()
        self.notice = self._unread

    def changed(self) -> None:
        self.version += 1
        self._public = None

    def rewound(self) -> None:
        self.rewinds += 1
        self.beat = Beat(self.beat.serial + 1)
        self.changed()

    def put_out(self, number: int, story: History) -> None:
        """Make this the open game."""
        self.number, self.story = number, story
        self.practice, self.paused, self.called = None, False, False
        self.thrown_at = self.clock.now()
        self.end_notice(read=True)
        self.cup.queue.clear()
        self.shelf.tidy(keep=number)
        self.rewound()

    def resume_latest(self) -> None:
        if (number := self.memory.latest(self.shelf.numbers())) is None:
            return
        try:
            story, report = self.shelf.open(number, self.clock.wall())
        except Refusal as refusal:
            report = str(refusal)
        else:
            self.put_out(number, story)
        if report:
            log.warning(report)
            self.report(report)

    def close(self) -> None:
        self.shelf.tidy(keep=None)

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

    def offer(self, verb: str, partial: Args, actor: Actor = TABLE) -> Offer:
        """One verb's form, given the answers so far. Raises a Refusal when it cannot be done at all."""
        if command := self._command(verb, actor):
            return form.draft(command.plan, partial, Offer(command.name, command.label, group=command.group))
        return self._story_for(verb, actor).game.offer(self.situation(actor), verb, partial)

    def view(self, actor: Actor = TABLE) -> View:
        if actor != TABLE:
            return self._view(actor)
        if self._public is None:
            self._public = self._view(actor)
        return self._public

    def pages(self, actor: Actor = TABLE) -> list[Page]:
        if (story := self.playing) is None:
            return []
        past = look_back(story, story.revision)
        return [*story.game.pages(replace(self.situation(actor), pace=past.pace)), *past.pages]

    def facts(self) -> dict[str, Any] | None:
        story = self.playing
        return None if story is None else {"game": story.game.id, **story.game.facts(story.state)}

    def situation(self, actor: Actor = TABLE) -> Situation[Any]:
        story = self.game_in_play()
        real_dice = self.settings.real_dice and not self.practice
        return Situation(story.state, story.notes, actor, self.clock.wall(), real_dice, self.memory.names)

    def _view(self, actor: Actor) -> View:
        if (story := self.playing) is None:
            return WELCOME
        try:
            view = story.game.view(self.situation(actor))
            view = replace(view, headline=view.headline or in_words(story.told()))
        except Exception:
            log.exception("The game cannot be shown")
            return View(
                story.game.title, headline="This moment cannot be shown. Play on, or hold BACK to undo."
            )
        if self.practice:
            prompt, lights = self.practice.lesson.prompt, Lights(view.lights.lit)
            return replace(
                view, chapter="Practice", prompt=prompt, lights=lights, last_messages="", timer=None
            )
        return view

    def _command(self, verb: str, actor: Actor) -> Command | None:
        if command := self.commands.get(verb):
            require(actor.role != "guest", "Take a seat to play.")
            require(command.by == "anyone" or actor.runs_the_game, "Only the GM can do that.")
        return command

    def _story_for(self, verb: str, actor: Actor) -> History:
        story = self.game_in_play()
        require(actor.runs_the_game or not self.paused, "The game is paused.")
        if self.practice:
            self.practice.allow(verb)
        return story

    def _plan(self, action: Action, *, dry: bool = False) -> Effect:
        if command := self._command(action.verb, action.actor):
            return form.submit(command.plan, action.args)
        story = self._story_for(action.verb, action.actor)
        cup = DiceSource(seed=0) if dry else self.practice.cup() if self.practice else self.cup
        shake = cup.shake(story.revision)
        move = story.game.decide(self.situation(action.actor), action, shake)
        told = tuple(map(story.game.tell, move.events))

        def play() -> None:
            story.play(move.events, move.written, self.clock.wall())
            shake.keep()
            if told:
                self._moved(told)
            elif action.actor == TABLE:
                self.say("Noted.")  # A note may be a secret, so nothing else shows that it was taken.
            if any(isinstance(event, Joined) for event in move.events):
                self.memory.meet(tuple(seat.name for seat in self._view(TABLE).seats))

        return play

    def _moved(self, told: tuple[Told, ...]) -> None:
        self.beat = Beat(self.beat.serial + 1, told)
        self.called = False
        self.end_notice(read=True)
        if any(part.cue == "roll" for part in told):
            self.thrown_at = self.clock.now()
