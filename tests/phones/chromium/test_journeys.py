"""Whole games on phone-sized pages, against the real process, mixed with the table's buttons."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.phones.browsers import Person
from tests.phones.rigs import Live, Process
from tests.support.needs import ROOT, program

pytestmark = pytest.mark.long

MARKUP = '<img src=x onerror="document.title=1"> & <b>bold</b>'


@pytest.fixture
def table(tmp_path):
    with Process(tmp_path / "data") as table:
        yield table


def failure(table):
    table.do("dice clear", "dice" + " 2" * 12)


def test_a_gm_and_three_players_go_from_the_passing_ritual_to_the_last_candle(table, sit, tmp_path):
    gm = sit("GM")
    gm.sees("No game has begun.")
    gm.tap("new")
    for name in ("Ann", "Bo", "Cy"):
        gm.form.get_by_label("Players: add").fill(name)
        gm.form.get_by_role("button", name="Add").tap()
    gm.choose("Rules", "Published")
    gm.send()
    assert list(table.do("show")["facts"]["players"]) == ["Ann", "Bo", "Cy"]
    players = {name: sit(name) for name in ("Ann", "Bo", "Cy")}
    ann, bo, cy = players.values()

    table.do("skip", "press ok", "press ok")  # The safety step comes first.
    ann.sees("Write a Virtue and a Vice.")
    for name, person in players.items():
        person.tap("cards")
        for kind in ("Virtue", "Vice"):
            person.box(kind).fill(f"{kind} by {name}")
        person.send()
    gm.tap("next")
    cy.sees("Pass them on.")
    table.do(*["press ok"] * 3)
    for name, person in players.items():
        person.write("Moment", f"{name} sees the sea")
    table.do("press ok", "press ok")
    for name, person in (players | {"GM": gm}).items():
        person.write("Brink", f"Brink by {name}")
    table.do("press ok")
    ann.tap("stack")
    ann.form.get_by_label("Vice up").tap()
    ann.fits()
    ann.send()
    table.do("press ok", "press ok")
    voice = tmp_path / "voice.m4a"
    ffmpeg = program("ffmpeg", "it converts last messages")
    subprocess.run([ffmpeg, "-loglevel", "error", "-f", "lavfi", "-i", "sine=d=1", voice], check=True)
    bo.sees("Send a recording")
    bo.page.locator(".message input").set_input_files(voice)
    bo.sees("Your message is kept.")
    table.do("press ok")

    ann.tab("Yours")
    cards = ["Vice by Cy", "Virtue by Bo", "I will find hope when Ann sees the sea", *["Tap to look"] * 2]
    expect(ann.page.locator(".card p")).to_have_text(cards)
    ann.page.locator(".card.secret").first.tap()
    ann.sees("Brink by GM")
    ann.tab("Table")

    table.do("dice 1 2 2 2 2 2 2 2 2 2  6", "press seat1")
    ann.tap("burn")
    gm.sees("Ann succeeds")
    ann.fits()
    table.do("hold back")
    gm.catch_up()
    expect(gm.button("redo")).to_contain_text("Vice")
    gm.tap("redo")
    gm.sees("Ann succeeds")
    gm.sees("Moment unplayed")
    table.do("press ok")

    failure(table)
    cy.tap("roll")
    cy.send()
    table.do("press ok")
    cy.tap("truth")
    cy.form.locator("textarea").fill(MARKUP)
    cy.send()
    ann.sees(MARKUP)
    expect(ann.page.locator("img")).to_have_count(0)
    table.do("press ok")

    ann.tap("truth")
    ann.form.locator("textarea").fill("The bridge")
    table.terminate()
    ann.sees("Looking for the table")
    table.start()
    expect(ann.page.locator("#line")).to_be_hidden()
    ann.page.keyboard.type(" is out.")
    ann.send()
    bo.sees("The bridge is out.")

    for candles in range(9, 1, -1):
        gm.tap("close")
        gm.send()
        expect(bo.page.locator("#candles .lit")).to_have_count(candles)
        failure(table)
        table.do("press seat2")
        bo.tap("accept")
        bo.send()
        bo.sees("Truths before scene")
    table.do("press ok")
    for person in players.values():
        person.sees("The last stand")
        failure(table)
        person.tap("roll")
        person.send()
        table.do("press ok")
    assert table.facts["phase"] == "ended"
    expect(cy.page.locator("#candles .lit")).to_have_count(0)

    for person in (cy, gm):
        person.page.locator("#ready").tap()

    def keepsake():
        with cy.page.expect_download() as download:
            cy.page.locator("#keepsake").get_by_text("Keepsake").tap()
        return Path(download.value.path()).read_text(encoding="utf-8")

    night = keepsake()
    assert "The bridge is out." in night
    assert "<audio" in night
    assert "Brink by" not in night
    gm.tap("reveal")
    gm.send()
    assert "Brink by Ann" in keepsake()
    with cy.page.expect_download() as download:
        cy.page.locator("#keepsake").get_by_text("radio play").tap()
    assert download.value.suggested_filename == "radio-play-1.mp3"
    assert Path(download.value.path()).read_bytes().startswith(b"ID3")


def test_a_phone_that_slept_has_its_old_action_refused_and_then_catches_up(table, sit):
    table.do("new ten-candles players=Ann,Bo", "dice" + " 6" * 20, "roll who=Ann")
    ann = sit("Ann")

    ann.hide()
    table.do("press ok", "press seat1")
    ann.button("accept").tap()
    ann.sees("The table has moved on")
    assert table.facts["roll"]["who"] == "Ann"
    ann.hide(False)
    ann.tap("accept")
    expect(ann.button("accept")).to_be_hidden()
    assert table.facts["roll"] is None


def test_half_typed_words_outlast_updates_a_pause_and_a_reload(table, sit):
    table.do("new ten-candles players=Ann,Bo")
    ann, bo = sit("Ann"), sit("Bo")
    ann.tab("Yours")
    ann.tap("cards")
    ann.box("Brink").tap()
    ann.page.keyboard.type("I have ")
    table.do("press seat2")
    bo.page.get_by_role("button", name="Pause").tap()
    expect(ann.form).to_contain_text("The game is paused.")
    table.do("hold ok")
    expect(ann.form).not_to_contain_text("paused")
    ann.page.keyboard.type("seen you")
    ann.page.reload()
    ann.tab("Yours")
    ann.tap("cards")
    expect(ann.box("Brink")).to_have_value("I have seen you")
    ann.send()
    assert ann.page.locator(".card.secret h3").text_content() == "Brink"


def test_real_dice_start_blank_and_the_table_page_only_watches(table, sit):
    table.do("new ten-candles players=Ann,Bo", "set real_dice=yes dice_entry=counts")
    ann, tv = sit("Ann"), sit()
    tv.fits()
    tv.page.get_by_text("Just watch").tap()
    ann.tap("roll")
    sixes, ones = (ann.form.locator(".field.thrown").nth(place) for place in range(2))
    sixes.get_by_role("button", name="2").tap()
    expect(ones.get_by_role("button")).to_have_count(9)
    expect(ann.form.locator("[type=submit]")).to_be_disabled()
    ones.get_by_role("button", name="3").tap()
    ann.send()
    tv.sees("two sixes")
    expect(tv.page.locator(".die.lost")).to_have_count(3)
    expect(tv.page.locator("button:visible")).to_have_count(0)


def test_a_scene_of_10acity_lite(table, sit):
    table.do("new 10acity-lite players=Ann,Bo")
    gm, ann = sit("GM"), sit("Ann")
    ann.unfold("Sheets")
    ann.tap("tag")
    ann.form.get_by_role("textbox").first.fill("Pilot")
    ann.send()
    gm.tap("foe")
    gm.form.get_by_role("textbox").first.fill("Drone")
    gm.send()
    ann.sees("Drone")
    table.do("dice 9 3")
    ann.tap("act")
    ann.form.get_by_role("button", name="Pilot").tap()
    expect(ann.form.locator(".remarks")).to_contain_text("2 dice")
    ann.send()
    expect(gm.page.locator(".die.d10")).to_have_text(["9", "3"])
    table.do("press ok")
    gm.tap("end-scene")
    gm.send()
    gm.fits()
    assert table.facts["scene"] == 2


def test_a_character_is_built_and_plays_a_scene_of_candle_in_the_dark(table, sit):
    table.do("new candle-in-the-dark players=Ann,Bo")
    ann, bo = sit("Ann"), sit("Bo")
    ann.tab("Yours")
    ann.tap("build")
    ann.form.get_by_role("button", name="Ysolde").tap()
    ann.fits()
    ann.send(then="2.")
    ann.send(then="3.")
    ann.send(then="4.")
    ann.step("Melee", 3)
    expect(ann.form.locator(".remarks")).to_contain_text("11 of 14 points left")
    ann.send(then="5.")
    ann.form.get_by_label("8. Finish").tap()
    expect(ann.form.locator("[type=submit]")).to_have_text("Finish, and play it")
    ann.send()
    with ann.page.expect_download() as download:
        ann.page.locator("#sheet").get_by_role("button", name="ysolde.toml").tap()
    assert "melee = 3" in Path(download.value.path()).read_text(encoding="utf-8")

    bo.tab("Yours")
    bo.tap("sheet")
    sheet = (ROOT / "tests" / "scenarios" / "sheets" / "scholar.toml").read_text(encoding="utf-8")
    saved_by_notepad = {"name": "sheet.txt", "mimeType": "text/plain", "buffer": sheet.encode("utf-16")}
    bo.form.locator("input").set_input_files(saved_by_notepad)
    bo.send()
    bo.sees("Oriel the scholar")

    ann.tab("Table")
    ann.tap("check")
    ann.form.get_by_role("combobox", name="Skill").select_option("melee")
    table.do("dice" + " 10" * 8)
    ann.send()
    ann.sees("succeeds at Melee")
    assert table.do("press ok")["facts"]["roll"] is None


def test_a_scene_of_claus_manor_with_a_twist(table, sit):
    table.do("new claus-manor players=Ann,Bo", "dice 1 1", "spirit who=Ann", "spirit who=Bo")
    ann, bo = sit("Ann"), sit("Bo")
    bo.unfold("Twists")
    bo.tap("offer-twist")
    bo.choose("For", "Ann")
    bo.form.locator("textarea").fill("The reindeer are watching")
    bo.send()
    ann.sees("The reindeer are watching")
    ann.unfold("Twists")
    ann.tap("accept-twist")
    bo.sees("Twist accepted")
    table.do("dice 6 6")
    ann.tap("risk")
    ann.send()
    expect(bo.page.locator(".die.hit").first).to_be_visible()
    assert table.facts["roll"]["outcome"] == "success"


def test_by_post_the_gm_s_page_gives_a_seat_and_frees_it(browser, tmp_path, capsys):
    with Live(tmp_path, headless=False, no_screen=True) as live:
        live.do("new ten-candles players=Ann turn_hours=24", "snuff")
        ann, gm = (Person(browser, link) for link in re.findall(r"http\S+", capsys.readouterr().out))
        ann.page.get_by_role("button", name="Ann").tap()
        gm.sees(f"Code {ann.page.locator('.code').text_content()} asks for Ann's seat.")
        gm.page.get_by_role("button", name="Give it").tap()
        ann.sees("This turn passes in 24 hr.")
        gm.tab("More")
        for _ in range(2):
            gm.page.get_by_label("Free Ann's seat").tap()
        ann.sees("The GM has freed your seat.")
        assert ann.faults + gm.faults == []
