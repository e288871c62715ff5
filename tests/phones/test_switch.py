"""Switching phones on and off, and where they are served."""

import socket
import subprocess
import sys

import httpx
import pytest

from tests.phones.rigs import LOOPBACK, Live
from tests.support.rig import VOTIVE
from votive.app.config import Config
from votive.console.menus import KEEPSAKE
from votive.core.refusal import Refusal
from votive.core.settings import Settings
from votive.features.phones import address
from votive.features.phones.config import Phones

pytestmark = pytest.mark.long


def table(data, port=0, *, on=False):
    config = Config(settings=Settings(phones=on), phones=Phones(LOOPBACK, port))
    return Live(data, config, headless=False, phones=None)


def test_the_menu_switches_phones_on_and_shows_the_code(tmp_path):
    with table(tmp_path) as live:
        assert "join_url" not in live.do("show")
        live.call(lambda rig: rig.choose("Join by phone"))
        assert live.display.menu.qr == live.join_url
        assert live.display.settings.phones
        live.phone().post("/ask", seat="GM")
        live.do("wait 2", "press ok")
        assert live.display.menu.qr, "the code is back for the next person"


def test_the_menu_after_the_end_shows_a_code_that_leads_to_the_chronicle(tmp_path):
    with table(tmp_path) as live:
        live.do("new ten-candles players=Ann", "hold ok")
        assert str(KEEPSAKE) not in [row.label for row in live.display.menu.rows]
        live.do("press back", *["snuff"] * 10)
        live.call(lambda rig: rig.choose(str(KEEPSAKE), "Download it to a phone"))
        assert "Ann" in live.phone(live.display.menu.qr).http.get("/chronicle?format=html").text


def test_the_setting_starts_and_stops_the_server(tmp_path):
    with table(tmp_path) as live:
        live.do("set phones=yes")
        assert live.display.menu.qr == live.join_url
        gm = live.seat("GM")
        stream = gm.listen()
        gm.act("set", phones=False)
        assert "join_url" not in live.do("show")
        assert all(state["you"]["role"] == "gm" for state in stream.states())
        assert live.display.menu is None


def test_a_port_in_use_does_not_stop_the_table_and_phones_follow_once_it_is_free(tmp_path):
    with (
        socket.create_server((LOOPBACK, 0)) as squatter,
        table(tmp_path, squatter.getsockname()[1], on=True) as live,
    ):
        assert "Phones cannot be served at" in live.do("show")["notice"]
        live.do("new ten-candles players=Ann", "roll who=Ann")
        squatter.close()
        live.do("wait 31")
        assert live.phone().state["view"]["title"] == "Ten Candles"
        assert live.display.menu is None


def test_a_headless_table_opens_no_port_by_config_command_or_gesture(tmp_path):
    with Live(
        tmp_path, Config(settings=Settings(phones=True), phones=Phones(LOOPBACK, 0)), phones=None
    ) as live:
        live.do("set phones=no", "set phones=yes")
        live.call(lambda rig: rig.choose("Join by phone"))
        assert "join_url" not in live.do("show")
        assert "--phones" in live.do("show")["notice"]


def test_the_flag_is_not_remembered_and_always_holds_at_the_start(tmp_path):
    with Live(tmp_path) as live:
        live.do("set brightness=3")
    with table(tmp_path) as live:
        assert (live.display.settings.brightness, live.display.settings.phones) == (3, False)
    for _ in range(2):
        with Live(tmp_path) as live:
            phone = live.phone()
            assert phone.state["you"]["role"] == "guest"
            live.do("set phones=no")
            with pytest.raises(httpx.TransportError):
                phone.get("/state")


def test_a_bad_address_for_the_flag_is_one_plain_message(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as squatter:
        taken = f"{LOOPBACK}:{squatter.getsockname()[1]}"
        for typed, cause in ((taken, f"cannot be served at {taken}"), ("8010", "HOST:PORT")):
            command = [*VOTIVE, "play", "--headless", "--data-dir", tmp_path, "--phones", typed]
            done = subprocess.run(command, input="", capture_output=True, encoding="utf-8")
            assert (done.returncode, done.stderr.count("\n")) == (2, 1)
            assert cause in done.stderr


def test_the_web_libraries_stay_unloaded_while_phones_are_off(tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "votive",
        "play",
        "--headless",
        "--data-dir",
        tmp_path,
    ]
    loaded = subprocess.run(command, input="show\n", capture_output=True, encoding="utf-8", check=True).stderr
    assert "votive.features.phones.switch" in loaded
    assert "starlette" not in loaded
    assert "uvicorn" not in loaded
    assert "ifaddr" not in loaded


@pytest.mark.parametrize("typed", ["votive.test", "https://votive.test/night", "ftp://votive.test"])
def test_a_public_url_is_a_scheme_and_a_host(typed):
    with pytest.raises(Refusal, match="public_url"):
        address.origin(typed)
