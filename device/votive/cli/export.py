"""`votive export`: a game's chronicle, on standard output."""

import logging
import sys
from pathlib import Path

import click

from votive import games, plugins
from votive.app import config
from votive.chronicle.export import ALL_FORMATS, render
from votive.chronicle.snapshot import Snapshot
from votive.cli.play import data_dir_option, language_option
from votive.core.refusal import Refusal, require
from votive.core.settings import Settings
from votive.core.words import counted, listed
from votive.storage import catalogs
from votive.storage.folder import DataFolder
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames
from votive.table.history import replayed

log = logging.getLogger(__name__)


@click.command()
@data_dir_option
@click.option(
    "--format",
    "shape",
    type=click.Choice(list(ALL_FORMATS), case_sensitive=False),
    default="html",
    show_default=True,
)
@click.option(
    "--game", "number", type=int, metavar="N", help="A stored game's number.  [default: the latest]"
)
@language_option
def export(data_dir: Path, shape: str, number: int | None, language: str | None) -> None:
    """Write a game's chronicle, or its radio play, to standard output. It only reads, so it works in play."""
    require(
        shape != "mp3" or not sys.stdout.isatty(), "Send it to a file: votive export --format mp3 > night.mp3"
    )
    data = config.located(data_dir)
    folder = DataFolder(data)
    saved_games = SavedGames(folder)
    numbers = saved_games.numbers()
    preferences = Preferences(folder, _configured())
    if number is None:
        number = preferences.latest(numbers)
    if number is None or not numbers:
        raise Refusal(f"No game is stored in {data}. Play one, or give another --data-dir.")
    choices = listed(map(str, sorted(numbers)), "or")
    require(number in numbers, f"There is no game {number} in {data}. Choose {choices}.")
    (journal, damaged), path = saved_games.read(number), saved_games.path(number)
    history = replayed(journal, games.catalog(), path.name)
    if damaged:
        log.warning("%s is damaged. Only %s can be read.", path, counted(history.length, "move"))
    catalogs.switch_to(language or preferences.settings.language)
    out = sys.stdout.buffer
    try:
        out.writelines(render(Snapshot(history.record()), shape))
    except Exception as error:
        if isinstance(error, Refusal | OSError) or history.game.id not in plugins.added():
            raise
        raise Refusal(f"{history.game.title} cannot retell game {number}. {plugins.cause(error)}") from error
    out.flush()


def _configured() -> Settings:
    """A fault in the config must not stand between anyone and their chronicle."""
    try:
        return config.load(None).settings
    except Refusal:
        return Settings()
