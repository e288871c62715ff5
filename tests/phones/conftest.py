import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.phones.browsers import FLAGS, Person
from tests.phones.rigs import AnyRig, Live
from tests.support import adventures, audio, needs
from tests.support.rig import as_on_a_table
from votive.features import sound
from votive.features.sound.music import Music


@pytest.fixture
def live(tmp_path):
    with Live(tmp_path / "data") as live:
        live.do("new ten-candles players=Ann,Bo,Cy")
        yield live


@pytest.fixture
def post(tmp_path, capsys):
    """A table with no screen, and its GM."""
    with Live(tmp_path, headless=False, no_screen=True) as live:
        live.gm_url = re.search(r"http\S+/gm/\w+", capsys.readouterr().out)[0]
        live.gm = live.phone(live.gm_url)
        yield live


@pytest.fixture
def sounds(tmp_path, monkeypatch):
    """A night whose adventure names a sound, and a file that is missing."""
    (tmp_path / "music").mkdir()
    audio.write_take(tmp_path / "music/splash.wav", audio.tone(30))
    monkeypatch.setattr(AnyRig, "features", as_on_a_table(sound))
    with Live(tmp_path) as live:
        text = "## Sounds\n\n- The miller drowns: splash\n- The ghost: wail.ogg"
        live.call(lambda rig: adventures.add(rig, adventures.START + text))
        live.do("new ten-candles players=Ann,Bo adventure=Mill", "skip", "wait 1")
        live.music = live.rig.device.parts.find(Music)
        yield live


@pytest.fixture(scope="module")
def browser():
    chromium = needs.chromium("it plays the phones")
    with sync_playwright() as playwright:
        expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def table(live):
    """The one that `sit` sits at. A module may put another in its place."""
    return live


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. No page may throw an error or break its own policy."""
    people = []

    def visit(link, **looks):
        people.append(Person(browser, link, **looks))
        return people[-1]

    yield visit
    for person in people:
        person.context.close()
    assert [fault for person in people for fault in person.faults] == []


@pytest.fixture
def sit(table, visit):
    """Scans the code and takes a seat."""

    def sit(seat=None):
        person = visit(table.join_url)
        return person.sit(table, seat) if seat else person

    return sit
