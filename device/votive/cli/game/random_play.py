"""One game played at random, with legal and illegal actions, and held to the laws at each step."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from random import Random

from votive.cli.game import actions, laws
from votive.cli.game.bare_table import BareTable
from votive.cli.game.laws import law
from votive.core.action import Action, Args
from votive.core.game import AnyGame
from votive.core.refusal import Refusal
from votive.core.settings import Settings
from votive.storage.folder import DataFolder
from votive.storage.saved_games import SavedGames
from votive.table.history import replayed

A_DAY = 24 * 3600
TRIES_TO_BEGIN = 100
USUAL: Args = {}
IN_PLACE = "A state was changed in place. `apply` must return a new one, and a verb must only record events."


def play_at_random(
    game: AnyGame,
    data: Path,
    chance: Random,
    *,
    options: Args | None = USUAL,
    steps: int = 60,
    favourites: Sequence[str] = (),
    documents: Sequence[str] = (),
    quick: bool = False,
    harmless: Collection[str] = ("rename", "reseat", "join"),
    watch: Callable[[BareTable], object] = lambda table: None,
    on_action: Callable[[Action], object] = lambda action: None,
) -> None:
    """Raises BrokenLaw, or whatever the game raised.

    options:  The answers to `new`. With None, they are random too.
    harmless: The verbs that must leave what every seat shows as it was.
    watch:    Called after each step, as `on_action` is before it.
    """
    settings = Settings(real_dice=chance.random() < 0.2 or quick, dice_entry="quick" if quick else "counts")
    table, blank = BareTable(data, {game.id: game}, settings, chance.randrange(2**32)), deepcopy(game.blank)

    def attempt(action: Action) -> bool:
        on_action(action)
        return laws.attempt(table, action)

    with _bugs_raised(), closing(table):
        on_action(_begin(table, chance, options))
        law(game.blank == blank, IN_PLACE)
        laws.it_can_be_shown(table, None)
        states, played = [table.record().state], 0
        copy = deepcopy(states[0])
        for _ in range(steps):
            state = table.record().state
            if chance.random() < 0.1:
                verb = chance.choice(("undo", "redo"))
                possible = played > 0 if verb == "undo" else played + 1 < len(states)
                law(attempt(Action(verb)) == possible, f"{verb} was wrongly allowed or refused.")
                played += possible * (1 if verb == "redo" else -1)
                law(table.record().state == states[played], f"{verb} went wrong. {laws.IMPURE}")
            elif chance.random() < 0.03:
                on_action(action := Action("set", {"real_dice": not table.settings.real_dice}))
                table.do(action)
            else:
                action = (
                    actions.any_seat_change(table, chance)
                    if chance.random() < 0.05
                    else actions.any_action(table, chance, favourites, documents)
                )
                laws.no_odds_on_its_form(table, action)
                before = laws.belongings(table) if action.verb in harmless else None
                if attempt(action) and table.record().length > played + 1:
                    if before:
                        laws.nothing_was_lost(table, action, before)
                    played += 1
                    states[played:] = [table.record().state]
            law(state == copy, IN_PLACE)
            copy = deepcopy(table.record().state)
            table.clock.elapsed += chance.choice((1, 60, A_DAY))
            browser = chance.choice(actions.audiences(table)) if chance.random() < 0.25 else None
            laws.it_can_be_shown(table, browser)
            watch(table)
        journal, _ = SavedGames(DataFolder(data)).read(table.game_number or 0)
        stored = replayed(journal, {game.id: game}, "The game")
        laws.the_journal_agrees(table, stored, states[: played + 1])


def _begin(table: BareTable, chance: Random, options: Args | None) -> Action:
    if options is not None:
        table.do(action := Action("new", {"players": actions.NAMES[: chance.randint(1, 4)], **options}))
        return action
    for _ in range(TRIES_TO_BEGIN):
        with suppress(Refusal):
            table.do(action := actions.any_beginning(table, chance))
            return action
    table.do(action := actions.any_beginning(table, chance))  # This refusal says why.
    return action


class _Raising(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            raise record.exc_info[1]


@contextmanager
def _bugs_raised() -> Iterator[None]:
    """The table only logs a game's bug, so that play can go on."""
    logger, handler = logging.getLogger("votive.table"), _Raising()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
