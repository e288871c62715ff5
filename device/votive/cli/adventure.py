"""`votive adventure check` and `sheet`."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from votive.adventures import files, packaged, sheet
from votive.adventures.adventure import Adventure, paragraphs
from votive.app.config import default_data, located
from votive.cli import plain_text, ready_made
from votive.core.language import ENGLISH
from votive.core.settings import LANGUAGES
from votive.core.words import find, quoted, tidy
from votive.features.sound.music_folder import MusicFolder
from votive.storage import catalogs

_language_option = click.option(
    "--language",
    type=click.Choice([*LANGUAGES]),
    default=ENGLISH,
    help="The language of the table that plays it.",
)


@click.group()
def adventure() -> None:
    """Work with adventures."""


@adventure.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object.")
@click.option("--game", metavar="ID", help="Whose numbers to read. By default, the game that reads the most.")
@click.option("--data-dir", type=click.Path(path_type=Path), default=default_data, help="Where music/ is.")
@_language_option
def check(file: Path, as_json: bool, game: str | None, data_dir: Path, language: str) -> None:
    """Show how an adventure reads, the GM's notes included."""
    catalogs.switch_to(language)
    outline = files.read(file)
    found = outline.adventure()
    ready, unread = ready_made.report(found, game)
    folder = MusicFolder(located(data_dir), found)
    ready += _music_lines(folder)
    unread += (f"{quoted(name)} is not in {folder.path}." for name in folder.missing)
    facts = msgspec.json.format(msgspec.json.encode(_facts(found)))
    click.echo(facts if as_json else "\n".join((*plain_text.adventure(outline, with_secrets=True), *ready)))
    for caution in (*outline.cautions(), *unread):
        click.echo(f"votive: {caution}", err=True)


@adventure.command("sheet")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_language_option
def write_sheet(file: Path, language: str) -> None:
    """Write the GM's sheet as one HTML page. FILE may also be the title of one of Votive's own."""
    catalogs.switch_to(language)
    title = find(str(file), ours := packaged.by_title())
    found = ours[title].load() if title else files.read(file).adventure()
    click.echo(sheet.html(found).encode())


def _music_lines(folder: MusicFolder) -> Iterator[str]:
    if folder.music or folder.sounds:
        yield "\nReady to hear"
    for candles, paths in sorted(folder.music.items(), reverse=True):
        yield f"  Music from candle {candles}: {', '.join(tidy(path.name) for path in paths) or 'none'}"
    yield from (f"  The sound {quoted(label)}: {tidy(path.name)}" for label, path in folder.sounds.items())


def _facts(found: Adventure) -> dict[str, object]:
    return {
        "title": found.title,
        "opening": "\n\n".join(found.opening),
        "goal": "\n\n".join(found.goal),
        "warnings": found.warnings,
        "pages": found.sections,
        "foes": found.foes,
        "gm_notes": "\n\n".join(paragraphs(found.gm_notes)),
    }
