import json
from html.parser import HTMLParser

import pytest

from tests.support.audio import add_line, tone
from votive.chronicle.export import render
from votive.chronicle.snapshot import Snapshot


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


class Exports:
    """The open game's chronicle, as it stands whenever it is asked for."""

    parse = Parsed

    def __init__(self, rig):
        self._table = rig.table

    def __call__(self, format):
        table = self._table
        return b"".join(render(Snapshot(table.record()), format)).decode()

    @property
    def json(self):
        return json.loads(self("json"))

    @property
    def lines(self):
        return [line for chapter in self.json["chapters"] for line in chapter["lines"]]


@pytest.fixture
def speak(rig):
    """Adds a line with a take, as letting go of a button does, and returns its name."""

    def speak(seconds=1, pitch=440, verb="remember"):
        return add_line(rig, tone(0.2, pitch=pitch) * (5 * seconds), verb)

    return speak


@pytest.fixture
def export(rig):
    return Exports(rig)
