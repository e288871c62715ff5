"""The real catalogs, as they are installed."""

import json
import re
import subprocess
import sys
from gettext import NullTranslations

import pytest

from tests.support.process import run
from votive.core.language import ENGLISH, tr
from votive.core.settings import LANGUAGES
from votive.games.ten_candles.state import GM
from votive.games.ten_candles.words import card_of
from votive.screen.drawing import lettering
from votive.storage import catalogs

NIGHT = ("dice 6 6 2 2 3 3 4 4 5 1", "roll who=Ann", "accept", "snuff", "truth text=Salt", "close")
WATCHED = """
import sys
from votive.cli.main import main
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith(".mo") and print(args[0]))
main()
"""


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_a_game_played_in_english_is_retold_with_the_same_facts(rig, code):
    english = rig.do("new ten-candles players=Ann,Bo adventure='The Lambing Shed'", "skip", *NIGHT)
    before = [part.text for _, told, _ in rig.table.record().retell() for part in told if part.text]
    assert rig.do(f"set language={code}")["facts"] == english["facts"]
    after = [part.text for _, told, _ in rig.table.record().retell() for part in told if part.text]
    assert len(after) == len(before)
    assert [text for text in after if text in before and "Salt" not in text] == []
    rig.do("new ten-candles players=Ann adventure='The Lambing Shed'")
    assert rig.table.view().headline != "The Lambing Shed"
    assert rig.table.gm_pages(), "Its GM notes are still known for what they are."


def test_a_game_with_no_translation_speaks_english(rig, monkeypatch):
    monkeypatch.setattr(catalogs, "load", lambda code: NullTranslations())
    english = rig.do("new claus-manor players=Ann,Bo") and rig.table.view().headline
    rig.do("set language=de")
    assert rig.table.view().headline == english.replace("Ann and Bo", "Ann und Bo")


def test_the_chronicle_is_exported_in_the_tables_language_unless_another_is_asked_for(rig):
    rig.do("new ten-candles players=Ann,Bo", "set language=de")
    titles = [
        json.loads(run("export", "--data-dir", rig.options.data, "--format", "json", *flag).stdout)[
            "chapters"
        ]
        for flag in ((), ("--language", "en"))
    ]
    assert [chapters[0]["title"] for chapters in titles] == ["Szene 1", "Scene 1"]


def test_only_the_chosen_catalog_is_loaded_whatever_the_systems_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr")
    command = [sys.executable, "-c", WATCHED, "play", "--headless", "--data-dir", tmp_path]
    lines = "new ten-candles players=Ann\nset language=pl\n"
    said = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    assert "Scene 1" in said
    assert [line[-5:] for line in said.splitlines() if "votive_assets" in line] == ["pl.mo"]


def test_french_has_its_space_before_each_colon_of_the_chronicle(rig):
    rig.do("set language=fr", "new ten-candles players=Ann,Bo", "card who=Ann kind=virtue text=Calme")
    rig.do("scene-title text=Nuit", *NIGHT)
    markdown = run("export", "--data-dir", rig.options.data, "--format", "markdown").stdout
    assert "Vertu\xa0: Calme" in markdown
    assert "\xa0: Nuit" in markdown
    assert re.findall(r".*\S: .*", markdown) == []


def test_no_line_of_the_screen_starts_with_a_french_mark():
    for width in range(90, 200, 5):
        lines = lettering.fit("Il dit : « Où donc ? » et puis : rien !", width, 400, 20).lines
        assert [line for line in lines if line[0] in ":?!»" or line[-1] == "«"] == []


@pytest.mark.parametrize(("code", "ending"), [("de", ".“"), ("es", "»."), ("pl", "”."), ("ru", "».")])
def test_a_quoted_sentence_has_its_full_stop_where_the_language_puts_it(rig, code, ending):
    rig.do(f"set language={code}", "new ten-candles players=Ann,Bo", "snuff")
    assert rig.table.view().prompt.endswith(ending)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_gm_has_a_capital_only_at_the_start_of_a_sentence(rig, code):
    rig.do(f"set language={code}", "new ten-candles players=Ann", "snuff")
    said = [rig.table.view().prompt]
    for line in ("truth text=Salt", "pass", "pass", "truth text=Tar"):
        rig.do(line)
        said += [rig.table.view().headline, rig.table.view().prompt]
    first, inside = tr("The GM"), tr("the GM")
    about_the_gm = [text for text in said if inside.lower() in text.lower()]
    assert len(about_the_gm) >= 3
    assert [text for text in about_the_gm if not text.startswith(first) and inside not in text] == []


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_the_gm_s_card_needs_no_article(code):
    catalogs.switch_to(code)
    assert re.search(rf"\({tr('GM')}\)|^{tr('GM')}:", card_of(GM, "brink"))


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_of_a_foe_s_numbers_read_as_a_decimal(rig, code):
    rig.do(f"set language={code}", "new 10acity-lite players=Ann", "foe name=Ogre dice=3 hp=8 armor=1")
    (row,) = next(page for page in rig.table.pages() if page.id == "Foes and tasks").rows
    for text in (rig.display.view.headline, row[1]):
        assert re.findall(r"\d(?:, \d)?", text) == ["3", "1", "8"]


def test_a_tier_has_its_label_and_so_need_not_agree_with_the_gear(rig):
    rig.do('new candle-in-the-dark players=Ann adventure="The Wolf They Hanged"')
    rig.do('play-as who=Ann character="Madame Sorrel"', "set language=es")
    sheet = next(page for page in rig.table.pages() if page.owner == "Ann")
    assert "Pistola (Rango: Heroico)" in repr(sheet.rows)
