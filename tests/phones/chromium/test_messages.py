"""A player's last message, on their own page."""

from array import array

import pytest

from tests.support.audio import leave_message, tone
from votive.voice import wav

pytestmark = pytest.mark.long


def test_one_s_playback_goes_on_while_another_message_arrives(live, visit):
    live.call(lambda rig: leave_message(rig, "Ann", tone(1) * 100))
    ann = visit(live.join_url).sit(live, "Ann")
    ann.tab("Yours")
    ann.sees("It lasts 1:40")
    player = ann.page.locator("audio")
    player.evaluate("audio => audio.play()")
    with ann.page.expect_response("**/message"):
        live.call(lambda rig: leave_message(rig, "Cy", tone(1)))
    live.do("scene-title text=Later")
    ann.sees("Later")
    assert not player.evaluate("audio => audio.paused")


def test_a_message_shows_its_length_and_the_phone_says_when_it_is_erased(table, sit):
    table.call(lambda rig: leave_message(rig, "Ann", array("h", [3_000]) * wav.RATE * 2))
    ann = sit("Ann")
    ann.tab("Yours")
    ann.sees("It lasts 0:02")
    assert ann.page.locator("audio").evaluate("audio => audio.play().then(() => audio.duration)") == 2
    table.call(lambda rig: (rig.choose("Last messages", "Ann", "Erase"), rig.press("ok")))
    ann.sees("Your message was erased at the table.")
