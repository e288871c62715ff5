"""Draw docs/wiring.svg, and the pin table in docs/building.md, from the default config.

Run it with .venv/bin/python after changing a default pin.
"""

import re
from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory

from votive.features.oled.config import OledWiring
from votive.features.pins.config import Pins

DOCS = Path(__file__).parents[1] / "docs"
TABLE = re.compile(r"(?<=<!-- pins -->\n).*(?=<!-- /pins -->)", re.DOTALL)
INK = {"button": "#7fc4ff", "led": "#ffb04a", "oled": "#9be09b", "ground": "#cfc6ba", "": "#7d756b"}
PAPER = "#17130f"
MIDDLE, TOP, ROW = 430, 96, 30


class Use(NamedTuple):
    name: str
    kind: str


def uses() -> dict[int, tuple[str, Use]]:
    """Each pin of the header by its number: what the Pi calls it, and what Votive puts on it."""
    pins = Pins()
    wanted = {f"GPIO{pin}": Use(f"OLED {wire}", "oled") for wire, pin in OledWiring().pins().items()}
    for name, pin in pins.buttons().items():
        wanted[f"GPIO{pin}"] = Use(f"Seat {name[4:]}" if name.startswith("seat") else name.upper(), "button")
    wanted |= {f"GPIO{pin}": Use(f"LED {place + 1}", "led") for place, pin in pins.candles().items()}
    wanted["GND"] = Use("Ground", "ground")
    header = MockFactory().board_info.headers["J8"].pins
    found = {number: (pin.name, wanted.get(pin.name, Use("", ""))) for number, pin in sorted(header.items())}
    return found | {1: ("3V3", Use("OLED VCC", "oled"))}


def table() -> str:
    header = uses()
    places = {use.name: (name.removeprefix("GPIO"), str(n)) for n, (name, use) in header.items()}
    console = [name.upper() for name in Pins().buttons() if not name.startswith("seat")]
    seats = [f"Seat {name[4:]}" for name in Pins().buttons() if name.startswith("seat")]
    groups = {
        ", ".join(console): console,
        f"Seats 1 to {len(seats)}": seats,
        "LEDs 1 to 10": [f"LED {n}" for n in range(1, 11)],
        "OLED VCC, SDA, SCL": ["OLED VCC", "OLED SDA", "OLED SCL"],
    }
    rows = ["| Part | GPIO | Header pin |", "|---|---|---|"]
    for label, parts in groups.items():
        gpios, pins = zip(*(places[part] for part in parts), strict=True)
        rows.append(f"| {label} | {', '.join(gpios)} | {', '.join(pins)} |")
    grounds = ", ".join(str(n) for n, (name, _) in header.items() if name == "GND")
    return "\n".join([*rows, f"| Ground | | {grounds} |", ""])


def diagram() -> str:
    height = TOP + 20 * ROW + 40
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * MIDDLE} {height}" '
        'font-family="sans-serif">',
        f'<rect width="{2 * MIDDLE}" height="{height}" fill="{PAPER}"/>',
        _text(MIDDLE, 32, "Votive's default wiring", INK["ground"], size=20),
        _text(
            MIDDLE,
            56,
            "From above, with the SD card's end at the top and the board's edge on the right",
            INK[""],
        ),
        f'<rect x="{MIDDLE - 32}" y="{TOP - 18}" width="64" height="{20 * ROW + 6}" rx="6" fill="#000"/>',
    ]
    for number, (name, use) in uses().items():
        shapes += _pin(number, name, use)
    key = "Join each ground symbol, and the OLED's GND, to any GND pin. Each resistor is 330 Ω."
    return "\n".join([*shapes, _text(MIDDLE, height - 20, key, INK["ground"]), "</svg>", ""])


def _pin(number: int, name: str, use: Use) -> list[str]:
    side, y, ink = -1 if number % 2 else 1, TOP + (number - 1) // 2 * ROW, INK[use.kind]
    outwards = "end" if side < 0 else "start"
    shapes = [
        f'<rect x="{MIDDLE + 15 * side - 12}" y="{y - 12}" width="24" height="24" '
        f'rx="{0 if number == 1 else 12}" fill="{ink}"/>',
        _text(MIDDLE + 15 * side, y + 4, str(number), PAPER, size=12),
        _text(MIDDLE + 42 * side, y + 5, name, ink, outwards),
    ]
    # Each symbol is drawn outwards from the header.
    diode = "M115 -8v16l16 -8zM131 -8v16M134 -8l6 -5M140 -6l6 -5"
    ground = "M190 -8v16M195 -5v10M200 -2v4"
    circuit = {
        "button": f"M0 0h75l30 -11M108 0h82{ground}",
        "led": f"M0 0h30M30 -5h40v10h-40zM70 0h45{diode}M131 0h59{ground}",
        "oled": "M0 0h200",
    }.get(use.kind)
    if circuit:
        place = f"translate({MIDDLE + 108 * side} {y}) scale({side} 1)"
        shapes.append(
            f'<path transform="{place}" d="{circuit}" fill="none" stroke="{ink}" stroke-width="1.6"/>'
        )
        shapes.append(_text(MIDDLE + 320 * side, y + 5, use.name, ink, outwards, size=16))
    return shapes


def _text(x: int, y: int, words: str, ink: str, anchor: str = "middle", size: int = 14) -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}" font-size="{size}" text-anchor="{anchor}">{words}</text>'


if __name__ == "__main__":
    guide = DOCS / "building.md"
    guide.write_text(TABLE.sub(table(), guide.read_text("utf-8")), "utf-8")
    (DOCS / "wiring.svg").write_text(diagram(), "utf-8")
