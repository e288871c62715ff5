"""Finishing on time, and the next table."""

import random
from itertools import pairwise

import pytest

from tests.support.audio import until
from tests.support.rig import Rig
from votive.app.features import FEATURES
from votive.features import machine, oled
from votive.features.pace.pace import Pace

NEW = "new ten-candles players=Ann,Bo"
MINUTE = 60


@pytest.fixture
def rig(tmp_path):
    """With no OLED, which would be drawn hundreds of times in a night."""
    with Rig(tmp_path / "data", features=[each for each in FEATURES if each is not oled.FEATURE]) as rig:
        yield rig


def advice(rig):
    return rig.device.parts.find(Pace).advice()


def pass_half_a_minute(rig):
    """In one turn, which is far quicker than `wait`."""
    rig.clock.elapsed += 30
    rig.device.loop.turn()


def pass_minutes(rig, minutes):
    for _ in range(minutes * 2):
        pass_half_a_minute(rig)
    rig.do("show")


def play_out(rig, minutes_to_a_roll):
    """Returns the minute at which each candle went out, and how many of them burned down."""
    died, burned, next_roll = [], 0, minutes_to_a_roll()
    while (facts := rig.facts)["phase"] != "ended":
        pass_half_a_minute(rig)
        burned += facts["candles"] - rig.facts["candles"]
        if rig.clock.elapsed >= next_roll * MINUTE and rig.facts["phase"] != "ended":
            next_roll = rig.clock.elapsed / MINUTE + minutes_to_a_roll()
            rig.do(*(["close"] if rig.facts["phase"] == "truths" else ["roll who=Ann", "accept"]))
        died += [rig.clock.elapsed / MINUTE] * (facts["candles"] - rig.facts["candles"])
    return died, burned


TABLES = {
    "slow": lambda chance: 15,
    "quick": lambda chance: 1,
    "erratic": lambda chance: chance.choice((0.5, 1, 2, 40)),
}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in (1, 2))])
@pytest.mark.parametrize("table", TABLES)
def test_with_burn_down_every_table_ends_on_time(rig, table, seed):
    chance = random.Random(seed)
    rig.do(NEW, "set burn_down=yes", "finish-in minutes=180")
    rig.device.dice.queue += [chance.randint(1, 6) for _ in range(2_000)]
    died, burned = play_out(rig, lambda: TABLES[table](chance))
    assert died[-1] <= 185
    assert burned == 0 if table == "quick" else burned > 0


def test_burning_candles_are_spread_over_the_night_and_the_last_scene_keeps_its_time(rig):
    rig.do(NEW, "set burn_down=yes", "finish-in minutes=180")
    died, _ = play_out(rig, lambda: 999)
    lengths = rig.table.scene_lengths
    assert died[0] > 180 * lengths[-1] / sum(lengths)
    assert sum(minute > 140 for minute in died) <= 5
    assert min(later - earlier for earlier, later in pairwise(died)) >= 5
    assert died[-1] - died[-2] == pytest.approx(180 * lengths[0] / sum(lengths), abs=1)
    assert died[-1] == pytest.approx(180, abs=1)


def test_a_long_pause_is_shared_among_the_scenes_that_are_left(rig):
    rig.do(NEW, "set burn_down=yes", "finish-in minutes=180", "pause")
    pass_minutes(rig, 100)
    rig.do("resume")
    died, _ = play_out(rig, lambda: 999)
    assert min(later - earlier for earlier, later in pairwise(died[:6])) > 5
    assert died[-1] <= 185


def test_the_set_up_takes_from_the_time_but_puts_nobody_behind(rig):
    rig.do(f"{NEW} guided=yes", "finish-in minutes=180")
    pass_minutes(rig, 60)
    rig.do("skip")
    rig.expect("pace.minutes_left=120 pace.candles_behind=0")


