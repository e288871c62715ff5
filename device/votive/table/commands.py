"""The table's own verbs, the same in every game: undo, pause, new games, stored games and settings."""

import time
from functools import partial

import msgspec

from votive.core import roster
from votive.core.form import Form
from votive.core.refusal import require
from votive.core.settings import Settings
from votive.core.words import listed
from votive.storage.saved_games import Stored
from votive.table.history import in_words
from votive.table.practice import Practice
from votive.table.table import Command, Effect, Table

GAMES = "Games"
FIRST_GROUP = ("Player 1", "Player 2", "Player 3")
NOTHING_TOLD = "the latest step."


def install(table: Table) -> None:
    for command in (
        Command("call", "Call for a roll", partial(call, table)),
        Command("undo", "Undo", partial(undo, table)),
        Command("redo", "Redo", partial(redo, table)),
        Command("pause", "Pause", partial(pause, table), "anyone"),
        Command("resume", "Resume", partial(resume, table)),
        Command("new", "New game", partial(new, table), group=GAMES),
        Command("open", "Open a stored game", partial(reopen, table), group=GAMES),
        Command("practice", "Practise the buttons", partial(practice, table), group=GAMES),
        Command("set", "Settings", partial(change_settings, table)),
    ):
        table.commands[command.name] = command


def undo(table: Table, form: Form) -> Effect:
    story = table.game_in_play()
    if table.practice:
        table.practice.allow("undo")
    require(story.can_undo, "There is nothing to undo: this is the start of the game.")
    words = in_words(story.told()) or NOTHING_TOLD
    form.remark(words)

    def effect() -> None:
        story.undo(table.clock.wall())
        table.rewound()
        table.say(f"Undone: {words}")

    return effect


def redo(table: Table, form: Form) -> Effect:
    story = table.game_in_play()
    require(story.can_redo, "There is nothing to redo. Redo brings back a move that was just undone.")
    words = in_words(story.told(+1)) or NOTHING_TOLD
    form.remark(words)

    def effect() -> None:
        story.redo(table.clock.wall())
        table.rewound()
        table.say(f"Redone: {words}")

    return effect


def pause(table: Table, _: Form) -> Effect:
    table.game_in_play()
    require(not table.paused, "The game is already paused.")
    return partial(setattr, table, "paused", True)


def resume(table: Table, _: Form) -> Effect:
    require(table.paused, "The game is not paused.")

    def effect() -> None:
        table.paused = False
        latest = in_words(table.game_in_play().told())
        table.say(f"{table.view().chapter or 'Play resumes'}. {latest and 'Last: '}{latest}")

    return effect


def call(table: Table, _: Form) -> Effect:
    require(table.settings.call_rolls, "Seats are always live. To make them wait: set call_rolls=yes")
    require(table.view().stage in ("play", "finale"), "This is no time for a roll.")
    require(not table.called, "A roll has been called for already.")

    def effect() -> None:
        table.called = True
        table.say("The GM calls for a roll.")

    return effect


def new(table: Table, form: Form) -> Effect:
    game = table.games[form.one_of("game", "Game", {game.id: game.title for game in table.games.values()})]
    players = roster.ask_players(form, table.memory.names, start=table.memory.group or FIRST_GROUP)
    events = game.start(form, players)

    def effect() -> None:
        table.put_out(*table.shelf.start(game, players, events, table.clock.wall()))
        table.memory.meet(players)

    return effect


def reopen(table: Table, form: Form) -> Effect:
    stored = {str(game.number): _spine(table, game) for game in table.shelf.stored()}
    barred = {str(table.number): "That is the game on the table."}
    require(stored.keys() - barred, "No other game is stored. Start one with new.")
    number = int(form.one_of("game", "Game", stored, barred=barred))
    form.remark(f"Opens {stored[str(number)]}.")

    def effect() -> None:
        story, report = table.shelf.open(number, table.clock.wall())
        table.put_out(number, story)
        table.memory.reopened(number, newest=max(table.shelf.numbers()))
        table.report(report)

    return effect


def practice(table: Table, form: Form) -> Effect:
    if table.practice:
        form.label = "End the practice"
    teachers = [game for game in table.games.values() if game.lessons]
    require(teachers, "No game here has a practice scene.")
    require(not table.paused, "The game is paused. Resume it first.")
    players = tuple(seat.name for seat in table.view().seats) or table.memory.group or FIRST_GROUP

    def effect() -> None:
        table.practice = None if table.practice else Practice(teachers[0], players)
        table.say("Nothing in the practice counts." if table.practice else "That is all there is to it.")
        table.rewound()

    return effect


def change_settings(table: Table, form: Form) -> Effect:
    now = table.settings
    layouts = {"upright": "Upright", "flat": "Flat on the table"}
    turns = {str(degrees): f"{degrees}°" for degrees in (0, 90, 180, 270)}
    chosen = {
        "brightness": form.integer("brightness", "Brightness", 1, 10, default=now.brightness),
        "volume": form.integer("volume", "Volume", 0, 10, default=now.volume),
        "mute": form.flag("mute", "Mute", default=now.mute),
        "real_dice": form.flag("real_dice", "Real dice", default=now.real_dice),
        "call_rolls": form.flag("call_rolls", "Seats wait for the GM's call", default=now.call_rolls),
        "burn_down": form.flag("burn_down", "Candles burn down", default=now.burn_down),
        "night_minutes": form.integer(
            "night_minutes", "Minutes in the night", 30, 720, default=now.night_minutes
        ),
        "confirm_flames": form.flag(
            "confirm_flames", "Ask when a real flame dies", default=now.confirm_flames
        ),
        "phones": form.flag("phones", "Phones", default=now.phones),
        "layout": form.one_of("layout", "Layout", layouts, default=now.layout),
        "rotation": int(form.one_of("rotation", "Rotation", turns, default=str(now.rotation))),
        "reduced_motion": form.flag("reduced_motion", "Reduced motion", default=now.reduced_motion),
        "flicker": form.flag("flicker", "LEDs flicker", default=now.flicker),
    }
    return partial(table.memory.change, msgspec.convert(chosen, Settings))


def _spine(table: Table, stored: Stored) -> str:
    if stored.cover is None:
        return f"Game {stored.number} (unreadable)"
    game = table.games.get(stored.cover.game)
    day = time.strftime("%d %b %Y", time.localtime(max(0, stored.began))).lstrip("0")
    return f"{game.title if game else stored.cover.game} of {day}, with {listed(stored.cover.players)}"
