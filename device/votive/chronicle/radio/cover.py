"""The radio play's cover, in the table's own wax and flame. It loads pygame, so it is for a child process."""

import io

import msgspec
import pygame
from pygame import Rect

from votive.core.display import Display
from votive.core.view import Lights, Mood, View
from votive.screen.art import air, candles
from votive.screen.drawing import lettering
from votive.screen.drawing.canvas import drawing_on
from votive.screen.drawing.marks import draw_marks
from votive.screen.drawing.paint import CREAM, QUIET, dark

SIDE = 1_000
LIT = 3


def paint(title: str, players: str, day: str, colours: object) -> bytes:
    """A JPEG file. `colours` is the game's Mood, as msgspec sends it."""
    pygame.font.init()
    mood, sheet = msgspec.convert(colours, Mood), dark(SIDE, SIDE)
    sky = Rect(-190, 400, SIDE + 380, 560)
    stands = candles.group(sky)
    with drawing_on(sheet) as canvas:
        display = Display(View(title, mood=mood, lights=Lights(LIT)))
        candles.draw(canvas, stands, display, 0, candles.Change(LIT + 2, 1.6))
        if mood.air != "still":
            air.draw(canvas, sky, mood, 0, [stand.outline for stand in stands])
        box = Rect(70, 40, SIDE - 140, 340)
        blocks = (
            (lettering.heading(day, box.width, 36, 26), mood.accent),
            (lettering.headline(title, box.width, 210, 112), CREAM),
            (lettering.fit(players, box.width, 70, 38, "italic"), QUIET),
        )
        draw_marks(canvas, lettering.stack(blocks, box, 12))
    made = io.BytesIO()
    pygame.image.save(sheet, made, "cover.jpg")
    return made.getvalue()
