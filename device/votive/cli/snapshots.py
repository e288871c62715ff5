"""The table screen as a picture or as its words, with no display."""

import io
from collections.abc import Sequence
from pathlib import Path

import pygame

from votive.cli.replay import Shown
from votive.core.refusal import Refusal
from votive.screen.picture import still

PANEL = (800, 480)


def words(shown: Sequence[Shown], age: float | None) -> str:
    return "\n".join(still(shown, PANEL, age or 0).words)


def save(shown: Sequence[Shown], age: float | None, size: tuple[int, int], path: Path) -> None:
    png = io.BytesIO()
    pygame.image.save(still(shown, size, age or 0).surface, png, "png")
    try:
        path.write_bytes(png.getvalue())
    except (OSError, ValueError) as error:
        raise Refusal(
            f"{path} cannot be written: {getattr(error, 'strerror', error)}. Name another file."
        ) from error
