"""Acting from a phone: late, twice, at once with others, and with a file."""

import socket
import subprocess
import threading
from array import array

import pytest

from tests.phones.rigs import LOOPBACK, PATIENCE
from tests.support.audio import as_wav, leave_message, tone, until, write_take
from tests.support.needs import ROOT, program
from votive.core import limits
from votive.features.phones.forms import MOVED_ON, UNCALLED
from votive.features.phones.web.messages import MessageRoutes
from votive.voice import wav

pytestmark = pytest.mark.long

SIXES = "dice" + " 6" * 10


def test_an_action_for_an_earlier_moment_is_refused_even_after_an_undo(live):
    ann = live.seat("Ann")
    seen = ann.state["revision"]
    live.do("roll who=Bo", "undo")
    reply = ann.send("roll", revision=seen)
    assert (reply.status_code, reply.json()["error"]) == (409, str(MOVED_ON))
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
    assert gm.refused("card", revision=seen, kind="vice", text="Late") == str(MOVED_ON)


def test_a_pause_is_never_too_late_and_leaves_no_trace_of_who(live, tmp_path, caplog):
    def traces(pauser):
        entries = live.call(lambda rig: rig.device.saved_games.current.journal.entries)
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
    assert [(each["kept"], each["seconds"]) for each in (ann.get("/message"), bo.get("/message"))] == [
        (True, pytest.approx(1, abs=0.2)),
        (False, None),
    ]


def test_a_last_message_too_big_or_too_late_is_refused(live):
    ann = live.seat("Ann")
    assert "25 MB" in ann.http.post("/message", content=bytes(limits.RECORDING_BYTES + 1)).text
    live.do("kill who=Ann", "kill who=Bo", "kill who=Cy")
    assert "No last message can be left now" in ann.http.post("/message", content=b"RIFF").text


def test_a_pause_stops_players_and_not_the_gm(live):
    ann, gm = live.seat("Ann"), live.seat("GM")
    live.do("pause")
    assert ann.refused("roll") == "The game is paused."
    gm.act("fix-pool", pool=3)


@pytest.mark.parametrize(("verb", "args"), [("roll", {"who": "Ann"}), ("undo", {}), ("set", {"volume": 1})])
def test_the_table_knows_an_id_after_a_restart(live, verb, args):
    gm = live.seat("GM")
    live.do("fix-pool pool=9", "fix-pool pool=8", SIXES)
    gm.act(verb, id="once", **args)
    live.restart()
    facts, again = live.do("show")["facts"], gm.send(verb, id="once", **args)
    assert (again.status_code, again.json()["played"], live.do("show")["facts"]) == (409, True, facts)
    assert [gm.get(f"/played?id={id}")["played"] for id in ("once", "never")] == [True, False]
    assert not live.phone().get("/played?id=once")["played"]


def test_a_roll_from_a_page_that_has_only_just_shown_the_last_is_refused_and_a_script_s_is_not(live):
    bo = live.seat("Bo")
    live.do("dice" + " 6" * 30, "roll who=Ann")

    def roll(**page):
        body = {"verb": "roll", "revision": bo.state["revision"], "id": str(page), **page}
        return bo.http.post("/act", json=body).status_code

    assert [roll(roll_shown_for=0.4), roll(roll_shown_for=1.6), roll()] == [409, 200, 200]


def test_a_phone_waits_for_the_gm_s_call_as_a_seat_does(live):
    ann, gm = live.seat("Ann"), live.seat("GM")
    live.do("set call_rolls=yes", "dice 6 1")
    assert ann.post("/draft", verb="roll")["problem"] == ann.refused("roll") == str(UNCALLED)
    gm.act("call")
    ann.act("roll")
    ann.act("burn")
    assert ann.refused("roll") == str(UNCALLED)


def test_a_call_on_another_player_is_not_for_this_phone(live):
    bo, cy = live.seat("Bo"), live.seat("Cy")
    live.do("set call_rolls=yes", "call-on who=Cy")
    assert (
        bo.post("/draft", verb="roll")["problem"] == bo.refused("roll") == "The GM has called on Cy to roll."
    )
    cy.act("roll")


