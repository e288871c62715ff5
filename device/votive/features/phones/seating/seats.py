"""Which phone sits where.

Every seat is asked for and granted, even one with nothing written yet: a neighbour may pass it a
secret a minute later. A seat has one phone, a phone has one seat, and each change is announced.
Only the GM's link seats more than one.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from msgspec import Struct

from votive.core.action import GM, GUEST, Actor, By, player
from votive.core.language import Message, plural, tr
from votive.core.part import Change
from votive.core.refusal import Refusal, require
from votive.core.words import find, quoted
from votive.features.context import Context
from votive.features.phones.seating import asks
from votive.features.phones.seating.asks import Ask
from votive.features.phones.seating.keys import Keys, Phone

NOTE = "phone/"
MOST_ASKS = 16
MOST_GM_BROWSERS = 16
MOST_FAREWELLS = 64
NEW_GAME = Message("Another game is on the table. Each game has its own seats, so choose yours again.")
GONE = Message("Your player is no longer in this game, so this phone has no seat.")
NOT_GIVEN = Message("You were not given {name}'s seat. You can ask again.")
GM_NOT_GIVEN = Message("You were not given the GM's seat. You can ask again.")
TAKEN = Message("A phone has taken {name}'s seat.")
GM_TAKEN = Message("A phone has taken the GM's seat.")
RETAKEN = Message("Another phone has taken {name}'s seat.")
GM_RETAKEN = Message("Another phone has taken the GM's seat.")
NO_PHONE = Message("No phone has {name}'s seat.")
GM_NO_PHONE = Message("No phone has the GM's seat.")
LOST = Message("Your seat went to another phone. If that was not you, tell the table.")
FREED = Message("The GM has freed your seat.")

Farewell = Callable[[], str]  # It is put into words when it is read, since the language may change.


class NotYours(Refusal):
    """The phone's seat does not allow this."""


class Place(Struct, frozen=True):
    """Where a phone stands. Phones in equal places are sent the same bytes."""

    actor: Actor = GUEST
    ask: Ask | None = None
    farewell: str = ""  # Why it has lost its seat, or was not given one.