def test_the_gm_hears_how_the_table_stands_and_no_candle_dies_without_burn_down(rig):
    rig.do(NEW, "finish-in minutes=180")
    assert "on time" in advice(rig)
    pass_minutes(rig, 60)
    rig.expect("pace.candles_behind=2 candles=10")
    assert "more often" in advice(rig)
    assert "two candles behind" in rig.display.view.aside
    rig.do("fix-candles candles=5")
    rig.expect("pace.candles_behind=-3")
    rig.choose("Look up", "The pace")
    assert "fewer rolls" in rig.display.menu.rows[0].value
    rig.do("finish-in minutes=0")
    rig.expect("pace=null")


def test_the_time_runs_through_a_power_cut_but_not_into_another_day(rig):
    rig.do(NEW, "finish-in minutes=180")
    rig.restart(after=20 * MINUTE)
    rig.expect("pace.minutes_left=160")
    rig.restart(after=24 * 60 * MINUTE)
    rig.expect("pace=null")


@pytest.mark.parametrize("limit", ["set night_minutes=60", "finish-in minutes=60"])
def test_the_cue_s_estimate_agrees_with_burn_down(rig, limit):
    rig.do(NEW, "set burn_down=yes", limit)
    pass_minutes(rig, 30)
    rig.do("read Cues for the GM")
    rig.expect("text~'30 minutes'")


def test_a_table_that_is_on_time_and_has_no_pace_yet_is_expected_to_end_on_time(rig):
    rig.do(NEW, "finish-in minutes=90", "read Cues for the GM")
    assert "on time" in advice(rig)
    rig.expect("text~'1 hour 30 minutes'")


@pytest.mark.parametrize("trusted", [True, False])
def test_the_set_up_asks_for_a_length_and_shows_the_hour_only_if_it_is_known(rig, monkeypatch, trusted):
    monkeypatch.setattr(machine, "knows_the_time", lambda: trusted)
    rig.choose("Begin a night", "Ten Candles", "A story", "Add one", "Done", "Streamlined")
    rig.point_at("3 hours")
    assert ("until" in rig.display.menu.lines[0]) == trusted
    rig.choose("3 hours", "Let a candle", "Votive", "No")
    rig.expect("pace.minutes_left=180")
    assert rig.table.settings.burn_down
    rig.choose("Games", "Begin a night", "Same as")
    rig.expect("pace.minutes_left=180")


def test_the_next_table_gets_the_same_night_and_nothing_of_the_last_group_s(rig):
    rig.do(f"{NEW} adventure='The Salt Stair' safety=yes trait_limit=yes", "finish-in minutes=120")
    rig.do("set listen=yes", "add-limit text=Spiders", "card who=Ann kind=vice text=Envy", *["snuff"] * 10)
    rules = rig.table.record().state.rules
    rig.choose("The same night")
    assert "Ann" not in [row.label for row in rig.display.menu.rows]
    rig.do("type Cy,Di", "key enter")
    rig.choose("Done")
    assert rig.display.menu.title == "Keep your voices?"
    rig.choose("No")
    rig.expect("seats=Cy,Di phase=setup pace.minutes_left=120")
    assert (rig.table.record().state.rules, rig.table.settings.listen, rig.table.reading) == (
        rules,
        False,
        True,
    )
    assert "The Salt Stair" in rig.do("read")["text"]
    assert not any(word in str(dict(rig.table.notes)) for word in ("Spiders", "Envy", "Ann"))
    until(lambda: list(rig.options.data.glob("chronicles/*.html")))
    assert "Envy" in next(rig.options.data.glob("chronicles/*.html")).read_text()


def test_a_next_table_from_a_page_or_a_script_saves_the_chronicle_and_keeps_no_voices(rig):
    rig.do("new claus-manor players=Ann spirit=3", "set listen=yes", "next-table players=Cy")
    rig.expect("players.Cy.spirit=3 pace=null")
    assert not rig.table.settings.listen
    until((chronicle := rig.options.data / "chronicles" / "0001.html").exists)
    assert "Ann" in chronicle.read_text()


def test_the_finishing_time_can_be_set_during_the_practice(rig):
    rig.do(NEW, "practice", "finish-in minutes=90", "practice")
    rig.expect("pace.minutes_left=90 pace.candles_behind=0")
