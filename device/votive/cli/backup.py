"""`votive backup`: the games, voices, adventures and settings, as one zip file."""

import zipfile
from contextlib import suppress
from pathlib import Path

import click

from votive import plugins
from votive.app.config import located
from votive.cli.play import data_dir_option
from votive.core.refusal import Refusal, refusing_os_errors, require
from votive.core.settings import Settings
from votive.core.words import sentences
from votive.storage.backup import layout, reading
from votive.storage.backup.writing import Packer
from votive.storage.files import put_in_place, writing_whole
from votive.storage.folder import DataFolder
from votive.storage.journal import Journal
from votive.storage.journal_format import not_installed
from votive.storage.names import unused
from votive.storage.preferences import Preferences
from votive.storage.saved_games import SavedGames, missing_games


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path) -> None:
    """Write a backup to FILE, with no keys or passwords. It only reads, so it works during play."""
    folder = DataFolder(located(data_dir))
    saved_games = SavedGames(folder)
    require(saved_games.numbers(), f"There is no game to back up in {folder.path}. Give another --data-dir.")
    packer = Packer(folder.path, saved_games, Preferences(folder, Settings()))
    with refusing_os_errors("{file} cannot be written: {cause}.", file=file):
        require(_may_replace(file), f"{file} is there already, and is not a backup. Name a new file.")
        # Write under another name, and rename it only if it has everything that the old backup has.
        with writing_whole(beside := unused(file.with_stem(f"{file.stem} (incomplete)"))) as out:
            packer.write(out)
        faults = packer.faults or _only_in(file, saved_games)
        require(
            not faults, sentences(*faults, f"So {file} is untouched, and this backup is saved as {beside}.")
        )
        put_in_place(beside, file)
    click.echo(f"The backup is saved as {file}. Games in it: {len(packer.labels)}.")
    if missing := missing_games((each.first for each in saved_games.listings()), plugins.offered()):
        click.echo(not_installed(missing))


def _may_replace(file: Path) -> bool:
    if not file.is_file():
        return not file.exists()
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return layout.MANIFEST in archive.namelist()
    return file.stat().st_size == 0


def _only_in(file: Path, saved_games: SavedGames) -> list[str]:
    """A sentence for each game of which the earlier backup has something that the data folder lacks."""
    listings = saved_games.listings()

    def is_held(theirs: Journal) -> bool:
        copies = (saved_games.read(each.number)[0] for each in listings if each.first == theirs.entries[0])
        return any(ours.holds_all_of(theirs) for ours in copies)

    try:
        with reading.opened(file) as earlier:
            lacking = [number for number in earlier.first_entries if not is_held(earlier.game(number))]
    except reading.TooNew:
        return ["The earlier backup was made by a newer Votive."]
    except Refusal:  # There is none, or it could not be restored anyway.
        return []
    return [
        f"The earlier backup's game {number} has moves or voices that the data folder lacks."
        for number in lacking
    ]