def test_last_messages_are_sealed_from_phones_until_the_end_but_for_one_s_own(live):
    ann, bo, guest = live.seat("Ann"), live.seat("Bo"), live.phone()
    live.call(lambda rig: leave_message(rig, "Ann", array("h", [3_000]) * wav.RATE))
    assert [phone.http.get("/message/audio").status_code for phone in (ann, bo, guest)] == [200, 404, 403]
    assert "data:audio" not in guest.http.get("/chronicle").text
    assert "no voices" in guest.http.get("/chronicle?format=mp3").json()["error"]
    assert not guest.http.get("/state").json()["has_voices"]
    live.do("kill who=Ann", "kill who=Bo", "kill who=Cy")
    assert "data:audio" in guest.http.get("/chronicle").text
    assert guest.http.get("/state").json()["has_voices"]
    radio_play = guest.http.get("/chronicle?format=mp3")
    assert (radio_play.headers["content-type"], radio_play.content[:3]) == ("audio/mpeg", b"ID3")


def test_a_new_upload_takes_over_from_one_that_has_stalled(live, tmp_path):
    ann = live.seat("Ann")
    write_take(tmp_path / "voice.wav", array("h", [3_000, -3_000]) * wav.RATE)
    with socket.create_connection((LOOPBACK, ann.address.port), PATIENCE) as stalled:
        head = (
            f"POST /message HTTP/1.1\r\nHost: {LOOPBACK}\r\nCookie: votive={ann.http.cookies['votive']}\r\n"
        )
        stalled.sendall(f"{head}Expect: 100-continue\r\nContent-Length: 9999\r\n\r\n".encode())
        replies = stalled.makefile("rb")
        assert b"100" in replies.readline()  # The table is now waiting for its body.
        assert ann.http.post("/message", content=(tmp_path / "voice.wav").read_bytes()).json()["kept"]
        assert b"408" in replies.readline() + replies.readline()


def test_a_message_that_is_cancelled_while_it_is_converted_leaves_the_old_one(live, mocker):
    ann, converting, cancelled = live.seat("Ann"), threading.Event(), threading.Event()
    old = live.call(lambda rig: leave_message(rig, "Ann", tone(1)))

    def convert(upload):
        converting.set()
        assert cancelled.wait(PATIENCE)
        return upload.read_bytes()

    mocker.patch("votive.voice.codec.message_from", convert)
    described = mocker.spy(MessageRoutes, "describe")
    with socket.create_connection((LOOPBACK, ann.address.port), PATIENCE) as line:
        sound, cookie = as_wav(tone(0.3)), ann.http.cookies["votive"]
        head = f"POST /message HTTP/1.1\r\nHost: {LOOPBACK}\r\nCookie: votive={cookie}\r\n"
        line.sendall(f"{head}Content-Length: {len(sound)}\r\n\r\n".encode() + sound)
        assert converting.wait(PATIENCE)
    assert ann.state  # By now the server has heard that the line is closed.
    cancelled.set()
    until(lambda: described.called)
    assert ann.get("/message")["name"] == old


def test_a_page_is_sent_the_schedule_that_the_table_s_screen_follows(live):
    phone = live.phone()
    live.do("dice" + " 2" * 10, "roll who=Ann")
    assert phone.state["staging"]["suspense"] == 1
    live.do("accept")
    state = phone.state
    assert state["staging"]["steps"]
    for step in state["staging"]["steps"]:
        shown = live.call(lambda rig, age=step["start"]: rig.device.display_at(age).interlude)
        sent = state["view"]["interludes"][step["interlude"]]
        assert (shown.headline, list(shown.lines)) == (sent["headline"], sent["lines"][: step["lines"]])
    live.do("undo")
    assert phone.state["staging"] == {"suspense": 0, "verdict_ends": 0, "steps": []}
