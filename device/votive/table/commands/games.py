"""The commands that start games, open and label the stored ones, and delete an adventure."""

from datetime import datetime
from functools import partial

import msgspec
from msgspec.structs import replace

from votive.adventures.adventure import Adventure
from votive.core import reserved, roster
from votive.core.form import Form
from votive.core.language import tr
from votive.core.naming import THINGS_NAME
from votive.core.refusal import require
from votive.core.words import date_and_time, listed, quoted, sentences
from votive.storage.saved_games import Listing
from votive.table import adventure_copy, prologue, timing
from votive.table.commands.effect import Effect, saying
from votive.table.practice import Practice
from votive.table.state import TableState

BEGUN_WITH = reserved.NOTE_PREFIX + "begun-with"  # The answers to `new` that were not its defaults.
FIRST_GROUP = 3  # How many stand-ins the form offers, at a table that has never seated anyone.


def new(table: TableState, form: Form) -> Effect:
    last, titles = table.preferences.night, {game.id: game.title for game in table.games.values()}
    game = table.games[form.one_of("game", tr("Game"), titles, start=str(last.get("game")))]
    players = roster.ask_players(form, table.preferences.names, start=_usual_group(table))
    adventure = _ask_adventure(table, form, game.id)
    safety = form.flag("safety", tr("Begin with the safety step"), start=True, rare=True)
    if game.id == last.get("game"):
        form.start_from(last)
    events = game.start(form, players)
    chosen = (field for field in form.fields if field.value != field.default)
    answers = {field.key: field.value for field in chosen if field.key not in ("players", "safety", "guided")}

    notes = prologue.first_notes(adventure, safety) | {BEGUN_WITH: msgspec.json.encode(answers).decode()}

    def effect() -> None:
        table.start_game(game, players, events, notes)
        table.preferences.remember_night(answers)

    return effect


def next_table(table: TableState, form: Form) -> Effect:
    """It takes over the game, its rules, its adventure and its length, and nothing that anyone said."""
    last = table.game_in_play()
    require(BEGUN_WITH in last.notes, tr("This game cannot be set up again. Choose Begin a night."))
    players = roster.ask_players(form)
    guided = form.flag("guided", tr("Guided set-up"), start=True)
    options = Form(msgspec.json.decode(last.notes[BEGUN_WITH]) | {"guided": guided})
    events, finish = last.game.start(options, players), timing.finish_of(last.notes)
    notes = prologue.first_notes(adventure_copy.of(last.notes), guided) | {BEGUN_WITH: last.notes[BEGUN_WITH]}
    form.remark(tr("No voices are kept until the new players agree."))

    def effect() -> None:
        table.announce_handover()
        table.change_settings(replace(table.preferences.settings, listen=False))
        length = timing.finish_note(finish.minutes, table.clock.wall()) if finish else {}
        table.start_game(last.game, players, events, notes | length)

    return effect


def _usual_group(table: TableState) -> tuple[str, ...]:
    return table.preferences.group or roster.stand_ins()[:FIRST_GROUP]


def _ask_adventure(table: TableState, form: Form, game: str) -> Adventure | None:
    if not (form.draft or form.given("adventure")):
        form.ignore("adventure")
        return None
    entries = table.adventures.entries()
    titles = {name: entry.translated_title or name for name, entry in entries.items()}
    barred = {
        name: tr("{name} is written for another game.", name=titles[name])
        for name, entry in entries.items()
        if entry.game not in ("", game)
    }
    # A form offers only what the GM has looked through. A typed action is complete as typed.
    if form.draft and (unreviewed := table.adventures.unreviewed()):
        why = tr("To choose a new adventure, first look through it under “Your own adventures”.")
        barred |= dict.fromkeys(unreviewed, why)
        form.remark(why)
    name = form.maybe_one_of("adventure", tr("Adventure"), titles, barred=barred, rare=True)
    if name is None:
        return None
    form.remark(tr("Tonight's adventure is {name}.", name=titles[name]))
    return entries[name].load()


