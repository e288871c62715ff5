import json

import pytest

from tests.support.rig import Rig
from tests.support.speech import StandIn
from votive.chronicle.export import render
from votive.chronicle.snapshot import Snapshot
from votive.storage import journal_format


class Night(Rig):
    """A table that listens."""

    def lines(self):
        """The story's lines, as the JSON chronicle has them."""
        chronicle = json.loads(b"".join(render(Snapshot(self.table.record()), "json")))
        return [line for chapter in chronicle["chapters"] for line in chapter["lines"] if line.get("number")]

    def sounds(self):
        """How many sounds are on the disk, in the games or as drafts."""
        data = self.options.data
        games = [journal_format.read(path) for path in data.glob("games/*.sqlite3")]
        kept = [each for game in games for each in game.recordings.values() if each.size]
        return len([*kept, *data.glob("drafts/*")])


@pytest.fixture
def writer(tmp_path, monkeypatch):
    return StandIn(tmp_path / "stand-in").install(monkeypatch)


@pytest.fixture
def night(tmp_path, request):
    """Ann is about to open the first round of truths. Ask for `writer` too, and words are written."""
    if "writer" in request.fixturenames:
        request.getfixturevalue("writer")
    with Night(tmp_path / "data") as night:
        night.do("set listen=yes", "new ten-candles players=Ann,Bo,Cy", "snuff")
        night.leap(10)
        yield night
