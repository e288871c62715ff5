"""How the pages lie on the narrowest phone."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

COMPANY = "new candle-in-the-dark players=Ann,Bo,Cy"


def test_on_a_small_phone_every_effect_is_in_sight_and_no_card_breaks_a_word(table, sit):
    table.do("card who=Ann kind=virtue text=Compassionate")
    ann = sit("Ann")
    ann.page.set_viewport_size({"width": 320, "height": 568})
    ann.tab("Yours")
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
