"""Getting a seat, and what a page shows to whoever has it."""

import re

import pytest
from playwright.sync_api import expect

from tests.phones.browsers import Person
from tests.phones.rigs import Live

pytestmark = pytest.mark.long


def test_a_double_tap_gives_one_seat_and_not_the_next_asked_for(browser, tmp_path, capsys):
    with Live(tmp_path / "post", headless=False, no_screen=True) as live:
        live.do("new ten-candles players=Ann")
        link, gm_link = re.findall(r"http\S+", capsys.readouterr().out)
        gm = Person(browser, gm_link)
        for seat in ("Ann", "GM"):
            live.phone(link).post("/ask", seat=seat)
        gm.sees("asks for the GM's seat")
        gm.double_tap(gm.page.get_by_role("button", name="Give it").first)
        gm.sees("asks for the GM's seat")
        assert [phone.state["you"]["name"] for phone in live.phones] == ["Ann", ""]
        gm.context.close()


def test_a_player_who_is_away_or_paused_is_told_what_to_do(table, sit):
    ann, late = sit("Ann"), sit()
    table.do("away who=Ann")
    ann.sees("You have stepped away")
    ann.tap("return")
    expect(ann.button("roll")).to_be_visible()
    table.do("pause")
    ann.tab("More")
    ann.sees("You can step away here once it resumes.")
    late.page.get_by_role("button", name="Bo").tap()
    late.sees("The table will show this code once it resumes.")


def test_a_secret_lies_face_down_everywhere_and_turns_back_with_the_tab(table, sit):
    table.do("card who=Ann kind=brink text=Arson")
    ann = sit("Ann")
    ann.tab("Look up")
    ann.unfold("Cards")
    expect(ann.page.get_by_text("Arson")).to_have_count(0)
    ann.page.locator(".hidden-row").tap()
    ann.sees("Arson")
    ann.tab("Yours")
    ann.page.locator(".card.secret").tap()
    expect(ann.page.get_by_text("Arson")).to_have_count(1)
    ann.tab("Table")
    expect(ann.page.get_by_text("Arson")).to_have_count(0)
