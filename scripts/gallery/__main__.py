"""Render every screen state: .venv/bin/python -m scripts.gallery [--readme] [FOLDER]"""

from pathlib import Path

import click
import pygame

from scripts.gallery import readme, render


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="gallery")
@click.option("--readme", "for_readme", is_flag=True, help="Make only the README’s pictures and animation.")
def main(folder: Path, for_readme: bool) -> None:
    """Render every screen state into FOLDER, with an index page."""
    sections = render.collect()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if for_readme:
            readme.render({name: shot for shots in sections.values() for name, shot in shots.items()}, folder)
        else:
            render.render(sections, folder)
    except (OSError, pygame.error) as error:
        raise click.ClickException(f"{folder} cannot be written: {error}") from error
    click.echo(folder if for_readme else folder / "index.html")


main(prog_name="python -m scripts.gallery")
