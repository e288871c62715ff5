"""A whole headless device in this process, driven in the table's own words."""

import json
import re
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.audio import tone, write_take
from tests.support.tables import on_disk
from votive import games
from votive.app.clock import SimulatedClock
from votive.app.config import Config
from votive.app.device import Device
from votive.app.features import FEATURES
from votive.cli.headless import Headless
from votive.console.main_menu import MORE
from votive.console.menus import PEOPLE
from votive.features.context import Options

VOTIVE = (sys.executable, "-m", "votive")
A_FRIDAY_EVENING = 1_793_385_000.0


def as_on_a_table(*packages):
    """The features, with the real drivers of these even in headless mode."""
    real = [package.FEATURE for package in packages]
    return [feature._replace(headless=None) if feature in real else feature for feature in FEATURES]


class Rig:
    features = FEATURES

    def __init__(self, data, *, config=None, catalog=None, seed=1, features=FEATURES, **options):
        self.features = features
        self.config, self.catalog = config or Config(), catalog or games.catalog()
        self.options = Options(Path(data), headless=True, seed=seed, **options)
        self._start(A_FRIDAY_EVENING)

    def _start(self, wall):
        self.clock = SimulatedClock(wall)
        self.device = Device(self.config, self.options, self.catalog, self.clock)
        self.device.start(self.features)
        self.table = self.device.table
        self.headless = Headless(self.device)
        self.reply = self.headless.reply("show")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.device.close()

    def restart(self, *, after=0):
        """Switch off, and on again `after` seconds later."""
        with self.switched_off(after):
            pass

    @contextmanager
    def switched_off(self, seconds=0):
        self.device.close()
        yield
        self._start(self.clock.wall() + seconds)

    @property
    def facts(self):
        return self.table.facts()

    @property
    def display(self):
        """Once the latest move has played out. `device.display` is this very moment's."""
        return self.device.display_at()

    def part(self, kind):
        return self.device.parts.find(kind)

    def on_disk(self, number):
        return on_disk(self.options.data, number, self.catalog)

    def say(self, button="burn", seconds=1.0, pitch=441):
        sound = write_take(self.options.data.parent / "said.wav", tone(seconds, pitch=pitch))
        return self.do(f"pin {button} down", f"hear {sound}", f"pin {button} up")

    def do(self, *lines):
        for line in lines:
            self.reply = self.headless.reply(line)
            assert self.reply["ok"], f"{line}: {self.reply['error']}"
        return self.reply

    def leap(self, seconds):
        """Let time pass at once. Unlike `wait`, it plays out nothing in between, so it costs nothing."""
        self.clock.elapsed += seconds
        return self.do("show")

    def refuse(self, line):
        """The command must be refused and change nothing. Returns the reason."""
        before = self.do("show")
        self.reply = self.headless.reply(line)
        assert not self.reply["ok"], f"{line} was accepted"
        assert "inside Votive" not in self.reply["error"]
        assert (self.reply["facts"], self.reply["queued"]) == (before["facts"], before["queued"])
        return self.reply["error"]

    def expect(self, pairs):
        """Compare with the last reply, as in `expect("pool=8 players.Bo.hope=1")`.

        `text~Ines` wants the value to contain those words, in any letter case; `text!~Ines`, not to.
        """
        for pair in shlex.split(pairs):
            path, test, wanted = re.split("(=|!~|~)", pair, maxsplit=1)
            value = self.reply | (self.reply["facts"] or {})
            for key in path.split("."):
                value = value[key]
            got = _spelled(value)
            if test == "=":
                assert f"{path}={got}" == f"{path}={wanted}"
            else:
                assert (_loosely(wanted) in _loosely(got)) == (test == "~"), f"{pair}, but it is {got!r}"

    def press(self, *buttons):
        self.do(*(f"press {button}" for button in buttons))

    def hold(self, button):
        self.do(f"hold {button}")

    def point_at(self, label):
        """Press NEXT or PREV until the open list's cursor is on the row that starts with `label`."""
        menu = self.display.menu
        assert menu, f"no menu is open ({self.display.notice})"
        labels = [row.label for row in menu.rows]
        starts = [place for place, text in enumerate(labels) if text.startswith(label)]
        assert starts, f"{label} is not among {labels}"
        place = labels.index(label) if label in labels else starts[0]
        down, up = (place - menu.cursor) % len(labels), (menu.cursor - place) % len(labels)
        self.press(*(["next"] * down if down <= up else ["prev"] * up))

    def choose(self, *labels):
        """Go down through the menu with buttons alone, opening it if need be."""
        if not self.display.menu:
            self.hold("ok")
        for label in labels:
            self.search(label)
            self.point_at(label)
            self.press("ok")

    def search(self, label):
        """Look for a row in the submenus that only hold what did not fit, as a person would."""
        rows = [row.label for row in self.display.menu.rows]
        if any(row.startswith(label) for row in rows):
            return True
        for submenu in (f"{title}…" for title in (PEOPLE, MORE) if f"{title}…" in rows):
            self.point_at(submenu)
            self.press("ok")
            if self.search(label):
                return True
            self.press("back")
        return False

    def fill(self, label, value):
        """In an open form, go on to the field that starts with `label`, and step it to `value`."""
        for _ in range(40):
            menu = self.display.menu
            if menu.rows[menu.cursor].label.startswith(label):
                break
            assert menu.cursor + 1 < len(menu.rows), f"{label} is not among {menu.rows}"
            self.press("ok")
        for _ in range(60):
            menu = self.display.menu
            shown = menu.rows[menu.cursor].value
            if shown == str(value):
                return
            self.press(
                "prev" if isinstance(value, int) and shown.isdigit() and int(shown) > value else "next"
            )
        raise AssertionError(f"{label} never showed {value}")


def _loosely(text):
    return " ".join(text.casefold().split())


def _spelled(value):
    if isinstance(value, list | tuple):
        return ",".join(map(_spelled, value))
    return value if isinstance(value, str) else json.dumps(value)
