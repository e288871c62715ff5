import itertools

import pytest

from tests.support.rig import Rig
from votive.app.features import FEATURES
from votive.features import oled, pico, pins
from votive.features.deadlines import turn_ends_at

HOUR = 3600
NEW = "new ten-candles players=Ann,Bo"


@pytest.fixture
def rig(tmp_path):
    """Without the mock hardware, whose every frame a short wait would play out."""
    hardware = (oled.FEATURE, pico.FEATURE, pins.FEATURE)
    with Rig(tmp_path, features=[each for each in FEATURES if each not in hardware]) as rig:
        yield rig


def wait_for_a_death(rig):
    """Seconds until the next candle goes, to the nearest five, and whether it guttered first."""
    lit, began, warned = rig.facts["candles"], rig.clock.now(), False
    while rig.facts["candles"] == lit:
        warned = rig.display.guttering > 0
        rig.do("wait 5")
    return rig.clock.now() - began, warned


def test_candles_gutter_and_die_at_staggered_times_by_the_end_of_the_night(rig):
    rig.do(NEW, "set burn_down=yes night_minutes=60", "wait 2500")
    rig.expect("candles=10")
    waits, warnings = zip(*(wait_for_a_death(rig) for _ in range(10)), strict=True)
    assert all(warnings)
    assert len(set(waits)) > 3
    assert 0.95 * HOUR < 2500 + sum(waits) < 1.05 * HOUR
    rig.expect("phase=ended")


def test_nothing_burns_down_unless_asked(rig):
    rig.do(NEW, "wait 86400")
    rig.expect("candles=10")


def test_the_night_stops_while_paused_or_off(rig):
    rig.do(NEW, "set burn_down=yes", f"wait {2 * HOUR}", "pause", "wait 86400", "resume")
    rig.restart(after=86400)
    rig.do("wait 600")
    rig.expect("candles=10")
    rig.do(f"wait {1.4 * HOUR}")
    rig.expect("phase=ended")


def test_the_wall_clock_has_no_say_in_the_night(rig):
    rig.do(NEW, "set burn_down=yes", "wait 60")
    rig.clock.wall_at_start += 9 * 86400
    rig.do("wait 600")
    rig.expect("candles=10")


def test_an_undone_death_starts_over_and_keeps_its_redo(rig):
    rig.do(NEW, "set burn_down=yes", "wait 8800")
    wait_for_a_death(rig)
    rig.do("undo", "wait 200")
    rig.restart()
    rig.do("wait 100", "redo")
    rig.expect("candles=9")
    rig.do("undo")
    assert wait_for_a_death(rig)[0] > 400


def test_a_turn_runs_out_and_the_count_stays(rig):
    rig.do(NEW + " turn_hours=24", "snuff", f"wait {23 * HOUR}")
    rig.expect("speaker=Ann")
    rig.do(f"wait {2 * HOUR}")
    rig.expect("speaker=Bo truths_left=9")
    rig.do(f"wait {24 * HOUR}")
    rig.expect("speaker=GM truths_left=9")


def test_a_deadline_survives_a_restart_and_a_long_absence_costs_one_turn(rig):
    rig.do(NEW + " turn_hours=24", "snuff")
    speakers = []
    for hours in (20, 5, 500):
        rig.restart(after=hours * HOUR)
        speakers.append(rig.do("wait 1")["facts"]["speaker"])
    assert speakers == ["Ann", "Bo", "GM"]


def test_an_undone_deadline_restarts_in_full_and_a_pause_stops_it(rig):
    rig.do(
        NEW + " turn_hours=1",
        "snuff",
        f"wait {HOUR + 60}",
        "undo",
        "wait 3000",
        "pause",
        "wait 86400",
        "resume",
    )
    speakers = [rig.do("wait 250")["facts"]["speaker"] for _ in range(3)]
    assert [name for name, _ in itertools.groupby(speakers)] == ["Ann", "Bo"]
    assert speakers.count("Ann") == 2


@pytest.mark.parametrize("interlude", [("pause", "resume"), ("practice", "practice")])
def test_a_turn_keeps_the_time_it_had_through_a_pause_or_a_practice(rig, interlude):
    stop, go_on = interlude
    rig.do(NEW + " turn_hours=1", "snuff", "wait 3000", stop, "wait 86400")
    assert turn_ends_at(rig.table) is None
    rig.do(go_on, "wait 590")
    rig.expect("speaker=Ann")
    rig.do("wait 20")
    rig.expect("speaker=Bo")


def test_switching_off_during_a_pause_costs_nobody_their_turn(rig):
    rig.do(NEW + " turn_hours=1", "snuff", "wait 3000", "pause", "wait 86400")
    rig.restart(after=86400)
    rig.do("resume", "wait 590")
    rig.expect("speaker=Ann")
    rig.do("wait 20")
    rig.expect("speaker=Bo")


def test_one_games_pause_adds_nothing_to_anothers_turn(rig):
    rig.do(NEW + " turn_hours=1", "snuff", NEW + " turn_hours=1", "snuff", "pause", "wait 3000")
    rig.do("open 1", "wait 3590")
    rig.expect("speaker=Ann")
    rig.do("wait 20")
    rig.expect("speaker=Bo")
