"""The adventures that come with a game: ours, in a folder for each game, and other packages'.

A file's first line is its title. A translation lies beside its original, as `the-lambing-shed.de.md` does.
"""

from collections.abc import Iterable
from functools import cache, partial
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from votive import plugins
from votive.adventures import files
from votive.adventures.adventure import Adventure, Playable
from votive.core import language
from votive.core.refusal import require
from votive.core.words import find


def by_title() -> dict[str, Playable]:
    return {each.title: each for each in in_language(language.current())}


@cache
def in_language(code: str) -> list[Playable]:
    found = [
        _playable(folder.name, folder, file.name, code)
        for folder in (resources.files("votive_assets") / "adventures").iterdir()
        for file in folder.iterdir()
        if file.name.partition(".")[2] == "md"
    ]
    for game in plugins.added():
        for path in plugins.files(game, "adventures/*.md"):
            if "." not in path.stem:
                with plugins.left_out_if_broken(f"The adventure {path}"):
                    found.append(_checked(_playable(game, path.parent, path.name, code), found))
    return sorted(found, key=lambda each: each.title)


def check(game: str, path: Path) -> None:
    """Raise whatever keeps this file of a game's package, or its original, from being offered."""
    stem, _, code = path.stem.partition(".")
    others = (each for each in in_language(code) if each.game != game)
    _checked(_playable(game, path.parent, f"{stem}.md", code), others)


def _playable(game: str, folder: Traversable, name: str, code: str) -> Playable:
    text, translation = (folder / name).read_text("utf-8-sig"), folder / f"{name[:-3]}.{code}.md"
    translated = translation.read_text("utf-8-sig") if translation.is_file() else ""
    return Playable(_title(text), game, partial(_parsed, translated or text), _title(translated))


def _checked(playable: Playable, others: Iterable[Playable]) -> Playable:
    """Another package's is parsed at once, so that it cannot fail in a menu."""
    titled = playable.load().title == (playable.translated_title or playable.title)
    require(titled, "Its first line must be its title, as in: # The Tide Bell")
    require(not find(playable.title, (each.title for each in others)), "Another adventure has that title.")
    return playable


def _title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")


@cache
def _parsed(text: str) -> Adventure:
    return files.outline_of(text, "").adventure()