class Seats:
    def __init__(self, context: Context) -> None:
        self._context, self._table, journal = context, context.table, context.table.journal
        self.keys = Keys(context.data, journal.id if journal and journal.predates_ids else "")
        self.by_post = context.options.no_screen  # The GM then has a link, and gives out the seats.
        self.asks = asks.waiting(context)  # Oldest first.
        self._acting = ""  # The phone whose action is being played.
        self._farewells: dict[str, Farewell] = {}
        self._follow_the_game()
        # As they were before the change that comes next.
        self._holding, self._ids = self._holding_phones(), self._player_ids()

    def on_change(self, change: Change) -> None:
        """Tell each phone whose seat or ask has gone with its player, or with its game."""
        asking, unseated = set(self.asks), set()
        self._follow_the_game()
        if change is Change.GAME:
            self._farewells.clear()
            self.asks = {phone: ask for phone, ask in self.asks.items() if ask.seat == GM.name}
        if change.moves_the_game:
            self._follow_the_players()
            unseated = self._holding - self._holding_phones()
        if change.moves_the_game or change is Change.SEAT:
            self._holding = self._holding_phones()
        for phone in unseated | (asking - self.asks.keys()):
            self._farewells[phone] = partial(tr, NEW_GAME if change is Change.GAME else GONE)
        asks.keep(self._context, self.asks)

    def holders(self) -> dict[str, str]:
        """Every seat, the GM's last, with its phone or nothing."""
        table = self._table
        seats = () if table.game_number is None else table.view().seats
        players = {seat.name: table.notes.get(NOTE + table.player_id(seat.name), "") for seat in seats}
        return players | {GM.name: next(iter(self.keys.company.gms), "")}

    def actors(self) -> dict[str, Actor]:
        """Every phone that has a seat."""
        players = {phone: player(seat) for seat, phone in self.holders().items() if phone and seat != GM.name}
        return players | dict.fromkeys((*self.keys.company.gms, *self.keys.company.invited), GM)

    def places(self) -> dict[str, Place]:
        """Every phone that is more than a plain guest."""
        actors = self.actors()
        farewells = {phone: farewell() for phone, farewell in self._farewells.items()}
        return {
            phone: Place(actors.get(phone, GUEST), self.asks.get(Phone(phone)), farewells.get(phone, ""))
            for phone in (*actors, *self.asks, *farewells)
        }

    def place(self, phone: Phone) -> Place:
        return self.places().get(phone, Place())

    def seated(self, phone: Phone, by: By = "anyone") -> Actor:
        """Who it acts as. Raises NotYours for a guest, or for a seat that `by` leaves out."""
        actor = self.place(phone).actor
        if reason := actor.why_not(by):
            raise NotYours(reason)
        return actor

    def invite(self, phone: Phone) -> None:
        """It has fetched the GM's link. Until it opens a page, it cannot evict a real GM's browser."""
        company = self.keys.company
        if phone not in company.gms:
            self.leave(phone)
            self.keys.set_gms(company.gms, (*company.invited, phone)[-MOST_GM_BROWSERS:])
            self._announce()

    def arrive(self, phone: Phone) -> Place:
        """It has opened a page, which confirms an invitation. Returns its place."""
        company = self.keys.company
        if phone in company.invited:
            if company.gms:
                self._context.say(tr("Another browser has opened the GM's link."))
            self.keys.set_gms((*company.gms, phone)[-MOST_GM_BROWSERS:], _without(phone, company.invited))
            self._announce()
        return self.place(phone)

    def ask(self, phone: Phone, typed: str) -> Ask:
        seat = self._seat(typed)
        require(phone not in self._phones_in(seat), tr("That seat is yours already."))
        self.asks.pop(phone, None)
        if len(self.asks) >= MOST_ASKS:
            raise Refusal(
                plural(
                    MOST_ASKS,
                    "{count} phone is waiting already. Ask again later.",
                    "{count} phones are waiting already. Ask again later.",
                )
            )
        taken = {ask.code for ask in self.asks.values()}
        while (code := f"{secrets.randbelow(10_000):04}") in taken:
            pass
        self.asks[phone] = Ask(seat, code)
        self._farewells.pop(phone, None)
        self._announce()
        return self.asks[phone]

    def answer(self, code: str, yes: bool) -> None:
        phone = next((phone for phone, ask in self.asks.items() if ask.code == code), None)
        if phone is None:
            raise Refusal(tr("That phone is no longer asking."))
        seat = self.asks.pop(phone).seat
        self._announce()
        if yes:
            self.grant(phone, self._seat(seat))
        else:
            self._explain_loss(phone, partial(_of, seat, NOT_GIVEN, GM_NOT_GIVEN))

    def grant(self, phone: Phone, seat: str) -> None:
        before = self._phones_in(seat)
        if phone in before:
            return
        self.leave(phone)
        self._hand(seat, phone)
        for loser in before:
            self._explain_loss(loser, partial(tr, LOST))
        self._context.say(_of(seat, RETAKEN, GM_RETAKEN) if before else _of(seat, TAKEN, GM_TAKEN))

    def free(self, typed: str) -> None:
        seat = self._seat(typed)
        require(phones := self._phones_in(seat), _of(seat, NO_PHONE, GM_NO_PHONE))
        self._hand(seat, "")
        for phone in phones:
            self._explain_loss(phone, partial(tr, FREED))

    def leave(self, phone: Phone) -> None:
        """Give up any seat, and stop asking for one."""
        # The notes, not the view: an undone player's seat would come back with a redo.
        notes = self._table.notes
        if held := {key: "" for key, holder in notes.items() if key.startswith(NOTE) and holder == phone}:
            self._table.write_notes(held)
        if phone in self._phones_in(GM.name):
            self.keys.set_gms(
                _without(phone, self.keys.company.gms), _without(phone, self.keys.company.invited)
            )
        self.asks.pop(phone, None)
        self._farewells.pop(phone, None)
        self._announce()

    @contextmanager
    def acting(self, phone: Phone, verb: str) -> Iterator[None]:
        """A GM's phone that starts a game for new players stays GM. One that opens their game does not."""
        self._acting = "" if verb == "open" else phone
        try:
            yield
        finally:
            self._acting = ""

    def unseat_everyone(self) -> None:
        self.keys.replace()
        self.asks.clear()
        self._table.write_notes({key: "" for key in self._table.notes if key.startswith(NOTE)})
        self._announce()

    def _follow_the_game(self) -> None:
        company = self.keys.company
        if journal := self._table.journal:
            staying = {self._acting, *(company.linked if self.by_post else ())}
            self.keys.follow(journal.id, self._table.people, staying, self._is_unplayed)
        if self.keys.company is not company:
            self.asks.clear()

    def _follow_the_players(self) -> None:
        """An ask follows its player to a new name, and lapses if they leave."""
        old_ids, self._ids = self._ids, self._player_ids()
        names = {id: name for name, id in self._ids.items()}
        self.asks = {
            phone: Ask(name, ask.code)
            for phone, ask in self.asks.items()
            if (name := names.get(old_ids.get(ask.seat, "")))
        }

    def _is_unplayed(self) -> bool:
        """Whether no die has been thrown yet, and no phone has been given a player's seat."""
        moves = (told for _, told, _ in self._table.record().retell())
        seated = any(key.startswith(NOTE) for key in self._table.notes)
        return not seated and not any(part.cue == "roll" for told in moves for part in told)

    def _holding_phones(self) -> set[str]:
        return set(filter(None, self.holders().values()))

    def _player_ids(self) -> dict[str, str]:
        return {seat: self._table.player_id(seat) for seat in self.holders()}

    def _seat(self, typed: str) -> str:
        if seat := find(typed, self.holders()):
            return seat
        raise Refusal(tr("This game has no seat for {name}. The GM can add a player.", name=quoted(typed)))

    def _phones_in(self, seat: str) -> list[str]:
        return [phone for phone, actor in self.actors().items() if actor.name == seat]

    def _hand(self, seat: str, phone: str) -> None:
        if seat == GM.name:
            self.keys.set_gms([phone] if phone else [])
        else:
            self._table.write_notes({NOTE + self._table.player_id(seat): phone})
        self._announce()

    def _explain_loss(self, phone: str, farewell: Farewell) -> None:
        self._farewells[phone] = farewell
        if len(self._farewells) > MOST_FAREWELLS:
            del self._farewells[next(iter(self._farewells))]
        self._announce()

    def _announce(self) -> None:
        asks.keep(self._context, self.asks)  # First, since a part that hears of it may read them.
        self._context.announce(Change.SEAT)


def _without(phone: Phone, phones: list[str]) -> list[str]:
    return [other for other in phones if other != phone]


def _of(seat: str, a_players: Message, the_gms: Message) -> str:
    return tr(the_gms) if seat == GM.name else tr(a_players, name=seat)
