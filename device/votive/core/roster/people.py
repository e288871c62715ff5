"""The people of one game, and the events that change who they are and where they sit."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated, Any, TypeAlias, cast

from msgspec import Struct
from msgspec.structs import replace

from votive.core.language import tr
from votive.core.move import Event
from votive.core.words import find

GM = "GM"
# A text in a state or an event that may be a player's name, and so changes when that does.
Player: TypeAlias = Annotated[str, "player"]
Renames: TypeAlias = Mapping[str, str]


class Joined(Event, frozen=True):
    who: Player
    id: str = ""  # Left out, it is their name.


class SteppedAway(Event, frozen=True):
    who: Player


class CameBack(Event, frozen=True):
    who: Player


class Renamed(Event, frozen=True, tag="table/renamed"):
    was: str
    name: str
    quiet: bool = False  # Someone who has left makes way for a namesake.


class Reseated(Event, frozen=True, tag="table/reseated"):
    who: Player
    after: Player  # Or GM, for the first seat.


class Left(Event, frozen=True, tag="table/left"):
    who: Player


RosterEvent: TypeAlias = Joined | SteppedAway | CameBack  # A game applies these itself.
SeatEvent: TypeAlias = Renamed | Reseated | Left  # These are applied for it, and its rules never see them.


class Roster(Struct, frozen=True):
    """No two of its people share a name, whether they are seated or have left."""

    names: tuple[str, ...] = ()  # In seat order.
    away: frozenset[str] = frozenset()
    former: tuple[str, ...] = ()  # Those who have left for good.
    ids: dict[str, str] = {}  # By name, where the two differ.
    called: str = ""  # Whom the GM has called on to roll.

    def after(self, event: RosterEvent) -> "Roster":
        match event:
            case Joined(who, id):
                ids = self.ids | {who: id} if id else self.ids
                return replace(self, names=(*self.names, who), ids=ids)
            case SteppedAway(who):
                return replace(self, away=self.away | {who})
            case CameBack(who):
                return replace(self, away=self.away - {who})

    @property
    def present(self) -> list[str]:
        return [name for name in self.names if name not in self.away]

    @property
    def absences(self) -> dict[str, str]:
        """The players who cannot act, with the reason, as a field's `barred` wants them."""
        return {
            name: tr("{name} has stepped away. Bring them back first.", name=name)
            for name in self.names
            if name in self.away
        }

    @property
    def everyone(self) -> dict[str, str]:
        """The id of each person who has sat here, by name."""
        return {name: self.id_of(name) for name in (*self.names, *self.former)}

    def id_of(self, name: str) -> str:
        """What a person's notes and files are kept under. It never changes, and is never another's.

        For those who began the game it is the name that they began with, and GM for the GM.
        """
        if name in self.ids:
            return self.ids[name]
        # A renamed player's old name is still their id, so add a comma, which no real name has.
        return f"{name}," if name in self.ids.values() else name

    def renames_to(self, later: "Roster") -> Renames:
        """The names that have changed by the time of a `later` roster."""
        if self.ids == later.ids:
            return {}
        now = {id: name for name, id in later.everyone.items()}
        return {name: now[id] for name, id in self.everyone.items() if now.get(id, name) != name}

    def renamed(self, renames: Renames) -> "Roster":
        def now(name: str) -> str:
            return renames.get(name, name)

        return Roster(
            tuple(map(now, self.names)),
            frozenset(map(now, self.away)),
            tuple(map(now, self.former)),
            {now(name): id for name, id in self.everyone.items() if now(name) != id},
            now(self.called),
        )

    def reseated(self, who: str, after: str) -> "Roster":
        names = [name for name in self.names if name != who]
        names.insert(0 if after == GM else names.index(after) + 1, who)
        return replace(self, names=tuple(names))

    def without(self, who: str) -> "Roster":
        names = tuple(name for name in self.names if name != who)
        called = "" if self.called == who else self.called
        return replace(self, names=names, away=self.away - {who}, former=(*self.former, who), called=called)

    def earlier_name(self, name: str) -> str:
        """What to call someone who has left, once another player takes their name."""
        names = (f"{name} (earlier{f', {number}' if number > 1 else ''})" for number in count(1))
        return next(each for each in names if not find(each, self.everyone))


def of(state: Any) -> Roster:
    """Any game's players. `Game` checks that its state has them."""
    return cast(Roster, state.roster)
