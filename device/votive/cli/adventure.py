"""`votive adventure check`: how a file reads, before the night."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from votive.adventures.adventure import Adventure, paragraphs
from votive.adventures.library import read_file
from votive.core.refusal import Refusal


@click.group()
def adventure() -> None:
    """Work with adventures."""


@adventure.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object.")
def check(file: Path, as_json: bool) -> None:
    """Show how an adventure reads, the GM's notes included."""
    try:
        found, doubt = read_file(file)
    except Refusal as refusal:
        raise Refusal(f"{file}: {refusal}") from refusal
    click.echo(
        msgspec.json.format(msgspec.json.encode(_facts(found))) if as_json else "\n".join(_lines(found))
    )
    if doubt:
        click.echo(f"votive: {doubt}", err=True)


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


def _lines(found: Adventure) -> Iterator[str]:
    parts = (
        ("Opening (read aloud)", found.opening),
        ("Goal (read aloud)", found.goal),
        ("Warnings (in the safety step)", found.warnings),
        *(
            (f"{section.title} (anyone can look it up)", paragraphs(section.rows))
            for section in found.sections
        ),
        ("Foes (GM only)", paragraphs(found.foes)),
        ("GM notes (GM only)", paragraphs(found.gm_notes)),
    )
    yield found.title
    for title, texts in parts:
        if texts:
            yield f"\n{title}"
            yield from (
                textwrap.fill(text, 78, initial_indent="  ", subsequent_indent="    ") for text in texts
            )
