"""What a page sends is what its user saw."""

import pytest
from playwright.sync_api import expect

from tests.phones.browsers import Person

pytestmark = pytest.mark.long

COMPANY = "new candle-in-the-dark players=Ann,Bo,Cy"
RITUAL = "new ten-candles players=Ann,Bo,Cy rules=published guided=yes"
SIXES = "dice" + " 6" * 30


def state(table):
    return table.call(lambda rig: rig.table.record().state)


def choose_again(person, why):
    expect(person.form.locator(".stopped")).to_contain_text(why)
    expect(person.submit).to_be_hidden()
    person.form.get_by_role("button", name="Choose again").tap()


def test_an_attack_on_a_foe_who_goes_down_stops_and_needs_a_new_target(table, sit):
    table.do(COMPANY, "foe name=Wolf", "foe name=Rat")
    ann = sit("Ann")
    ann.tap("attack")
    expect(ann.form.get_by_role("button", name="Wolf")).to_have_attribute("aria-pressed", "true")
    table.do("fix-counters who=Wolf life=0")
    choose_again(ann, "Wolf")
    ann.sees("First choose “Target”.")
    expect(ann.submit).to_be_disabled()
    ann.choose("Target", "Rat")
    ann.send()
    assert state(table).roll.target == "Rat"


def unsent(person, within):
    """The words that a form, or the Yours tab, still holds."""
    person.page.locator(within).get_by_text("Words that you have not sent").tap()
    return person.page.locator(f"{within} .unsent [dir]")


def test_a_truth_whose_turn_moves_on_stops_and_its_words_stay_within_reach(table, sit):
    table.do("snuff")
    gm = sit("GM")
    gm.tap("truth")
    gm.box("The truth").fill("The bridge is out.")
    table.do("pass")
    choose_again(gm, "now affect someone or something else")
    gm.sees("It is Bo's turn.")
    expect(gm.box("The truth")).to_have_value("The bridge is out.")
    table.do(*["truth"] * 8)
    choose_again(gm, "Only the closing line is left.")
    expect(gm.submit).to_have_text("Say the closing line")
    expect(gm.box("Together")).to_have_value("And we are alive.")
    expect(unsent(gm, "dialog")).to_have_text("The bridge is out.")
    gm.send()
    gm.tab("Yours")
    expect(unsent(gm, "#unsent")).to_have_text("The bridge is out.")
    gm.page.get_by_role("button", name="Discard").tap()
    expect(gm.page.locator("#unsent")).to_be_empty()


def cards(table):
    return table.call(lambda rig: {key: text for key, text in rig.table.notes.items() if "card/" in key})


@pytest.mark.parametrize("closed", [False, True])
def test_a_brink_whose_neighbour_changes_stops_and_keeps_its_words(table, sit, closed):
    table.do(RITUAL, *["next"] * 8)
    bo = sit("Bo")
    bo.tap("cards")
    bo.box("Brink, for Cy").fill("Arson")
    if closed:
        bo.new_tab()
    table.do("reseat who=Cy after=GM")
    if closed:
        bo.tap("cards")
    choose_again(bo, "now affect someone or something else")
    expect(bo.box("Brink, for the GM")).to_have_value("Arson")
    assert not cards(table)


def test_cards_that_can_no_longer_be_passed_can_still_be_copied(table, sit):
    table.do(RITUAL, *["next"] * 8)
    bo = sit("Bo")
    bo.tap("cards")
    bo.box("Brink, for Cy").fill("Arson")
    table.do("skip", "roll who=Ann")
    choose_again(bo, "no longer being passed")
    bo.choose("For", "Yourself")
    expect(bo.box("Brink")).to_have_value("")
    expect(unsent(bo, "dialog")).to_have_text("Arson")


def test_an_emptied_box_empties_its_card_even_of_a_suggestion(table, sit):
    idea = table.call(lambda rig: rig.table.offer("card", {"kind": "vice"}).fields[-1].choices[0].value)
    table.do(f'card who=Ann kind=vice text="{idea}"')
    ann = sit("Ann")
    ann.tab("Yours")
    ann.tap("cards")
    expect(ann.box("Vice")).to_have_value(idea)
    ann.box("Vice").fill("")
    ann.submit.tap()
    expect(ann.submit).to_have_text("Yes, go ahead")
    ann.send()
    assert not cards(table)


def test_an_unticked_foe_stays_unticked_when_another_falls(table, sit):
    table.do(
        "new 10acity-lite players=Ann,Bo", *(f"foe name={name} rating=5" for name in ("Rat", "Bat", "Elk"))
    )
    bo = sit("Bo")
    bo.unfold("Other rolls")
    bo.tap("blast")
    bo.choose("Foes", "Bat")
    table.do("fix-foe foe=Elk hp=0")
    choose_again(bo, "Elk is out of the fight.")
    expect(bo.form.get_by_role("button", name="Elk")).to_have_count(0)
    bo.send()
    assert [each.foe for each in state(table).roll.attempt.against] == ["Rat"]


