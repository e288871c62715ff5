"""Preparing an adventure, and its notes for a point in the night."""

import re

import pytest

from tests.support.backups import command
from tests.support.needs import ROOT
from tests.support.process import run
from votive.adventures import files, sheet, timed
from votive.features.due_notes import DUE

OURS = sorted((ROOT / "assets" / "adventures").glob("*/*.md"))
NIGHT = 'new ten-candles players=Ann,Bo adventure="The Salt Stair"'
ROW = "The GM's note that is due…"


def read(text):
    return files.outline_of(text, "").adventure()


def points(notes):
    return [(note.candles, note.text) for note in timed.notes(read(f"# Mill\n\nIt turns.\n\n{notes}"))]


@pytest.mark.parametrize(
    "file", [each for each in OURS if each.parent.name == "ten-candles"], ids=lambda f: f.name
)
def test_our_own_are_marked_in_every_language(file):
    assert [note.candles for note in timed.notes(read(file.read_text("utf-8")))] == [10, 6, 3, 1]


@pytest.mark.parametrize(
    ("notes", "found"),
    [
        (
            "## GM notes\n\nLate: Fire. Early: Rain. It is cold.\n\nMore.",
            [(10, "Rain. It is cold."), (3, "Fire.")],
        ),
        ("## GM notes\n\n- **Candle 7:** Rain.\n- At 2 candles - Fire.", [(7, "Rain."), (2, "Fire.")]),
        ("## Midway\n\nRain.\n\nHail.\n\n## The miller\n\nHe lies.", [(6, "Rain."), (6, "Hail.")]),
        ("## Late: the loft\n\nFire.", [(3, "Fire.")]),
        ("## GM notes\n\nEarly:\n\n- Rain.\n\nLate:\n\n- Fire.", [(10, "Rain."), (3, "Fire.")]),
        ("## SL-Notizen\n\nBei 4 Kerzen: Regen.\n\nСвеча 2: Дождь.", [(4, "Regen."), (2, "Дождь.")]),
        ("## GM notes\n\nHe was late: he overslept. Early risers saw it. Candle 11: no.", []),
    ],
)
def test_marks_are_read_as_a_gm_would_type_them(notes, found):
    assert points(notes) == found


def rows(rig):
    rig.hold("ok")
    labels = [row.label for row in rig.display.menu.rows]
    rig.press("back")
    return labels


def test_the_table_hears_only_that_a_note_is_due_and_reads_it_behind_the_warning(rig):
    rig.do(NIGHT)
    assert rig.do("wait 21")["notice"] == "", "the opening is still being read"
    rig.do("skip", "wait 60", "fix-candles candles=7")
    assert rig.do("wait 21")["notice"] == ""
    assert rig.do("snuff", "wait 21")["notice"] == "", "the truths are not interrupted"
    assert rig.do("close", "wait 21")["notice"] == str(DUE)
    rig.choose(ROW)
    assert "look away" in rig.display.menu.lines[0]
    assert "footprints" not in repr(rig.display)
    rig.press("ok")
    assert [(row.label, row.value[:10]) for row in rig.display.menu.rows] == [("Midway", "footprints")]
    rig.restart()
    assert rig.do("wait 21")["notice"] == ""
    assert ROW not in rows(rig)
    rig.do("fix-candles candles=3")
    assert ROW in rows(rig)


def test_without_candles_each_twenty_minutes_of_play_is_one(rig, tmp_path):
    (file := tmp_path / "mill.md").write_text("# Mill\n\nIt turns.\n\n## GM notes\n\nMidway: Rain.")
    rig.do(f"add-adventure file={file}", "new claus-manor players=Ann adventure=Mill", "skip")
    rig.do("wait 4700", "remember text=One.", "wait 86400", "remember text=Two.")
    assert ROW not in rows(rig)
    rig.do("wait 120", "remember text=Three.")
    assert ROW in rows(rig)


@pytest.mark.parametrize("file", OURS, ids=lambda file: file.name)
def test_the_sheet_has_every_word(file):
    text = file.read_text("utf-8")
    prose = " ".join(line for line in text.splitlines() if not line.startswith("##"))
    assert set(re.findall(r"\w+", prose)) - set(re.findall(r"\w+", sheet.html(read(text)))) == set()


def test_a_character_s_name_stands_out_from_the_lines_of_its_sheet():
    page = sheet.html(
        read((ROOT / "assets/adventures/candle-in-the-dark/the-wolf-they-hanged.md").read_text("utf-8"))
    )
    details = set(re.findall(r'class="detail"><b>(.*?)</b>', page))
    assert {"Abilities", "Recipes", "Gear"} <= details
    assert not {"Madame Sorrel", "Gregor Hale", "Captain Roake", "The gaol"} & details


def test_the_command_writes_the_sheet_in_another_language():
    page = command("adventure", "sheet", "The Lambing Shed", "--language", "de")
    assert ("Der Lämmerstall" in page, "<h2>Ziel</h2>" in page) == (True, True)


def test_typed_marks_stay_text_on_the_sheet():
    page = sheet.html(read("# A &amp; B\n\nIt turns.\n\n## GM notes\n\nLate: `<script>` runs."))
    assert ("<script" in page, "&lt;script&gt;" in page) == (False, True)


def test_the_command_writes_a_file_s_sheet_or_one_of_ours_and_names_a_missing_file(tmp_path):
    by_file = command("adventure", "sheet", ROOT / "assets/adventures/ten-candles/the-salt-stair.md")
    assert (by_file.startswith("<!doctype html>"), "the cage arrives" in by_file) == (True, True)
    assert command("adventure", "sheet", "The Salt Stair") == by_file
    missing = run("adventure", "sheet", tmp_path / "nope.md")
    assert (missing.returncode, missing.stdout, "nope.md" in missing.stderr) == (2, "", True)


def test_any_adventure_can_be_read_whole_at_the_buttons_before_it_starts(rig):
    rig.choose("Games", "Read an adventure", "The Salt Stair")
    assert "look away" in rig.display.menu.lines[0]
    rig.press("ok")
    text = " ".join(f"{row.label} {row.value}" for row in rig.display.menu.rows)
    assert all(words in text for words in ("Thirst", "Ilse Varga", "the cage arrives"))
    assert not rig.table.playing
