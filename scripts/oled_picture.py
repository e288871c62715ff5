"""Draw the build guide's picture of the OLED, from a game played on its real driver and a mock bus."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps

from votive import games
from votive.app.clock import SimulatedClock
from votive.app.config import Config
from votive.app.device import Device
from votive.cli.headless import Headless
from votive.features.context import Options
from votive.features.oled.mock_bus import MockBus

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "oled.png"
# The commands that lead to each page.
PAGES = (
    ("new ten-candles players=Mara,Ines", "fix-candles candles=7", "dice 6 3 1 4 6 2 5 4 3 2", "press roll"),
    ("wait 4",),
    ("hold ok",),
    ("press back", "pin seat1 down", "wait 0.7"),
)
SCALE, BORDER = 3, 9


def pages() -> Iterator[Image.Image]:
    with tempfile.TemporaryDirectory() as data:
        options = Options(Path(data), headless=True, seed=1)
        with closing(Device(Config(), options, games.catalog(), SimulatedClock(0))) as device:
            device.start()
            headless = Headless(device)
            for commands in PAGES:
                for command in commands:
                    reply = headless.reply(command)
                    if reply and not reply["ok"]:
                        raise SystemExit(f"{command}: {reply['error']}")
                bus = device.parts.find(MockBus)
                assert bus
                yield Image.frombytes("L", *bus.pixels())


def picture() -> Image.Image:
    tiles = [_framed(page) for page in pages()]
    width, height = tiles[0].size
    sheet = Image.new("RGB", (2 * width, 2 * height))
    for place, tile in enumerate(tiles):
        sheet.paste(tile, (place % 2 * width, place // 2 * height))
    return sheet


def _framed(page: Image.Image) -> Image.Image:
    lit = ImageOps.colorize(ImageOps.scale(page, SCALE, Image.Resampling.NEAREST), "black", "#f4ead8")
    return ImageOps.expand(ImageOps.expand(lit, BORDER), BORDER, "#2a231b")


if __name__ == "__main__":
    picture().save(PICTURE, optimize=True)