def test_counts_follow_a_highest_die_that_is_corrected(table, sit):
    table.do(COMPANY, "set real_dice=yes")
    ann = sit("Ann")
    ann.tap("check")
    ann.step("Dice", 2)
    for label, face in (("Highest", "10"), ("Tens", "2"), ("Highest", "9")):
        ann.choose(f"{label} of 3 dice", face)
    expect(ann.form.locator(".field.thrown")).to_have_count(1)
    ann.send()
    assert state(table).roll.throw.tally.counts == {"highest": 9, "tens": 0}


def test_a_tap_that_waits_for_a_slow_draft_is_sent_though_the_table_speaks_meanwhile(table, sit):
    ann = sit("Ann")
    ann.tab("Yours")
    ann.tap("cards")
    expect(ann.submit).to_be_enabled()
    ann.page.route("**/draft", lambda route: None)  # Each is held.
    ann.box("Vice").fill("Vain")
    ann.submit.tap()
    table.call(lambda rig: rig.table.notices.say("Mind the wax."))
    expect(ann.page.locator(".notice")).to_have_text("Mind the wax.")
    ann.page.unroute("**/draft")  # This lets the held ones go.
    expect(ann.form).to_be_hidden()
    assert cards(table) == {"card/Ann/vice": "Vain"}


def test_pause_can_be_tapped_over_an_open_form(table, sit):
    ann = sit("Ann")
    ann.tab("Yours")
    ann.tap("cards")
    ann.box("Vice").fill("Vain")
    ann.form.get_by_role("button", name="Pause").tap()
    ann.sees("The game is paused.")
    table.do("resume")
    ann.send()
    assert cards(table) == {"card/Ann/vice": "Vain"}


@pytest.mark.parametrize(
    ("verb", "question"), [("accept", "a candle goes out"), ("brink", "Everyone will read")]
)
def test_what_cannot_be_unseen_asks_first_even_of_a_double_tap(table, sit, verb, question):
    table.do("fix-stack who=Ann cards=brink", "dice" + " 2" * 10, "roll who=Ann")
    ann, before = sit("Ann"), state(table)
    ann.double_tap(ann.button(verb))
    expect(ann.form).to_contain_text(question)
    assert state(table) == before
    ann.send()
    assert state(table) != before


def test_a_brink_typed_as_play_begins_reaches_the_neighbour(table, sit):
    table.do("new ten-candles players=Ann,Bo rules=published guided=yes", *["next"] * 8)
    ann = sit("Ann")
    ann.tap("cards")
    ann.box("Brink, for Bo").fill("Arson")
    table.do("skip")
    ann.catch_up()
    ann.send()
    assert cards(table) == {"card/Bo/brink": "Arson"}


def test_the_gm_is_asked_before_writing_over_a_brink(table, sit):
    table.do("card who=Ann kind=brink text=Arson")
    gm = sit("GM")
    gm.tab("Yours")
    gm.tap("cards")
    gm.box("Brink").fill("Theft")
    gm.double_tap(gm.submit)
    expect(gm.submit).to_have_text("Yes, go ahead")
    assert table.call(lambda rig: rig.table.notes["card/Ann/brink"]) == "Arson"
    gm.send()
    gm.tap("restore-card")
    gm.send()
    assert table.call(lambda rig: rig.table.notes["card/Ann/brink"]) == "Arson"


def test_two_players_who_roll_together_make_one_throw(table, sit, browser):
    table.do(SIXES)
    ann, bo = sit("Ann"), Person(browser, table.join_url, own_clock=True).sit(table, "Bo")
    bo.button("roll").tap(trial=True)
    bo.page.clock.pause_at(bo.page.evaluate("Date.now()") / 1000 + 5)
    ann.tap("roll")
    bo.sees("Ann succeeds")
    bo.let_pass(0.5)
    bo.button("roll").evaluate("button => button.click()")
    bo.sees("Someone has just rolled")
    assert table.do("show")["facts"]["roll"]["who"] == "Ann"
    bo.context.close()


def test_two_phones_that_enter_one_real_reroll_make_one(table, sit):
    table.do("new claus-manor players=Ann,Bo spirit=3", "set real_dice=yes")
    table.do("risk who=Ann skill=yes dark=yes light_highest=2 dark_highest=1")
    ann, gm = sit("Ann"), sit("GM")
    for person in (ann, gm):
        person.tap("reroll")
        person.sees("First tap what your dice show.")
        for place, face in enumerate("21"):
            person.form.locator(".field.thrown").nth(place).get_by_role("button", name=face).tap()
        expect(person.submit).to_be_enabled()
    ann.send()
    choose_again(gm, "entered a throw")
    expect(gm.form.locator(".thrown [aria-pressed=true]")).to_have_count(0)


def test_typing_replaces_a_stand_in_and_sheets_are_under_yours(table, sit):
    table.do("new 10acity-lite players=Ann,Bo", "gear who=Ann name=Rope")
    ann = sit("Ann")
    ann.tab("Yours")
    ann.tap("tag")
    ann.box("Tag").tap()
    ann.page.keyboard.type("Pilot")
    ann.send()
    ann.double_tap(ann.button("drop-gear"))
    ann.sees("Rope comes off Ann's sheet.")
    sheet = state(table).party["Ann"]
    assert (list(sheet.tags), list(sheet.gear)) == (["Pilot"], ["Rope"])
