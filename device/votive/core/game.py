"""What a game is. A package fills in one Game, and offers it through an entry point."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from votive.core import form, guide, naming, reserved, roster, story
from votive.core.action import Action, Args, Offer
from votive.core.dice import Roller
from votive.core.form import Form
from votive.core.language import Label, Message, tr
from votive.core.move import Characters, Event, Guide, Move, Notes, Situation, Verb
from votive.core.refusal import Refusal, refuse_if, require
from votive.core.roster import calls, renaming
from votive.core.roster.ready_made import ReadyMade
from votive.core.view import Page, Said, Taught, Told, View
from votive.core.words import did_you_mean, quoted

S = TypeVar("S")
# In every game's journal, and no game's rules see them.
CommonEvent: TypeAlias = story.Remembered | guide.PageTurned | roster.SeatEvent | calls.CallEvent
Facts: TypeAlias = dict[str, Any]

# A gesture in play. `seat` and `roll` are taps; `push` is a held seat, and `burn` is BURN held.
Press: TypeAlias = Literal["seat", "push", "roll", "burn", "ok"]


class Shortcut(Struct, frozen=True):
    """What a button does now."""

    verb: str
    label: str  # A few words for the hint line: "roll", "burn the Vice".
    args: Args = {}
    focus: str = ""  # Open the verb's form at this field, and do not submit at once.
    warning: str = ""  # Shown on that form, or else asked as a question first...
    warn_after: float = 0.0  # ...once the latest throw is this many seconds old.
    odds: str = ""  # A sentence that follows the warning, at a table that shows the odds.
    speaker: str = ""  # It adds this person's line to the story, so the button can be held to speak it.


class Lesson(Struct, frozen=True):
    """One step of the practice scene. It ends when `verb` is played, with `faces` on the dice."""

    prompt: Label
    verb: str
    faces: tuple[int, ...] = ()
    teaches: Taught | None = None


class Odds(Struct, frozen=True):
    label: str
    value: Fraction
    chance: bool = True  # Otherwise an expected count.


def _no_odds(form: Form) -> Mapping[str, Odds]:
    raise Refusal("That game does not work out its odds.")


class Game(Struct, Generic[S], frozen=True, kw_only=True, dict=True):
    id: str
    title: str
    about: Label = ""  # A sentence for a table that is choosing a game.
    blank: S  # The state before any event: a Struct with a `roster`.
    events: Any  # The union of its Event classes, for reading the journal.
    begin: Callable[[Move[S], tuple[str, ...]], None]  # Asks for options and seats these players.
    verbs: Sequence[Verb[S]]  # In the menu's order.
    apply: Callable[[S, Any], S]  # Holds no rules: events carry outcomes.
    narrate: Callable[[Any, naming.Names], Told]  # An event in words, given the characters' names.
    view: Callable[[Situation[S]], View]
    pages: Callable[[Situation[S]], Sequence[Page]] = lambda situation: ()
    facts: Callable[[S], Facts] = lambda state: {}
    # The player is the seat's, or else the selected one. Raises a Refusal that says why not.
    shortcut: Callable[[S, Press, str], Shortcut]
    odds: Callable[[Form], Mapping[str, Odds]] = _no_odds
    set_up: Callable[[S], Guide | None] = lambda state: None  # Its guided pages, while they last.
    # What to go round the seats for, once a guided night has got this far.
    introductions: Callable[[Situation[S]], Iterable[naming.Introduction]] = lambda situation: ()
    # Where each light is a scene: the usual length, in any unit, of that with one light, two, and so on.
    scene_lengths: tuple[float, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    characters: Callable[[S, Notes], Characters] = naming.ONE_EACH  # Their names, by player.
    ready_made: ReadyMade | None = None

    def __post_init__(self) -> None:
        plain = isinstance(self.id, str) and isinstance(self.title, str)
        require(plain and self.title, "A game's id and title must be plain text, and not empty.")
        require(isinstance(self.about, Label), f"The `about` of {self.title} must be text or a Message.")
        has_roster = isinstance(getattr(self.blank, "roster", None), roster.Roster)
        require(has_roster, f"{self.title} has no roster. Give its state a field `roster: Roster`.")
        for field in ("begin", "apply", "narrate", "view", "pages", "facts", "shortcut", "odds"):
            require(callable(getattr(self, field)), f"The `{field}` of {self.title} must be a function.")
        names = [verb.name for verb in self.verbs]
        for name in names:
            taken = name in reserved.VERBS or names.count(name) > 1
            require(not taken, f"{self.title} has a verb {name}, and that name is taken. Rename it.")

    @cached_property
    def all_verbs(self) -> tuple[Verb[S], ...]:
        """Its own, between those for guided pages and those for the story, which every game has."""
        scene_title = Verb("scene-title", Message("Name the scene"), self._title_scene, group=story.GROUP)
        play_as = [self.ready_made.verb()] if self.ready_made else []
        for_the_story = (scene_title, *story.VERBS, naming.KNOWN_NAME)
        return (*guide.verbs(self.set_up), *self.verbs, *play_as, *for_the_story)

    @cached_property
    def all_events(self) -> Any:
        return self.events | CommonEvent

    def after(self, state: S, event: Event) -> S:
        """`apply`, for any of `all_events`."""
        if not isinstance(event, CommonEvent):
            return self.apply(state, event)
        if isinstance(event, calls.CallEvent):
            return cast(S, replace(cast(Any, state), roster=calls.after(roster.of(state), event)))
        return cast(S, renaming.after(state, event)) if isinstance(event, roster.SeatEvent) else state

    def told(self, events: Sequence[Event], characters: Characters) -> tuple[Told, ...]:
        names = naming.Names(characters)
        return tuple(self._told(event, names) for event in events)

    def show(self, situation: Situation[S]) -> View:
        """Its view, with the names that the table has given."""
        view, names = self.view(situation), self.characters(situation.state, situation.notes)
        seats = (replace(seat, character=seat.character or names.get(seat.name, "")) for seat in view.seats)
        kinds = tuple(replace(kind, name=str(kind.name)) for kind in view.mood.dice)
        title = situation.notes.get(naming.SCENE_NOTE + view.scene, "")
        return replace(view, mood=replace(view.mood, dice=kinds), seats=tuple(seats), scene_title=title)

    def introduce(self, situation: Situation[S]) -> Iterable[naming.Introduction]:
        asked = self.introductions(situation)
        return self.ready_made.offered_in(asked, situation) if self.ready_made else asked

    def start(self, options: Form, players: tuple[str, ...]) -> list[Event]:
        move = Move(Situation(self.blank), options, self._recorded, _no_dice)
        self.begin(move, players)
        return move.events

    def offer(self, situation: Situation[S], name: str, partial: Args) -> Offer:
        """One verb's form, given the answers so far. Raises a Refusal when it cannot be done at all."""
        verb = self._allowed(situation, name)
        people = roster.of(situation.state)

        def run(asked: Form) -> None:
            # A fixed revision, and ids for names, keep the reach the same across other moves and renames.
            move = Move(replace(situation, revision=0), asked, self.after, lambda sides: 1)
            try:
                verb.run(move)
            finally:
                asked.reach = [people.id_of(each) if isinstance(each, str) else each for each in move.reach()]

        return form.draft(run, partial, verb.blank())

    def decide(self, situation: Situation[S], action: Action, roller: Roller) -> Move[S]:
        verb = self._allowed(situation, action.verb)

        def run(asked: Form) -> Move[S]:
            move = Move(situation, asked, self._recorded, roller)
            verb.run(move)
            return move

        return form.submit(run, action.args)

    def _recorded(self, state: S, event: Event) -> S:
        if not isinstance(event, self.all_events):
            raise TypeError(f"{type(event).__name__} cannot be stored. Add it to the Game's `events`.")
        return self.after(state, event)

    def _told(self, event: Event, names: naming.Names) -> Told:
        if isinstance(event, story.Remembered):
            return story.told("story", event.who, Said(event.text))
        if isinstance(event, roster.SeatEvent):
            return roster.tell_seats(event)
        if isinstance(event, calls.CallEvent):
            return calls.tell(event)
        return Told("") if isinstance(event, guide.PageTurned) else self.narrate(event, names)

    def _title_scene(self, move: Move[S]) -> None:
        naming.title_scene(move, self.view(Situation(move.state, move.notes)).scene)

    def _allowed(self, situation: Situation[S], name: str) -> Verb[S]:
        verb = next((verb for verb in self.all_verbs if verb.name == name), None)
        if verb is None:
            unknown = tr("{game} has no action {name}.", game=self.title, name=quoted(name))
            hint = did_you_mean(name, (verb.name for verb in self.all_verbs))
            raise Refusal(unknown + hint, unknown + (hint or " Try help."))
        refuse_if(situation.actor.why_not(verb.by))
        return verb


def _no_dice(sides: int) -> int:
    raise Refusal("A game cannot throw dice as it begins. Throw them in a verb.")


AnyGame: TypeAlias = Game[Any]
