"""Names for what a table makes up as it plays."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from msgspec.structs import replace

from votive.core import roster
from votive.core.move import Characters, Move, Notes, Verb
from votive.core.refusal import require
from votive.core.words import find

CHARACTER_NOTE = "character/"
SCENE_NOTE = "scene-title/"


def characters(state: object, notes: Notes) -> Characters:
    return {
        key.removeprefix(CHARACTER_NOTE): name
        for key, name in notes.items()
        if key.startswith(CHARACTER_NOTE)
    }


def name_character(move: Move[Any], players: Iterable[str]) -> None:
    who = move.who("Player", players)
    name = move.ask.name("name", "Their name", start=move.notes.get(CHARACTER_NOTE + who, ""), stand_in=who)
    move.write(CHARACTER_NOTE + who, name)


def title_scene(move: Move[Any], scene: str) -> None:
    move.ask.about(scene, scene, "Another scene has begun.")
    move.write(
        SCENE_NOTE + scene,
        move.ask.text("text", "Title", start=move.notes.get(SCENE_NOTE + scene, ""), most=80),
    )


def fresh(ideas: Iterable[str], taken: Collection[str], stem: str) -> list[str]:
    """The ideas that are still free, or else a numbered name, so that buttons never have to spell."""
    return [idea for idea in ideas if not find(idea, taken)] or [roster.default_name(stem, taken)]


def roster_verbs(foes: Callable[[Any], Collection[str]]) -> tuple[Verb[Any], ...]:
    """For a game whose state has `foes`: a late player cannot take one's name."""

    def join(move: Move[Any]) -> None:
        taken = foes(move.state)
        roster.join(move)
        name = move.state.roster.names[-1]
        require(not find(name, taken), f"A foe is called {name}. Choose another name, or dismiss the foe.")

    return tuple(replace(verb, run=join) if verb.run is roster.join else verb for verb in roster.VERBS)
