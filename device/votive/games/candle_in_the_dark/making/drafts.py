"""Characters in the making. They live in the notes, where undo and other players never touch them."""

import msgspec

from votive.core.move import Notes
from votive.games.candle_in_the_dark.sheet import Sheet
from votive.games.candle_in_the_dark.state import Character, State
from votive.kit import Move, tr


def of(state: State, notes: Notes, player: Character) -> Sheet | None:
    """A finished draft opens again if its move is undone, so that the work is not lost."""
    owner = state.roster.id_of(player.name)
    if working := notes.get(f"draft:{owner}"):
        return msgspec.json.decode(working, type=Sheet)
    if finished := notes.get(f"built:{owner}"):
        sheet = msgspec.json.decode(finished, type=Sheet)
        return None if sheet == player.sheet else sheet
    return None


def keep(move: Move[State], who: str, sheet: Sheet | None, *, finished: bool = False) -> None:
    stored = msgspec.json.encode(sheet).decode() if sheet else ""
    owner = move.state.roster.id_of(who)
    move.write(f"draft:{owner}", "" if finished else stored)
    move.write(f"built:{owner}", stored if finished else "")


def ask_about(move: Move[State], who: str) -> None:
    """Answers that a page has not sent belong to this draft, and never to the next."""
    name = _count_key(move, who) + "/" + move.notes.get(_count_key(move, who), "0")
    move.ask.about(name, name, tr("That draft has been thrown away."))


def discard(move: Move[State], who: str) -> None:
    keep(move, who, None)
    move.write(_count_key(move, who), str(int(move.notes.get(_count_key(move, who), 0)) + 1))


def _count_key(move: Move[State], who: str) -> str:
    return f"discarded:{move.state.roster.id_of(who)}"


def forget_finished(move: Move[State], who: str) -> None:
    move.write(f"built:{move.state.roster.id_of(who)}", "")
