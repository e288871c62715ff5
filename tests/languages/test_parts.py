"""What the parts say follows the language, and so does a bundled adventure that has a translation."""

import sys
from types import SimpleNamespace

import pytest

from tests.support import pseudo
from votive.adventures import packaged
from votive.app.features import FEATURES
from votive.core.refusal import Refusal
from votive.features.controllers.known import Known
from votive.features.controllers.learning import Learning
from votive.features.pico.calibration import measured
from votive.features.pins.wiring_test import WiringTest
from votive.features.stick.ports import SimulatedPort
from votive.features.story.last_messages import LastMessages
from votive.features.wifi import countries
from votive.table import adventure_copy

PRINTED = {"ROLL", "BURN", "OK", "BACK", "PREV", "NEXT", "PAUSE", "TALK", "GPIO"}
SHED = "# The Shed\n\nIt is dark.\n\n## Places\n\nThe yard.\n"
SHED_IN_RUSSIAN = "# Сарай\n\nТемно.\n\n## Places\n\nДвор.\n"


@pytest.fixture
def rig(rig, monkeypatch):
    pseudo.install(monkeypatch)
    rig.do(f"set language={pseudo.CODE}", "new ten-candles players=Аня,Боря")
    return rig


@pytest.fixture
def shed(tmp_path, monkeypatch):
    folder = tmp_path / "assets/adventures/ten-candles"
    folder.mkdir(parents=True)
    (folder / "the-shed.md").write_text(SHED, "utf-8")
    (folder / f"the-shed.{pseudo.CODE}.md").write_text(SHED_IN_RUSSIAN, "utf-8")
    monkeypatch.setattr(packaged, "resources", SimpleNamespace(files=lambda _: tmp_path / "assets"))
    packaged.in_language.cache_clear()
    yield
    packaged.in_language.cache_clear()


def assert_marked(*texts):
    assert any(texts)
    assert set(pseudo.unmarked(" ".join(texts))) <= PRINTED


def assert_page_marked(dialog):
    menu = dialog.menu()
    cells = (text for row in menu.rows for text in (row.label, row.value))
    assert_marked(menu.title, menu.banner, *menu.lines, *cells)


def test_the_parts_rows_in_the_menu(rig):
    features = (part for part in rig.device.parts if type(part).__module__.startswith("votive.features"))
    assert_marked(*(entry.label for part in features for entry in part.menu_entries()))


def test_the_wiring_test_and_learning_the_buttons(rig):
    wiring, setup = rig.device.parts.find(WiringTest), rig.device.context
    wiring.tap("seat1")
    assert_page_marked(wiring)
    lesson = Learning(setup, Known(setup.data))
    for _ in range(10):
        assert_page_marked(lesson)
        lesson.tap("next")
    assert_marked(*(f"{hint.gesture} {hint.does}" for hint in (*wiring.hints, *lesson.hints)))


def test_a_players_last_message(rig):
    rig.device.parts.find(LastMessages)._open_page(rig.table.view().seats[0].name)
    assert_page_marked(rig.device.console.menus.top)


@pytest.mark.parametrize("blind", [1, 2, 10])
def test_blind_sensors(rig, blind):
    with pytest.raises(Refusal) as refused:
        measured([(0,) * blind + (900,) * (10 - blind)], [(0,) * 10])
    assert_marked(str(refused.value))


@pytest.mark.parametrize("text", ["", "<html>", "я\0", "я\n" * 6000])
def test_an_adventure_that_cannot_be_read(rig, text):
    with pytest.raises(Refusal) as refused:
        rig.table.adventures.add("я.md", text.encode())
    assert_marked(str(refused.value))


def test_a_part_that_fails(rig, monkeypatch, caplog):
    said = [rig.do("unplug oled", "wait 2")["notice"]]
    assert said != [""]
    monkeypatch.setitem(sys.modules, "votive.features.stick.part", None)
    rig.restart()
    assert_marked(*said)
    assert_marked(rig.display.notice, *(str(feature.name) for feature in FEATURES))
    assert "The USB stick could not start" in caplog.text


def test_a_usb_stick(rig, tmp_path):
    (tmp_path / "stick/Votive/adventures").mkdir(parents=True)
    (tmp_path / "stick/Votive/adventures/сарай.md").write_text(SHED_IN_RUSSIAN, "utf-8")
    (tmp_path / "stick/Votive/adventures/пусто").touch()
    rig.part(SimulatedPort).plug(tmp_path / "stick")
    assert_marked(rig.do("wait 1")["notice"])
    assert "пусто" in rig.reply["notice"]


def test_countries_have_their_local_names(rig, tmp_path, monkeypatch):
    monkeypatch.setattr(countries, "TABLE", tmp_path / "iso3166.tab")
    countries.TABLE.write_text("AT\tAustria\nDE\tGermany\nGB\tBritain (UK)\n")
    assert list(countries.codes_by_name().items()) == [
        ("Австрия", "AT"),
        ("Великобритания", "GB"),
        ("Германия", "DE"),
    ]


def test_a_translated_adventure_goes_by_its_english_title(shed, rig):
    (field,) = (
        field for field in rig.table.offer("new", {"game": "ten-candles"}).fields if field.key == "adventure"
    )
    assert [(choice.value, choice.label) for choice in field.choices] == [("The Shed", "Сарай")]
    rig.do('new ten-candles players=Аня,Боря adventure="The Shed"')
    stored = adventure_copy.of(rig.table.notes)
    assert (stored.opening, stored.sections[0].title) == (("Темно.",), "Places")
    assert [page.title for page in adventure_copy.public_pages(rig.table.notes)] == [
        "Сарай",
        pseudo.pseudo("Places"),
    ]


def test_in_english_a_translation_is_not_offered(shed, rig):
    rig.do("set language=en")
    (entry,) = rig.table.adventures.entries().values()
    assert (entry.title, entry.translated_title, entry.load().opening) == ("The Shed", "", ("It is dark.",))
