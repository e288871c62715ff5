"""`votive game check`: the package's files, and then random play, with a report for the game's author."""

import json
import logging
import shlex
import tempfile
import traceback
from importlib.metadata import EntryPoint
from pathlib import Path
from random import Random

import votive
from votive import plugins
from votive.adventures import packaged
from votive.chronicle.export import FORMATS, render
from votive.chronicle.snapshot import Snapshot
from votive.cli.game.bare_table import BareTable
from votive.cli.game.drawing import Drawing
from votive.cli.game.laws import BrokenLaw, law
from votive.cli.game.random_play import play_at_random
from votive.core.action import TABLE, Action
from votive.core.game import AnyGame
from votive.core.settings import LANGUAGES
from votive.core.words import listed
from votive.storage import catalogs
from votive.table.history import Record

STEPS = 80
ACTIONS_SHOWN = 6


class Check:
    def __init__(self, entry: EntryPoint) -> None:
        self._entry, self._drawing = entry, Drawing()
        self._doing = "While it was being loaded"
        self._actions: list[Action] = []  # Those of the game in play.

    def run(self, games: int) -> str:
        """What it covered. The same games are played each time, so a fault comes again until it is mended."""
        game = plugins.load(self._entry)
        if game.id in plugins.added():
            self._read_files(game)
        for seed in range(games):
            self._doing, self._actions = f"In random game {seed + 1}", []
            self._play(game, seed)
        drawn = self._drawing
        offered = {verb for verb, _ in drawn.forms}
        unseen = [verb.name for verb in game.verbs if verb.name not in offered]
        return (
            f"{game.title} passes. Games played: {games}. Views drawn: {len(drawn.views)}. "
            f"Forms drawn: {len(drawn.forms)}."
        ) + (f"\nRandom play was never offered {listed(unseen, 'or')}." if unseen else "")

    def report(self, error: BaseException) -> str:
        why = str(error) if isinstance(error, BrokenLaw) else plugins.cause(error)
        frames = traceback.extract_tb(error.__traceback__)
        where = traceback.format_list([frame for frame in frames if _is_the_games(frame.filename)])
        lately = "".join(f"  {_typed(action)}\n" for action in self._actions[-ACTIONS_SHOWN:])
        when = f"{self._doing}, whose last actions were:\n{lately}" if lately else f"{self._doing}.\n"
        return f"{self._entry.name} fails. {why}\n{''.join(where)}{when}".rstrip()

    def _read_files(self, game: AnyGame) -> None:
        for path in plugins.files(game.id, "locales/*.po"):
            self._doing = f"In {path}"
            law(path.stem in LANGUAGES, f"A translation's name is one of {listed(LANGUAGES, 'or')}.")
            catalogs.compiled(path)
        for path in plugins.files(game.id, "adventures/*.md"):
            self._doing = f"In {path}"
            packaged.check(game.id, path)

    def _play(self, game: AnyGame, seed: int) -> None:
        latest: list[Record] = []

        def watch(table: BareTable) -> None:
            self._drawing.draw(table)
            latest[:] = [table.record()]

        with tempfile.TemporaryDirectory() as data:
            play_at_random(
                game,
                Path(data),
                Random(seed),
                options=None,
                steps=STEPS,
                favourites=[verb.name for verb in game.verbs if verb.section == "play" and not verb.group],
                quick=seed % 8 == 7,
                harmless=("rename",),  # Its turns may well go by the seats' order.
                watch=watch,
                on_action=self._actions.append,
            )
            for format in FORMATS:
                law(b"".join(render(Snapshot(latest[0]), format)), f"The chronicle is empty as {format}.")


def _is_the_games(file: str) -> bool:
    ours = Path(votive.__file__).parent
    is_ours = Path(file).is_relative_to(ours) and not Path(file).is_relative_to(ours / "games")
    return not is_ours and "importlib" not in file and file != logging.__file__


def _typed(action: Action) -> str:
    words = (f"{key}={shlex.quote(_spelled(value))}" for key, value in action.args.items())
    by = () if action.actor == TABLE else (f"(as {action.actor.name or action.actor.role})",)
    return " ".join((action.verb, *words, *by))


def _spelled(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_spelled, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) and value.isprintable() else json.dumps(value)
