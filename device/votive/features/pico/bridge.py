"""A Pico on USB: its ring follows the game's candles, and its buttons and flame sensors come back."""

import logging

from votive.core.buttons import Edge
from votive.core.display import Display
from votive.core.language import Message, tr
from votive.core.part import Part
from votive.core.view import LIGHTS
from votive.features.context import Context
from votive.features.health import Health
from votive.features.pico.watch import Flames
from votive_bridge.link import Link
from votive_bridge.protocol import Look

log = logging.getLogger(__name__)

_LOST = Message("The Pico is not answering. Play goes on.")
_LANTERN = Look(LIGHTS, 0, 0, False, 100, 255, 190, 110)


class Bridge(Part):
    polls = animates = True

    def __init__(self, context: Context, link: Link, flames: Flames) -> None:
        self._context, self._link, self._flames = context, link, flames
        self._health = Health("The Pico", _LOST, context.say, expected=True)  # It was asked for.
        self._told = ""

    def status(self) -> dict[str, str]:
        return {"bridge": "absent" if self._link.board is None else "ok"}

    def show(self, display: Display, now: float) -> None:
        self._link.show(_look(display))

    def step(self, now: float) -> None:
        link = self._link
        before = link.report
        for edge in link.step(now):
            self._context.put(Edge(edge.button, edge.down, edge.at, source="bridge", void=edge.void))
        if link.report is not before:
            self._flames.read(link.report.levels if link.report else (), now)
        if not link.needs_flashing:
            self._health.report(link.problem, now)
        elif link.problem != self._told:
            log.warning("%s", link.problem)
            self._context.say(
                # Translators: What follows the colon is a command, and stays as it is.
                tr("The Pico's firmware is for another version. Stop Votive and run: votive bridge flash")
            )
        self._told = link.problem

    def next_deadline(self) -> float:
        return self._link.next_deadline()

    def close(self) -> None:
        self._link.close()


def _look(display: Display) -> Look:
    if display.lantern and display.lamp_test is None:
        return _LANTERN
    lit = display.lamps
    return Look(
        lit,
        min(lit, display.guttering),
        0 if display.lamp_test is None else display.lamp_test + 1,
        display.settings.flicker,
        display.settings.brightness**2,  # Even steps to the eye.
        *display.view.mood.flame,
    )
