"""Every screen state as a picture, at every size and in both layouts."""

import html
import runpy
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import Mock

import click
import pygame
from msgspec.structs import replace

from scripts.gallery.scenes import OPENING, SCRIPTS
from votive import games
from votive.app.clock import SimulatedClock
from votive.app.config import Config
from votive.app.device import Device
from votive.cli.headless import Headless
from votive.console.console import NOT_SAVED
from votive.core.display import Display
from votive.core.view import Lights
from votive.features.context import Options
from votive.features.phones.seating.dialogs import JoinCode
from votive.features.story.message_dialogs import Recording
from votive.screen.picture import screenshot

SIZES = ((800, 480), (480, 320), (1920, 1080), (480, 800))
LAYOUTS = ("upright", "flat")
TEMPLATE = runpy.run_path(str(Path(__file__).parents[2] / "assets/new-game/votive_game_my_game/__init__.py"))[
    "GAME"
]
_STYLE = (
    "body{background:#15110d;color:#e8d2ae;font:18px Georgia,serif;margin:2em}h2{color:#ffb04a}"
    "h3{font-weight:normal}div{display:flex;gap:8px;margin:8px 0;overflow-x:auto}img{height:240px}"
)


def play(script: str) -> dict[str, Display]:
    """The Display at each `= name` or `= name at SECONDS` line. `> label` chooses that row of the menu."""
    shots = {}
    with tempfile.TemporaryDirectory() as data:
        clock = SimulatedClock(0)
        device = Device(
            Config(),
            Options(Path(data), headless=True, seed=1),
            games.catalog() | {TEMPLATE.id: TEMPLATE},
            clock,
        )
        try:
            device.start()
            headless = Headless(device)
            for line in map(str.strip, script.splitlines()):
                display = device.display_at()
                if line.startswith("="):
                    name, _, age = line[2:].partition(" at ")
                    shots[name] = device.display_at(float(age)) if age else display
                    continue
                for command in _presses(display, line[2:]) if line.startswith(">") else [line]:
                    reply = headless.reply(command)
                    if reply and not reply["ok"]:
                        raise click.ClickException(f"“{line[:60]}” was refused: {reply['error']}")
        finally:
            device.close()
    return shots


def collect() -> dict[str, dict[str, Display]]:
    sections = {title: play(script) for title, script in SCRIPTS.items()}
    return sections | {"Made without playing": _staged(sections)}


def render(sections: dict[str, dict[str, Display]], folder: Path) -> None:
    page = [f"<!doctype html><meta charset=utf-8><title>Votive’s screens</title><style>{_STYLE}</style>"]
    for title, shots in sections.items():
        page.append(f"<h2>{html.escape(title)}</h2>")
        for name, display in shots.items():
            page.append(f"<h3>{name}</h3>")
            for layout in LAYOUTS:
                laid = replace(display, settings=replace(display.settings, layout=layout))
                page += ["<div>", *_pictures(laid, f"{name}-{layout}", folder), "</div>"]
    (folder / "index.html").write_text("\n".join(page), encoding="utf-8")


def _pictures(display: Display, name: str, folder: Path) -> Iterator[str]:
    for width, height in SIZES:
        file = f"{name}-{width}x{height}.png"
        pygame.image.save(screenshot(display, (width, height)), folder / file)
        yield f'<a href="{file}"><img src="{file}" alt="{name}, {width}x{height}" loading="lazy"></a>'


def _presses(display: Display, label: str) -> list[str]:
    labels = [row.label for row in display.menu.rows] if display.menu else []
    if not display.menu or label not in labels:
        raise click.ClickException(f"The menu has no “{label}”, only {labels}.")
    return ["press next"] * ((labels.index(label) - (display.menu.cursor or 0)) % len(labels)) + ["press ok"]


def _staged(sections: dict[str, dict[str, Display]]) -> dict[str, Display]:
    scene, menu = sections["Ten Candles"]["hope"], sections["Menus"]["menu"]
    joining = JoinCode(Mock(), "http://192.168.1.20:8010/join/k3Jx9QwPz7Lm", "Scan it with a camera.")
    recording = Recording("Mara's last message", Mock(microphone=Mock(level=0.6, missing=False)), "", Mock())
    for second in (0, 42):
        recording.step(second)
    page = replace(sections["Ten Candles"]["set-up"].view, headline="The Night Ferry", prompt=OPENING)
    page = replace(page, writing=False, lights=Lights(9))
    return {
        "adventure-page": replace(scene, view=page),
        "guttering": replace(scene, guttering=1),
        "warning": replace(scene, warning=str(NOT_SAVED)),
        "qr-code": replace(menu, menu=joining.menu(), hints=joining.hints),
        "level-meter": replace(menu, menu=recording.menu(), hints=recording.hints),
    }
