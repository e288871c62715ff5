"""A page keeps the table's suspense, and its silence at the end."""

import pytest
from playwright.sync_api import expect

from tests.phones.browsers import Person

pytestmark = pytest.mark.long


@pytest.mark.parametrize("calm", ["no", "yes"])
def test_the_dice_land_before_the_verdict_unless_the_table_wants_no_motion(browser, live, calm):
    live.do(f"set reduced_motion={calm}")
    ann = Person(browser, live.join_url, own_clock=True, reduced_motion="no-preference").sit(live, "Ann")
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 5)
    live.do("dice 6 2 2 2 2 2 2 2 2 2", "roll who=Ann")
    expect(ann.page.locator(".die:not(.blank)")).to_have_count(10)
    given_away = (
        ann.page.locator('.die.hit, [data-verb="accept"]').count() or "succeeds" in ann.page.content()
    )
    assert bool(given_away) == (calm == "yes")
    ann.let_pass(1)
    ann.sees("Ann succeeds")
    ann.context.close()
    assert ann.faults == []


def test_the_end_offers_nothing_until_it_is_asked(browser, live):
    gm = Person(browser, live.join_url).sit(live, "GM")
    live.do(*["snuff"] * 10)
    gm.sees("When you are ready")
    expect(gm.page.locator("main :is(button, a):visible")).to_have_count(1)
    gm.page.locator("#ready").tap()
    gm.sees("Keepsake")
    expect(gm.button("next-table")).to_be_visible()
    gm.context.close()


def test_quick_real_dice_take_one_choice_on_a_phone(browser, live):
    live.do("set real_dice=yes dice_entry=quick", "character who=Ann name=Ines")
    ann = Person(browser, live.join_url).sit(live, "Ann")
    ann.tap("roll")
    ann.sees("First tap what your dice show.")
    ann.form.locator(".field.thrown .chip").first.tap()
    ann.send()
    ann.sees("Ines succeeds")
    assert live.do("show")["facts"]["roll"]["sixes"] is None
    ann.context.close()
