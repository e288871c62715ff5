"""How the pages lie on the narrowest phone."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

COMPANY = "new candle-in-the-dark players=Ann,Bo,Cy"


@pytest.fixture
def ann(table, visit):
    """Not yet seated."""
    return visit(table.join_url, viewport={"width": 320, "height": 568})


def test_on_a_small_phone_every_effect_is_in_sight_and_no_card_breaks_a_word(table, ann):
    table.do("card who=Ann kind=virtue text=Compassionate")
    ann.sit(table, "Ann").tab("Yours")
    lines = "p => { const r = new Range(); r.selectNodeContents(p); return r.getClientRects().length }"
    assert ann.page.locator(".card p", has_text="Compassionate").evaluate(lines) == 1
    table.do(COMPANY, "foe name=Ogre life=9", "dice 10", "attack who=Ann target=Ogre skill=melee effect=9")
    ann.sit(table, "Ann")
    ann.tap("accept")
    expect(ann.form.locator(".ideas .chip").nth(3)).to_be_visible()
    edges = ann.form.locator(".ideas .chip").evaluate_all(
        "chips => chips.map(chip => chip.getBoundingClientRect().right)"
    )
    assert max(edges) <= 320


def test_an_adventure_s_warnings_stand_one_below_the_other(table, ann):
    table.do('new ten-candles players=Ann adventure="The Salt Stair"')
    ann.sit(table, "Ann").tab("Look up")
    ann.unfold("The Salt Stair")
    warnings = [ann.page.locator("#look dd", has_text=text) for text in ("cave-ins", "Being lost", "Thirst")]
    assert len({warning.bounding_box()["x"] for warning in warnings}) == 1


def test_a_long_title_keeps_clear_of_a_form_that_scrolls(table, ann):
    table.do(COMPANY)
    ann.sit(table, "Ann").tab("Yours")
    ann.tap("build")
    table.do("set language=de")
    expect(ann.form.locator("h2")).to_have_text("1. Name und Blutlinie")
    title, fields = (ann.form.locator(part).bounding_box() for part in ("h2", ".middle"))
    assert title["y"] + title["height"] <= fields["y"]


@pytest.mark.parametrize("code", ["en", "de", "ru"])
def test_odds_stand_under_their_heading_and_scores_beside_their_names(table, ann, code):
    table.do(COMPANY)
    ann.sit(table, "Ann").tab("Look up")
    table.do(f"set language={code}")
    expect(ann.page.locator("#look .columns").nth(1)).to_contain_text("50%" if code == "en" else "50 %")
    ann.page.locator("#look details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    edges = ann.page.locator("#look .columns").evaluate_all(
        "rows => rows.map(row => [...row.children].map(cell => cell.getBoundingClientRect().right))"
    )
    assert edges == [edges[0]] * 9
    assert re.fullmatch(r"(\w+\xa0\d(, |$)){4}", ann.page.locator("#look dd").first.text_content())


def test_the_ring_round_a_form_s_cross_keeps_clear_of_pause(table, ann):
    ann.sit(table, "Ann").tab("Yours")
    ann.tap("cards")
    ann.page.keyboard.press("Shift")
    left = ann.form.locator(".close:focus-visible").evaluate("""button => {
        const { outlineOffset, outlineWidth } = getComputedStyle(button);
        return button.getBoundingClientRect().left - parseFloat(outlineOffset) - parseFloat(outlineWidth);
    }""")
    pause = ann.form.locator(".pause").bounding_box()
    assert left > pause["x"] + pause["width"]