def reopen(table: TableState, form: Form) -> Effect:
    number, described = _ask_other_game(table, form)
    form.remark(tr("Opens {game}.", game=described))
    return partial(table.open_game, number)


def _ask_other_game(table: TableState, form: Form) -> tuple[int, str]:
    stored, barred = stored_games(table), {str(table.number): tr("That is the game on the table.")}
    require(stored.keys() - barred, tr("No other game is stored."))
    number = form.one_of("game", tr("Stored game"), stored, barred=barred)
    return int(number), stored[number]


def practice(table: TableState, form: Form) -> Effect:
    if table.practice:
        form.label = tr("End the practice")
    teachers = [game for game in table.games.values() if game.lessons]
    require(teachers, tr("No game here has a practice scene."))
    require(not table.paused, tr("The game is paused. Resume it first."))
    players = tuple(seat.name for seat in table.view().seats) or _usual_group(table)

    def effect() -> None:
        table.set_practice(None if table.practice else Practice(teachers[0], players))
        table.notices.say(
            tr("Nothing in the practice counts.") if table.practice else tr("That is all there is to it.")
        )

    return effect


def name_game(table: TableState, form: Form) -> Effect:
    stored = stored_games(table)
    require(stored, tr("No game is stored."))
    on_the_table = str(table.number) if str(table.number) in stored else None
    number = int(form.one_of("game", tr("Stored game"), stored, default=on_the_table, subject=True))
    old_name = table.saved_games.listing(number).label.name
    name = form.name("name", tr(THINGS_NAME), start=old_name, stand_in=tr("Game {number}", number=number))
    news = tr("Game {number} is now called “{name}”.", number=number, name=name)
    return _relabel(table, number, news, name=name)


def put_away(table: TableState, form: Form) -> Effect:
    number, described = _ask_other_game(table, form)
    form.remark(tr("Puts away {game}.", game=described))
    form.remark(tr("Nothing is erased, and it can be brought back."))
    return _relabel(table, number, tr("Game {number} is put away.", number=number), put_away=True)


def bring_back(table: TableState, form: Form) -> Effect:
    away = stored_games(table, put_away=True)
    require(away, tr("No game has been put away."))
    number = int(form.one_of("game", tr("Stored game"), away))
    form.remark(tr("Brings back {game}.", game=away[str(number)]))
    news = tr("Game {number} is among the stored games again.", number=number)
    return _relabel(table, number, news, put_away=False)


def _relabel(table: TableState, number: int, news: str, **changes: object) -> Effect:
    def effect() -> None:
        with table.editing(number) as journal:
            journal.label = replace(journal.label, **changes)

    return saying(table, news, effect)


def delete_adventure(table: TableState, form: Form) -> Effect:
    own = table.adventures.own_names()
    ours = {
        name: tr("{name} comes with Votive, and cannot be changed.", name=name)
        for name, entry in table.adventures.entries().items()
        if entry.game
    }
    require(own or form.given("adventure"), tr("You have added no adventure."))
    name = form.one_of("adventure", tr("Adventure"), own, barred=ours)
    require(form.draft or form.given("adventure"), "Name the one to delete, with adventure=TITLE.")
    form.confirm(tr("This deletes the file of “{name}” for good. Stored games keep their copy.", name=name))
    return saying(table, tr("“{name}” is deleted.", name=name), partial(table.adventures.delete, name))


def stored_games(table: TableState, *, put_away: bool = False) -> dict[str, str]:
    listings = (each for each in table.saved_games.listings() if each.label.put_away == put_away)
    return {str(listing.number): _described(table, listing) for listing in listings}


def _described(table: TableState, listing: Listing) -> str:
    if listing.info is None:
        return tr("Game {number} (unreadable)", number=listing.number)
    game = table.games.get(listing.info.game)
    title = listing.label.name or (game.title if game else "")
    if game is None:
        title = sentences(title, tr("{game} (not installed)", game=quoted(listing.info.game)))
    return tr(
        "No. {number}: {game} of {date}, with {names}",
        number=listing.number,
        game=title,
        date=date_and_time(datetime.fromtimestamp(max(0, listing.began))),
        names=listed(listing.players),
    )
