"""The character builder has one draft, which is what the page shows."""

import pytest
from playwright.sync_api import expect

from tests.support.needs import ROOT

pytestmark = pytest.mark.long


@pytest.fixture
def table(live):
    live.do("new candle-in-the-dark players=Ann,Bo", "build who=Ann name=Ysolde")
    return live


@pytest.fixture
def ann(sit):
    ann = sit("Ann")
    ann.tab("Yours")
    return ann


def melee(table):
    return table.call(lambda rig: rig.table.record().state.cast["Ann"].score("melee"))


def test_a_change_is_in_the_character_after_a_jump_to_the_last_step(table, ann):
    ann.tap("build-skills")
    ann.step("Melee", 2)
    ann.form.get_by_label("8. Finish").tap()
    expect(ann.submit).to_have_text("Finish, and play it")
    ann.send()
    assert melee(table) == 2


def test_finishing_first_asks_about_a_step_that_was_closed_unsaved(table, ann):
    ann.tap("build-skills")
    ann.step("Melee", 2)
    ann.form.get_by_label("Close").tap()
    ann.tap("build-finish")
    ann.sees("This step has changes that are not saved.")
    ann.send(then="8.")
    ann.send()
    assert melee(table) == 2


def test_a_draft_that_is_thrown_away_leaves_nothing_in_the_next(table, ann):
    ann.tap("build-skills")
    ann.step("Melee", 2)
    ann.form.get_by_label("Close").tap()
    ann.tap("build-discard")
    ann.send()
    ann.tap("build")
    ann.send(then="2.")
    ann.form.get_by_label("4. Skills").tap()
    expect(ann.box("Melee")).to_have_value("0")
    expect(ann.submit).to_be_enabled()
    ann.form.get_by_label("8. Finish").tap()
    expect(ann.submit).to_have_text("Finish, and play it")


def test_a_sheet_s_faults_are_a_list_on_a_narrow_phone(table, ann, tmp_path):
    path = tmp_path / "sheet.toml"
    path.write_text(
        (ROOT / "tests/scenarios/sheets/overspent.toml").read_text().replace("bloodline =", "blood =")
    )
    ann.page.set_viewport_size({"width": 320, "height": 568})
    ann.tap("sheet")
    ann.submit.tap()
    ann.sees("Choose a file.")
    ann.form.locator("input[type=file]").set_input_files(path)
    ann.submit.tap()
    problem = ann.form.locator(".problem")
    expect(problem).to_contain_text("This sheet has")
    assert [line[:2] for line in problem.inner_text().splitlines()[1:3]] == ["1.", "2."]
    assert problem.evaluate("node => node.scrollHeight <= node.clientHeight")


def test_a_ready_made_character_is_taken_on_a_phone(table, sit):
    table.do('new candle-in-the-dark players=Ann,Bo adventure="The Wolf They Hanged"')
    ann = sit("Ann")
    ann.tap("play-as")
    ann.choose("Character", "Thimble")
    ann.sees("Lives in the bell tower")
    ann.send()
    assert table.call(lambda rig: rig.table.view().seats[0].character) == "Thimble"


def test_the_builder_stays_with_one_character_and_keeps_each_step_s_answers(table, sit):
    table.do("new candle-in-the-dark players=Ann,Bo,Cy", "build who=Ann name=Ysolde")
    gm = sit("GM")
    gm.tab("Yours")
    gm.tap("build")
    gm.choose("Player", "Cy")
    expect(gm.box("Character's name")).to_have_attribute("placeholder", "Cy")
    gm.send(then="2.")
    gm.form.get_by_label("4. Skills").tap()
    gm.step("Melee", 2)
    gm.form.get_by_label("7. Add gear").tap()
    gm.choose("Type to add", "item")
    expect(gm.submit).to_have_text("Add it")
    gm.double_tap(gm.submit)
    gm.sees("So far: Lockpicks.")
    expect(gm.submit).to_have_text("No more gear")
    gm.page.reload()
    gm.tab("Yours")
    gm.tap("build-skills")
    expect(gm.form.get_by_role("textbox", name="Melee")).to_have_value("2")
    gm.form.get_by_role("textbox", name="Dodge").fill("9")
    gm.sees("“Dodge” must be a whole number")
    expect(gm.submit).to_be_disabled()
    gm.form.get_by_role("textbox", name="Dodge").fill("1")
    gm.send(then="5.")
    drafts = table.call(lambda rig: [rig.table.notes[f"draft:{who}"] for who in ("Ann", "Cy")])
    assert [('"melee":2' in draft, draft.count("Lockpicks")) for draft in drafts] == [(False, 0), (True, 1)]


def test_a_corrected_sheet_is_read_again(table, sit, tmp_path):
    ann, file = sit("Ann"), tmp_path / "sheet.toml"
    ann.tab("Yours")
    ann.tap("sheet")
    file.write_text("name = ")
    ann.form.locator("input").set_input_files(file)
    ann.submit.tap()
    expect(ann.form.locator(".problem")).not_to_be_empty()
    expect(ann.form.locator("input")).to_have_value("")  # Or a real picker would see no change.
    file.write_bytes((ROOT / "tests/scenarios/sheets/scholar.toml").read_bytes())
    ann.form.locator("input").set_input_files(file)
    expect(ann.form.locator(".problem")).to_be_empty()
    ann.send()
    ann.sees("Oriel the scholar")
