"""What was typed and not sent is kept for its seat, and bare choices are not."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

COMPANY = "new candle-in-the-dark players=Ann,Bo,Cy"


@pytest.mark.parametrize(("away", "back"), [("undo", "redo"), (COMPANY, "open game=1")])
def test_a_draft_outlasts_a_seat_that_goes_and_comes_back(table, sit, away, back):
    table.do("join name=Di")
    di = sit("Di")
    di.tab("Yours")
    di.tap("cards")
    di.box("Brink").fill("Arson")
    table.do(away)
    di.sees("Who are you?")
    table.do(back)
    di.tab("Yours")
    di.tap("cards")
    expect(di.box("Brink")).to_have_value("Arson")


def test_a_draft_outlasts_a_closed_tab_and_goes_with_the_seat(table, sit):
    ann = sit("Ann")
    ann.tab("Yours")
    ann.tap("cards")
    ann.box("Brink").fill("Arson")
    ann.new_tab()
    ann.tab("Yours")
    ann.tap("cards")
    expect(ann.box("Brink")).to_have_value("Arson")
    ann.form.get_by_label("Close").tap()
    ann.tab("More")
    leave = ann.page.get_by_label("Leave the seat")
    ann.double_tap(leave)
    expect(leave).to_have_text("Tap again")
    assert "Arson" in ann.page.evaluate("JSON.stringify(localStorage)")
    leave.tap()
    ann.sees("Not on the list?")
    assert ann.page.evaluate("JSON.stringify(localStorage)") == "{}"


@pytest.mark.parametrize("cancelled", [True, False])
def test_an_attack_that_was_given_up_opens_afresh_and_never_on_a_friend(table, visit, cancelled):
    table.do(COMPANY, "foe name=Wolf", "foe name=Rat")
    ann = visit(table.join_url, own_clock=True).sit(table, "Ann")
    ann.tap("attack")
    ann.choose("Target", "Rat")
    ann.step("Bonus dice", 2)
    if cancelled:
        ann.form.get_by_label("Close").tap()
    else:
        ann.let_pass(2 * 3600)
        ann.page.reload()
    table.do("dismiss who=all")
    ann.tap("attack")
    ann.sees("Nobody is left on the other side.")
    expect(ann.form.locator("[aria-pressed=true]")).to_have_text("None")
    ann.choose("Target", "Bo")
    expect(ann.form.get_by_role("textbox", name="Bonus dice")).to_have_value("0")


def test_numbers_belong_to_whoever_they_were_set_for_and_an_override_steps_from_its_own(table, sit):
    table.do(COMPANY)
    gm = sit("GM")
    gm.unfold("Corrections")
    gm.tap("fix-counters")
    life = gm.form.get_by_role("textbox", name="Life")
    gm.step("Life", -2)
    gm.choose("Who", "Bo")
    expect(life).to_have_value("3")
    gm.choose("Who", "Ann")
    expect(life).to_have_value("1")
    gm.form.get_by_label("Close").tap()
    gm.tap("attack")
    gm.choose("Target", "Bo")
    override = gm.form.get_by_role("textbox", name="Difficulty, if not")
    usual = int(override.get_attribute("placeholder"))
    gm.form.get_by_role("button", name=re.compile("Difficulty, if not.*more")).tap()
    expect(override).to_have_value(str(usual + 1))


def test_each_twist_is_reworded_from_its_own_words(table, sit):
    table.do(
        "new claus-manor players=Ann,Bo", "offer-twist for=Ann text=Soot", "offer-twist for=Bo text=Snow"
    )
    ann = sit("Ann")
    ann.unfold("Twists")
    ann.tap("reword-twist")
    ann.box("New words").fill("Sleet")
    ann.choose("Twist", "Soot")
    expect(ann.box("New words")).to_have_value("Soot")
