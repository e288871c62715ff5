"""The chronicle as one HTML file, with no script and nothing to fetch."""

from collections.abc import Iterator
from functools import cache
from importlib import resources
from typing import NamedTuple

import jinja2

from votive.chronicle import phrases, scenes
from votive.chronicle.embedding import Embedder
from votive.chronicle.record import Chart
from votive.chronicle.snapshot import Snapshot
from votive.core import language
from votive.core.language import tr
from votive.core.story import speaker
from votive.core.view import LIGHTS, Colour
from votive.core.words import listed, long_date

PIECE = 100  # Bits of the template's output that are sent together. That is a few voices at most.


class Plot(NamedTuple):
    """A chart as SVG paths, one unit across for each roll and one down for each point below `top`."""

    top: int
    line: str
    area: str
    ceiling: str


def write(night: Snapshot) -> Iterator[bytes]:
    page = _template().stream(
        chronicle=night.chronicle,
        language=language.current().replace("_", "-"),
        scenes=scenes.of(night.chronicle),
        mood=night.mood,
        voices=night.voices,
        messages=night.messages,
        embedder=Embedder(night.recordings, [*night.voices.values(), *night.messages.values()]),
    )
    page.enable_buffering(PIECE)
    return map(str.encode, page)


@cache
def _template() -> jinja2.Template:
    folder = resources.files("votive_assets") / "chronicle"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"phrases": phrases, "plot": _plot, "LIGHTS": LIGHTS}
    environment.globals |= {"tr": tr, "listed": listed, "long_date": long_date, "speaker": speaker}
    environment.filters["colour"] = _colour
    return environment.get_template("keepsake.html")


def _colour(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def _plot(chart: Chart, rolls: int) -> Plot:
    points, top = chart.points, chart.top

    def stairs(heights: list[int]) -> str:
        steps = (f"H{point.rolls}V{top - height}" for point, height in zip(points, heights, strict=True))
        return f"M{points[0].rolls} {top - heights[0]}{''.join(steps)}H{rolls + 1}"

    line, limits = stairs([point.value for point in points]), [point.most for point in points]
    return Plot(top, line, f"{line}V{top}H{points[0].rolls}Z", stairs(limits) if len(set(limits)) > 1 else "")
