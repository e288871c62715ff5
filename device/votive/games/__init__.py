"""The games. Every package here that has a `GAME` is one."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping

from votive.core.game import AnyGame

HEADLINE = "ten-candles"


def catalog() -> dict[str, AnyGame]:
    """Every game by its id, the headline game first."""
    games = filter(None, map(_game_in, _packages()))
    return {game.id: game for game in sorted(games, key=lambda game: (game.id != HEADLINE, game.title))}


class LazyCatalog(Mapping[str, AnyGame]):
    """The catalog for a quick start. A game whose package is named after its id is imported alone."""

    def __init__(self) -> None:
        self._all: dict[str, AnyGame] = {}

    def load_all(self) -> dict[str, AnyGame]:
        self._all = self._all or catalog()
        return self._all

    def __getitem__(self, game_id: str) -> AnyGame:
        package = game_id.replace("-", "_")
        game = _game_in(package) if not self._all and package in _packages() else None
        return game if game and game.id == game_id else self.load_all()[game_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.load_all())

    def __len__(self) -> int:
        return len(self.load_all())


def _packages() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(__path__)]


def _game_in(package: str) -> AnyGame | None:
    return getattr(importlib.import_module(f"{__name__}.{package}"), "GAME", None)
