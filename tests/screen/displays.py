"""Hand-built Displays, and ways to read a picture."""

import pygame
from msgspec.structs import replace
from PIL import Image, ImageStat

from votive.core.display import Beat, Display, Hint
from votive.core.settings import Settings
from votive.core.view import Die, Lights, Meter, Seat, Told, View
from votive.games.ten_candles.view import MOOD
from votive.screen.drawing.paint import dark

SIZES = [(480, 320), (800, 480), (1920, 1080), (480, 800)]
LAYOUTS = ["upright", "flat"]
SMALL = (480, 320)
ROLL = (Die(6, 6, mark="hit"), Die(6, 1, mark="lost"), Die(6, 3), Die(6, 5, "hope"), Die(10, 9, "gm"))


def scene(lit=10, *, settings=None, **changes):
    view = View(
        "Ten Candles",
        "Scene 1",
        headline="Ines succeeds with one six and narrates.",
        prompt="Ines may burn their Vice.",
        mood=MOOD,
        lights=Lights(lit),
        dice=(Die(6, None),) * 10,
        meters=(Meter("Pool", 10, 10),),
        seats=tuple(Seat(name, "Vice", (Meter("Hope", 1, style="sparks"),)) for name in ("Mara", "Ines")),
    )
    hints = (Hint.tap("roll", "Mara rolls"), Hint.held("ok", "menu"))
    return Display(replace(view, **changes), settings or Settings(), selected="Mara", hints=hints)


def after(display, serial, *cues):
    return replace(display, beat=Beat(serial, tuple(Told("", cue, "Ines", "Vice") for cue in cues)))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def frame(picture, now, size=SMALL):
    surface = dark(*size)
    picture.draw(surface, now)
    return pixels(surface)


def mean_level(rgb):
    return ImageStat.Stat(Image.frombytes("L", (len(rgb), 1), rgb)).mean[0] / 255
