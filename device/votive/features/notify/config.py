"""The `[notify]` tables of the config."""

from typing import Any

from msgspec import Struct, field

from votive.core.refusal import require
from votive.core.words import find, quoted, tidy
from votive.features.config import Section


class Address(Struct, frozen=True):
    """Its URL holds a password, so logs and files name it by its `place` in the config."""

    who: str  # As the config spells them, or nothing for the table's channel.
    number: int  # Among theirs, from 1.
    url: str

    def __repr__(self) -> str:
        return f"Address({self.place})"

    @property
    def place(self) -> str:
        key = f"[notify.players] {self.who}" if self.who else "[notify] table"
        return f"{key} #{self.number}"


class Notify(Section, frozen=True):
    """Apprise addresses. They hold passwords, so nothing may show one."""

    table: tuple[str, ...] = ()
    players: dict[str, tuple[str, ...]] = field(default_factory=dict)  # By name, with GM for the GM.

    def __repr__(self) -> str:
        return "Notify(…)"

    def addresses(self) -> list[Address]:
        lists = (("", self.table), *self.players.items())
        return [Address(who, number, url) for who, urls in lists for number, url in enumerate(urls, 1)]

    @classmethod
    def read_value(cls, key: str, typed: Any) -> Any:
        return _addresses(typed, "[notify] table") if key == "table" else _players(typed)


def _players(typed: Any) -> dict[str, list[str]]:
    require(isinstance(typed, dict), "players must be a table. Write [notify.players], with names below.")
    players: dict[str, list[str]] = {}
    for name, value in typed.items():
        where = f"[notify.players] {quoted(name)}"
        require(tidy(name), "[notify.players] has a blank name. Write the player's.")
        require(not find(name, players), f"{where} is given twice. Remove one.")
        players[tidy(name)] = _addresses(value, where)
    return players


def _addresses(typed: Any, where: str) -> list[str]:
    urls = typed if isinstance(typed, list) else [typed]
    require(
        all(isinstance(url, str) and "://" in url for url in urls),
        f"{where} must be a list of Apprise addresses, each in quotes and starting with its service.",
    )
    return list(dict.fromkeys(url.strip() for url in urls))
