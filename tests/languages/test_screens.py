"""Every game, played with the buttons in the pseudo-language, on the smallest screen and the OLED."""

import random

import pytest
from msgspec.structs import replace

from tests.languages.screens import Proofreader
from tests.support import pseudo
from tests.support.rig import Rig
from votive import games
from votive.app.config import Config
from votive.console.menus import DEVICE
from votive.core.display import Menu
from votive.features.phones.switch import HEADLESS

PLAYERS = "Аня,Боря,Зоя,Дима"
SEATS = ("seat1", "seat2", "seat3", "seat4")


@pytest.fixture
def rig(tmp_path):
    """The proofreader draws the OLED's pages itself."""
    config = Config()
    with Rig(tmp_path, config=replace(config, oled=replace(config.oled, driver="none"))) as rig:
        yield rig


@pytest.fixture
def reader(rig, monkeypatch):
    """It looks at the screen after every command."""
    pseudo.install(monkeypatch)
    rig.do(f"set language={pseudo.CODE}")
    reader, reply, seen = Proofreader(monkeypatch), rig.headless.reply, [None]

    # An adventure is in its author's language, and no player meets a headless table.
    reader.read.update([HEADLESS, *rig.device.table.adventures.entries()])

    def looking(line):
        answer = reply(line)
        if (display := rig.display) != seen[0]:
            reader.look(display)
            seen[0] = display
        return answer

    monkeypatch.setattr(rig.headless, "reply", looking)
    return reader


def gesture(rig, button, held=False):
    rig.headless.reply(f"{'hold' if held else 'press'} {button}")


def play(rig, chance, turns):
    """Follow the hints, and now and then a seat's button. Whatever form opens is sent as it stands."""
    for _ in range(turns):
        display = rig.display
        if display.menu:
            gesture(rig, "next")
            gesture(rig, "ok" if display.menu.inline or not display.menu.editing else "roll")
            if rig.display.menu:
                gesture(rig, "ok")
            if rig.display.menu:
                gesture(rig, "back", held=True)
        elif display.view.stage == "dark":
            return
        elif chance.random() < 0.25:
            gesture(rig, chance.choice(SEATS), held=chance.random() < 0.4)
        else:
            offered = display.hidden[0] if display.hidden else display.hints
            hints = [hint for hint in offered if not hint.hold or hint.buttons == ("burn",)]
            hint = chance.choice(hints or offered)
            gesture(rig, hint.buttons[0], hint.hold)


def tour(rig, path=(), *, but=()):
    """Open every row of the menu, and of its submenus. Any move that this makes is undone."""
    menu = descend(rig, path)
    if menu is None or menu.cursor is None or menu.wheel:
        return
    is_list = len(path) < 4 and not menu.editing and not any(row.value for row in menu.rows)
    if is_list:
        for place, row in enumerate(menu.rows):
            if row.label.rstrip("…") not in but:
                tour(rig, (*path, place))
    else:
        for place in range(2, len(menu.rows), 2):
            rig.device.console.menus.top.point(place)
            rig.do("wait 1")


def descend(rig, path):
    rig.device.console.menus.close()
    if rig.table.paused:
        rig.do("resume")
    rig.device.console.open_menu()  # A hold would take far longer to simulate.
    rig.do("wait 2")
    revision = rig.table.revision
    for place in path:
        if rig.display.menu is None or place >= len(rig.display.menu.rows):  # An undo has changed the rows.
            return None
        rig.device.console.menus.top.point(place)
        gesture(rig, "ok")
    if rig.table.practising:
        rig.do("practice")
    elif rig.table.revision != revision and not rig.table.paused:
        rig.headless.reply("undo")
    return rig.display.menu


def same_in_every_game(rig):
    offers = (offer for offer in rig.table.offers() if offer.section in ("games", "settings"))
    return {str(DEVICE), *(offer.group or offer.label for offer in offers)}


def check(reader, least):
    assert not reader.faults, "\n".join(sorted(reader.faults))
    assert len(reader.read) > least


def test_the_title_page_and_a_first_roll(rig, reader):
    rig.press("burn", "back", "ok", "ok", "ok", "next", "ok", "next", *["ok"] * 6)
    play(rig, random.Random(1), 4)
    check(reader, 30)


@pytest.mark.long
@pytest.mark.parametrize("game", games.catalog())
def test_every_game_and_its_menus(rig, reader, game):
    chance = random.Random(1)
    rig.do(f"new {game} players={PLAYERS}")
    play(rig, chance, 15)
    tour(rig, but=() if game == "ten-candles" else same_in_every_game(rig))
    rig.device.console.menus.close()
    rig.headless.reply("resume")
    rig.do("set real_dice=yes dice_entry=quick")
    play(rig, chance, 8)
    rig.do("set real_dice=no")
    play(rig, chance, 250 if game == "ten-candles" else 15)
    if game == "ten-candles":
        assert rig.facts["phase"] == "ended"
        rig.do("wait 120")
        rig.press("ok")
        rig.choose(pseudo.pseudo("Come back to the light"))
        rig.press("ok", "ok", "ok")
    check(reader, 100)


@pytest.mark.parametrize(
    ("menu", "fault"),
    [
        (Menu("Plain English"), "unmarked"),
        (Menu("Ж" * 900), "cut short"),
        (Menu("Ж", ("я" * 120,)), "broken word"),
        (Menu("Ж", ("я " * 9000,)), "missing"),
    ],
)
def test_the_proofreader_sees_a_fault(rig, monkeypatch, menu, fault):
    reader = Proofreader(monkeypatch)
    reader.look(replace(rig.display, menu=menu, hints=()))
    assert any(f"{fault}: " in each for each in reader.faults)
