"""Acting from a phone: late, twice, at once with others, and with a file."""

import subprocess

import pytest

from tests.support.needs import ROOT, program
from votive.core import limits
from votive.phones.api import MOVED_ON

SIXES = "dice" + " 6" * 10


def test_an_action_for_an_earlier_moment_is_refused_even_after_an_undo(live):
    ann = live.seat("Ann")
    seen = ann.state["revision"]
    live.do("roll who=Bo", "undo")
    reply = ann.send("roll", revision=seen)
    assert (reply.status_code, reply.json()["error"]) == (409, MOVED_ON)
    assert live.do("show")["facts"]["roll"] is None


def test_one_s_own_cards_never_go_stale_and_never_double(live):
    ann, bo = live.seat("Ann"), live.seat("Bo")
    seen = ann.state["revision"]
    bo.act("stack", order=["vice", "virtue", "moment"])
    stack = {"revision": seen, "id": "once", "order": ["moment", "vice", "virtue"]}
    ann.act("stack", **stack)
    assert ann.refused("stack", **stack) == "That has been done already."
    assert live.do("undo")["facts"]["players"]["Ann"]["stack"][0] == "virtue"


def test_a_card_written_for_one_game_does_not_land_in_the_next(live):
    gm = live.seat("GM")
    seen = gm.state["revision"]
    live.do("new ten-candles players=Ann")
    assert gm.refused("card", revision=seen, kind="vice", text="Late") == MOVED_ON


def test_a_pause_is_never_too_late_and_leaves_no_trace_of_who(live, tmp_path, caplog):
    def traces(pauser):
        entries = live.call(lambda rig: rig.device.saved_games.current.entries)
        before = len(entries)
        for _ in range(2):
            pauser.act("pause", revision="long ago")
        written = [(kind, body) for _, kind, _, body, _ in entries[before:]]
        seen = [phone.state | {"version": 0} for phone in phones], live.display, written
        assert live.do("show")["paused"]
        live.do("resume", "wait 60")
        return seen

    phones = [live.seat(name) for name in ("Ann", "Bo", "GM")]
    live.do("wait 60")
    assert traces(phones[0]) == traces(phones[1])
    assert not caplog.records


def test_a_page_that_stops_reading_holds_nobody_up_and_later_gets_the_latest(live):
    stalled, awake = live.phone().listen(stalled=True), live.seat("Ann").listen()
    for _ in range(150):
        live.do(SIXES, "roll who=Ann")
        revision = live.call(lambda rig: rig.table.revision)
        version = awake.until(lambda state, revision=revision: state["revision"] == revision)["version"]
    backlog = next(count for count, state in enumerate(stalled.states()) if state["version"] == version)
    assert backlog < 120


def test_a_sheet_is_a_file_s_content_and_never_its_path(live):
    live.do("new candle-in-the-dark players=Ann")
    ann, sheet = live.seat("Ann"), ROOT / "tests" / "scenarios" / "sheets" / "scholar.toml"
    ann.refused("sheet", file=str(sheet))
    ann.act("sheet", file=sheet.read_text(encoding="utf-8") + "# padding\n" * 5_000)
    assert ann.state["view"]["seats"][0]["character"] == "Oriel the scholar"


@pytest.mark.parametrize("kind", ["m4a", "webm", "ogg", "mp3", "wav"])
def test_a_last_message_arrives_as_an_audio_file(live, tmp_path, kind):
    voice = tmp_path / f"voice.{kind}"
    ffmpeg = program("ffmpeg", "it converts last messages")
    subprocess.run([ffmpeg, "-loglevel", "error", "-f", "lavfi", "-i", "sine=d=1", voice], check=True)
    ann, bo = live.seat("Ann"), live.seat("Bo")
    assert ann.http.post("/message", content=voice.read_bytes()).is_success
    assert "holds no sound" in ann.http.post("/message", content=b"words").json()["error"]
    assert (ann.get("/message"), bo.get("/message")) == ({"kept": True}, {"kept": False})


def test_a_last_message_too_big_or_too_late_is_refused(live):
    ann = live.seat("Ann")
    assert "25 MB" in ann.http.post("/message", content=bytes(limits.RECORDING_BYTES + 1)).text
    live.do("kill who=Ann", "kill who=Bo", "kill who=Cy")
    assert "No last message can be left now" in ann.http.post("/message", content=b"RIFF").text
