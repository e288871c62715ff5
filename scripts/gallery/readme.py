"""The gallery's best few pictures and a short animation, small enough to keep in the repository."""

from pathlib import Path

import pygame
from msgspec.structs import replace
from PIL import Image

from votive.core.display import Display
from votive.features.staging import SUSPENSE
from votive.screen.drawing.paint import dark
from votive.screen.picture import Picture, screenshot

_STILLS = {
    "screen-roll": "gm-dice",
    "screen-truths": "truths",
    "screen-last-stand": "last-stand",
    "screen-moment": "moment-won",
    "screen-claus-manor": "manor-risk",
    "screen-10acity-lite": "expedition-attack",
    "screen-candle-in-the-dark": "company-check",
}
_STILL_SIZE, _FILM_SIZE = (1000, 600), (640, 384)
# Each shot of the film, with its length in seconds.
_FILM = (
    ("first-scene", 0.5),
    ("success", 2.6),
    ("burnt", 3.2),
    ("failure", 2.4),
    ("darkening", 2.4),
)
_FRAME = 0.07


def render(shots: dict[str, Display], folder: Path) -> None:
    stills = {file: shots[name] for file, name in _STILLS.items()}
    lying = shots["verdict"]
    stills["screen-flat"] = replace(lying, settings=replace(lying.settings, layout="flat"))
    for file, display in stills.items():
        _image(screenshot(display, _STILL_SIZE)).save(folder / f"{file}.jpg", quality=90, subsampling=0)
    _film(shots, folder / "screen.gif")


def _film(shots: dict[str, Display], path: Path) -> None:
    picture, surface = Picture(), dark(*_FILM_SIZE)
    frames: list[Image.Image] = []
    for name, seconds in _FILM:
        shot = shots[name]
        tumbles = any(told.thrown for told in shot.beat.cues)
        waiting = replace(shot, view=replace(shot.view, headline="", prompt=""), hints=(), suspense=True)
        for number in range(round(seconds / _FRAME)):
            picture.show(waiting if tumbles and number * _FRAME < SUSPENSE else shot, len(frames) * _FRAME)
            picture.draw(surface, len(frames) * _FRAME)
            frames.append(_image(surface))
    # One palette for the whole film, so that only what moves is stored again.
    samples = frames[::12]
    reel = Image.new("RGB", (_FILM_SIZE[0], _FILM_SIZE[1] * len(samples)))
    for number, sample in enumerate(samples):
        reel.paste(sample, (0, number * _FILM_SIZE[1]))
    palette = reel.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=round(_FRAME * 1000), loop=0, optimize=True)


def _image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
