import json
from html.parser import HTMLParser

import pytest

from votive.chronicle.export import Snapshot, render
from votive.sound.messages import folder_for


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
        self._table, self._data = rig.table, rig.options.data

    def __call__(self, format):
        table = self._table
        return b"".join(
            render(Snapshot(table.record(), folder_for(self._data, table.game_number)), format)
        ).decode()

    @property
    def json(self):
        return json.loads(self("json"))

    @property
    def lines(self):
        return [line for chapter in self.json["chapters"] for line in chapter["lines"]]


@pytest.fixture
def export(rig):
    return Exports(rig)
