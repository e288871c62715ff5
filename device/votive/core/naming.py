"""Names for what a table makes up as it plays."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from votive.core import roster, story
from votive.core.action import Args
from votive.core.language import Message, tr
from votive.core.move import Characters, Move, Notes, Situation, Verb
from votive.core.refusal import require
from votive.core.words import find, fold

CHARACTER_NOTE = "character/"
KNOWN_NOTE = "known-name/"
SCENE_NOTE = "scene-title/"
# Translators: A field's label. The thing may be a game, a task or a piece of gear.
THINGS_NAME = Message("Name", "of a thing")


class Names(dict[str, str]):
    """Whom the story is told of, by player. Any other name, such as a foe's, stands for itself."""

    def __missing__(self, who: str) -> str:
        return who


class Introduction(Struct, frozen=True):
    """One question in the round that opens a night. Everyone sees the answer, so never ask a secret."""

    question: str  # No two may be the same.
    verb: str
    args: Args
    key: str  # The verb's text or choice that takes the answer. With none, the verbs that have a `step` do.
    about: str = ""
    done: bool = False


class Life(NamedTuple):
    """The character that a player has now."""

    key: int | str = 0  # Tells it from any that they had before: 0 or "" for the first.
    name: str = ""  # The name that an event gave it. One that is typed later takes its place.


Lives: TypeAlias = Mapping[str, Life]  # By player.


class Casting(Struct, frozen=True):
    """Who plays whom. It serves as a Game's `characters`, and keeps typed names in the notes.

    By default each player has one character all along, whose name they keep after leaving.
    """

    lives: Callable[[Any], Lives] = lambda state: dict.fromkeys(state.roster.everyone, Life())

    def __call__(self, state: Any, notes: Notes) -> Characters:
        lives = self.lives(state).items()
        return {who: name for who, life in lives if (name := notes.get(_note(state, who, life), life.name))}

    def names(self, situation: Situation[Any]) -> Names:
        return Names(self(situation.state, situation.notes))

    def introduction(self, situation: Situation[Any], who: str) -> Introduction:
        question = tr("{name}, what is your character called?", name=who)
        return Introduction(question, "character", {"who": who}, "name", done=who in self.names(situation))

    def ask_name(self, move: Move[Any]) -> str:
        """Ask whose character it is and what it is called. Returns the player."""
        now = self(move.state, move.notes)
        who = move.who(tr("Player"))
        name = move.ask.name("name", tr("Their name"), start=now.get(who, ""), stand_in=who)
        # The stand-in is the player's name. It is not stored, or it would survive a rename.
        self.set_name(move, who, name if name != who or who in now else "")
        return who

    def set_name(self, move: Move[Any], who: str, name: str) -> None:
        move.write(_note(move.state, who, self.lives(move.state)[who]), name)


ONE_EACH = Casting()


def character_verb(casting: Casting = ONE_EACH) -> Verb[Any]:
    def run(move: Move[Any]) -> None:
        casting.ask_name(move)

    return Verb("character", Message("Name a character"), run, "anyone", story.GROUP, personal=True)


def _note(state: Any, who: str, life: Life) -> str:
    """The comma cannot make two keys collide: a seated player's id can only begin with one."""
    key = CHARACTER_NOTE + state.roster.id_of(who)
    return f"{key},{life.key}" if life.key else key


def title_scene(move: Move[Any], scene: str) -> None:
    key = SCENE_NOTE + scene
    old = move.notes.get(key, "")
    move.write(key, move.ask.text("text", tr("Title"), start=old, stand_in=tr("Untitled"), most=80))


def _know_name(move: Move[Any]) -> None:
    name = move.ask.name("text", tr(roster.PERSONS_NAME))
    key = KNOWN_NOTE + fold(name)
    forget = move.ask.flag("forget", tr("Forget it"), rare=True)
    require(key in move.notes or not forget, tr("Votive has not been taught {name}.", name=name))
    move.write(key, "" if forget else name)


# Translators: Tell speech to text how a name or an invented word is spelled.
KNOWN_NAME: Verb[Any] = Verb("known-name", Message("Teach a spelling"), _know_name, group=story.GROUP)


def fresh(ideas: Iterable[Message], taken: Collection[str], stem: str) -> list[str]:
    """The ideas that are still free, or else a numbered name, so that buttons never have to spell."""
    return [idea for idea in map(tr, ideas) if not find(idea, taken)] or [roster.default_name(stem, taken)]
