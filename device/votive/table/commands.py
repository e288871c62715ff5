"""The table's own verbs, the same in every game: undo, pause, new games, stored games and settings."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from msgspec import Struct

from votive.adventures.adventure import Adventure
from votive.core import roster, settings
from votive.core.action import By, Offer, Section
from votive.core.form import Form
from votive.core.refusal import require
from votive.core.words import listed
from votive.storage.saved_games import Listing
from votive.table import prologue, reading
from votive.table.history import in_words
from votive.table.practice import Practice
from votive.table.state import TableState

GAMES = "Games"
FIRST_GROUP = roster.STAND_INS[:3]
NOTHING_TOLD = "the latest step."

Effect: TypeAlias = Callable[[], None]


class Command(Struct, frozen=True):
    """`plan` asks for its fields and refuses, as a game's verb does. Only its Effect changes anything."""

    name: str
    label: str
    plan: Callable[[TableState, Form], Effect]
    section: Section
    by: By = "gm"
    group: str = ""
    unsigned: bool = False  # Nothing may remember who sent it, so doing it twice must be harmless.

    def blank(self) -> Offer:
        return Offer(self.name, self.label, group=self.group, personal=self.unsigned, section=self.section)


def undo(table: TableState, form: Form) -> Effect:
    history = table.game_in_play()
    if table.practice:
        table.practice.allow("undo")
    if turn_back := reading.turn_back(table):
        form.remark("Goes back a page.")
        return turn_back
    require(history.can_undo, "There is nothing to undo: this is the start of the game.")
    words = in_words(history.told()) or NOTHING_TOLD
    form.remark(words)

    def effect() -> None:
        table.undo()
        table.notices.say(f"Undone: {words}")

    return effect


def redo(table: TableState, form: Form) -> Effect:
    history = table.game_in_play()
    require(history.can_redo, "There is nothing to redo. Redo brings back a move that was just undone.")
    words = in_words(history.told(+1)) or NOTHING_TOLD
    form.remark(words)

    def effect() -> None:
        table.redo()
        table.notices.say(f"Redone: {words}")

    return effect


def pause(table: TableState, _: Form) -> Effect:
    table.game_in_play()
    require(not table.paused, "The game is already paused.")
    return partial(table.set_paused, True)


def resume(table: TableState, _: Form) -> Effect:
    require(table.paused, "The game is not paused.")

    def effect() -> None:
        table.set_paused(False)
        latest = in_words(table.game_in_play().told())
        table.notices.say(f"{table.view().chapter or 'Play resumes'}. {latest and 'Last: '}{latest}")

    return effect


def call(table: TableState, _: Form) -> Effect:
    waiting = table.preferences.settings.call_rolls
    require(
        waiting,
        "Seats are always live. The settings can make them wait.",
        "Seats are always live. To make them wait: set call_rolls=yes",
    )
    require(table.view().stage in ("play", "finale"), "This is no time for a roll.")
    require(not table.called, "A roll has been called for already.")

    def effect() -> None:
        table.call_for_roll()
        table.notices.say("The GM calls for a roll.")

    return effect


def new(table: TableState, form: Form) -> Effect:
    game = table.games[form.one_of("game", "Game", {game.id: game.title for game in table.games.values()})]
    players = roster.ask_players(form, table.preferences.names, start=table.preferences.group or FIRST_GROUP)
    adventure = _ask_adventure(table, form, game.id)
    safety = form.flag("safety", "Begin with the safety step", start=adventure is not None, rare=True)
    if safety:
        form.remark("It begins with the safety step.")
    notes = prologue.first_notes(adventure, safety)
    return partial(table.start_game, game, players, game.start(form, players), notes)


def _ask_adventure(table: TableState, form: Form, game: str) -> Adventure | None:
    if not (form.draft or form.given("adventure")):
        form.ignore("adventure")
        return None
    entries = table.adventures.entries()
    barred = {
        name: f"{name} is written for another game."
        for name, entry in entries.items()
        if entry.game not in ("", game)
    }
    name = form.maybe_one_of("adventure", "Adventure", entries.keys(), barred=barred, rare=True)
    if name is None:
        return None
    form.remark(f"Tonight's adventure is {name}.")
    return entries[name].load()


def reopen(table: TableState, form: Form) -> Effect:
    stored = {str(listing.number): _described(table, listing) for listing in table.saved_games.listings()}
    barred = {str(table.number): "That is the game on the table."}
    require(stored.keys() - barred, "No other game is stored.")
    number = form.one_of("game", "Game", stored, barred=barred)
    form.remark(f"Opens {stored[number]}.")
    return partial(table.open_game, int(number))


def practice(table: TableState, form: Form) -> Effect:
    if table.practice:
        form.label = "End the practice"
    teachers = [game for game in table.games.values() if game.lessons]
    require(teachers, "No game here has a practice scene.")
    require(not table.paused, "The game is paused. Resume it first.")
    players = tuple(seat.name for seat in table.view().seats) or table.preferences.group or FIRST_GROUP

    def effect() -> None:
        table.set_practice(None if table.practice else Practice(teachers[0], players))
        table.notices.say(
            "Nothing in the practice counts." if table.practice else "That is all there is to it."
        )

    return effect


def change_settings(table: TableState, form: Form) -> Effect:
    return partial(table.change_settings, settings.ask(form, table.preferences.settings))


def _described(table: TableState, listing: Listing) -> str:
    if listing.info is None:
        return f"Game {listing.number} (unreadable)"
    game = table.games.get(listing.info.game)
    title = game.title if game else listing.info.game
    began = time.strftime("%d %b %Y, %H:%M", time.localtime(max(0, listing.began))).lstrip("0")
    return f"No. {listing.number}: {title} of {began}, with {listed(listing.info.players)}"


COMMANDS = {
    command.name: command
    for command in (
        Command("call", "Call for a roll", call, "play"),
        Command("undo", "Undo", undo, "history"),
        Command("redo", "Redo", redo, "history"),
        Command("pause", "Pause", pause, "pause", by="anyone"),
        Command("resume", "Resume", resume, "pause"),
        Command("new", "New game", new, "games", group=GAMES),
        Command("open", "Open a stored game", reopen, "games", group=GAMES),
        Command("practice", "Practise the buttons", practice, "games", group=GAMES),
        Command("set", "Settings", change_settings, "settings"),
    )
}
