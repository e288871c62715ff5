"""Who gets in, and what they are sent."""

import socket

import pytest
from starlette.exceptions import HTTPException

from tests.phones.rigs import LOOPBACK, PATIENCE, Live
from tests.support.needs import ROOT
from votive.app.config import Config
from votive.chronicle.export import FORMATS
from votive.core import limits
from votive.features.phones import broadcast
from votive.features.phones.config import Phones
from votive.features.phones.switch import Switch
from votive.features.phones.web import access, connections, routes


def every_route(live):
    """Each one's method and path."""
    server = live.rig.device.parts.find(Switch).server
    served = routes.Routes(server.api, broadcast=None)
    return [(method, route.path) for route in served.routes for method in route.methods - {"HEAD"}]


def test_the_key_is_exchanged_for_a_cookie_that_scripts_cannot_read(live):
    phone = live.phone()
    cookie = phone.welcome.headers["set-cookie"].lower()
    assert (phone.welcome.status_code, phone.welcome.headers["location"]) == (303, "/")
    assert "httponly" in cookie
    assert "samesite=lax" in cookie
    assert phone.state["you"]["role"] == "guest"
    assert phone.state["offers"] == []


@pytest.mark.parametrize("cookie", ["", "votive=made.up", "votive=."])
def test_every_route_refuses_a_missing_key(live, cookie):
    stranger = live.phone(live.join_url + "x")
    assert "set-cookie" not in stranger.welcome.headers
    for method, path in every_route(live):
        path = path.format(key="wrong", name="app.js")
        reply = stranger.http.request(method, path, json={"seat": "Ann"}, headers={"cookie": cookie})
        assert (path, reply.status_code) == (path, 401)
    assert b"Ann" not in stranger.heard


def test_the_docs_list_every_route(live):
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    for method, path in every_route(live):
        assert f"`{method} {path.format(key='KEY', name='NAME')}" in manual


def test_the_key_alone_lets_nobody_act(live):
    live.seat("Ann")
    guest, before = live.phone(), live.do("show")["facts"]
    replies = [
        *(guest.send(verb) for verb in ("roll", "pause", "undo", "set")),
        guest.http.post("/draft", json={"verb": "card"}),
        guest.http.post("/free", json={"seat": "Ann"}),
        guest.http.post("/answer", json={"code": guest.post("/ask", seat="Bo")["code"], "yes": True}),
        guest.http.post("/message", content=b"RIFF"),
        guest.http.get("/message"),
    ]
    assert {reply.status_code for reply in replies} == {403}
    assert (live.do("show")["facts"], live.do("show")["paused"]) == (before, False)


def test_no_route_lets_a_player_act_for_another_seat(live):
    ann, bo = live.seat("Ann"), live.seat("Bo")
    assert "Only Bo or the GM" in ann.refused("roll", who="Bo")
    assert "not yours to write" in ann.refused("card", kind="brink", who="Bo", text="Forged")
    for verb in ("undo", "snuff", "new", "set"):
        assert "Only the GM" in ann.refused(verb)
        assert ann.http.post("/draft", json={"verb": verb}).is_client_error
    assert ann.http.post("/free", json={"seat": "Bo"}).status_code == 403
    assert ann.http.post("/answer", json={"code": "0000", "yes": True}).status_code == 403
    assert ann.http.post(
        "/act", json={"verb": "snuff", "actor": "GM", "revision": "", "id": "1"}
    ).is_client_error
    bo.act("roll")
    assert "Only Bo or the GM" in ann.refused("accept")


def test_no_byte_sent_to_a_phone_holds_a_secret_that_is_not_its_own(live):
    live.do("new ten-candles players=Ann,Bo,Cy rules=published guided=yes")
    phones = {name: live.seat(name) for name in ("Ann", "Bo", "Cy", "GM")} | {"guest": live.phone()}
    streams = [phone.listen() for phone in phones.values()]
    tv = live.phone()
    tv.http.cookies = phones["GM"].http.cookies
    public = tv.listen("/events?public")
    holders = {"Ann": "Bo", "Bo": "Cy", "Cy": "GM", "GM": "Ann"}

    def look_everywhere():
        for phone in phones.values():
            phone.get("/pages")
            for who in holders:
                phone.http.post("/draft", json={"verb": "card", "args": {"kind": "brink", "who": who}})
                phone.send("card", kind="brink", who=who, text="")
            phone.http.post("/draft", json={"verb": "undo"})
        for stream in streams:
            stream.catch_up()

    for author, holder in holders.items():
        phones[author].act("card", kind="brink", who=holder, text=f"secret-of-{holder}")
    look_everywhere()
    live.do("skip", "roll who=Ann", "undo", "redo", "fix-stack who=Bo cards=brink")
    look_everywhere()
    live.do("kill who=Ann", "kill who=Bo", "kill who=Cy")
    look_everywhere()
    for phone in phones.values():
        for format in FORMATS:
            assert "Ten Candles" in phone.http.get(f"/chronicle?format={format}").text
    public.until(lambda state: state["view"]["stage"] == "dark")

    for name, phone in (phones | {"tv": tv}).items():
        heard = {who for who in holders if f"secret-of-{who}".encode() in phone.heard}
        assert (name, heard) == (name, {name, holders[name]} if name in holders else set())
    phones["GM"].act("reveal")
    assert "secret-of-Bo" in phones["guest"].http.get("/chronicle?format=markdown").text


def test_nothing_stored_can_be_used_as_a_cookie(live, tmp_path):
    tokens = [live.seat(name).http.cookies["votive"].partition(".")[0] for name in ("Ann", "GM")]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"phone/Ann" in stored
    assert not any(token.encode() in stored for token in tokens)


def test_another_name_or_another_site_is_refused(live):
    ann = live.seat("Ann")
    assert "public_url" in ann.http.get("/state", headers={"host": "elsewhere.test"}).json()["error"]
    for origin in ("http://elsewhere.test", "null", f"http://{LOOPBACK}:1"):
        assert ann.http.post("/leave", headers={"origin": origin}).status_code == 403
    assert (
        ann.http.post("/ask", content='{"seat": "Bo"}', headers={"content-type": "text/plain"}).status_code
        == 415
    )
    assert (ann.state["you"]["role"], ann.state["you"]["name"]) == ("player", "Ann")


def test_public_url_names_the_proxy(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as spare:
        address = f"{LOOPBACK}:{spare.getsockname()[1]}"
    with Live(tmp_path, Config(phones=Phones(public_url="https://Votive.test:443/")), phones=address) as live:
        assert live.join_url.startswith("https://votive.test/join/")
        phone = live.phone(live.join_url.replace("https://votive.test", f"http://{address}"))
        proxied = {"host": "votive.test", "origin": "https://votive.test"}
        assert phone.http.post("/leave", headers=proxied).is_success
        assert "Secure" in phone.http.get(phone.address.path, headers=proxied).headers["set-cookie"]


def test_every_reply_carries_a_strict_policy(live):
    phone = live.phone()
    for reply in (phone.welcome, *(phone.http.get(path) for path in ("/", "/state", "/static/..%2fkeys.py"))):
        policy = reply.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy
    assert reply.status_code == 404


def test_a_page_s_file_is_sent_again_only_when_it_has_changed(live):
    phone = live.phone()
    for name in ("app.js", "SourceSerifPro-Regular.otf"):
        sent = phone.http.get(f"/static/{name}").raise_for_status()
        assert sent.headers["cache-control"] == "private, no-cache"
        assert (
            phone.http.get(f"/static/{name}", headers={"if-none-match": sent.headers["etag"]}).status_code
            == 304
        )


def test_a_request_past_a_limit_is_refused_by_name(live):
    ann = live.seat("Ann")
    assert "1000 characters" in ann.refused("card", kind="vice", text="x" * 1_001)
    assert "8 KB" in ann.refused("card", kind="vice", text="x" * 9_000)
    assert "8 KB" in ann.http.post("/ask", json={"seat": "x" * 9_000}).text
    unmeasured = iter([b" " * (3 * limits.DOCUMENT_BYTES)])
    assert (
        "256 KB"
        in ann.http.post("/act", content=unmeasured, headers={"content-type": "application/json"}).text
    )


@pytest.mark.parametrize(
    "body", [b"", b"[", b"\xff", b'{"verb": 3}', b'{"verb": "roll", "args": {"who": {}}}']
)
def test_a_garbled_request_is_told_so(live, body):
    reply = live.seat("Ann").http.post("/draft", content=body, headers={"content-type": "application/json"})
    assert (reply.status_code, reply.json()["error"][:27]) == (400, "That request cannot be read")


def test_a_flood_of_asks_is_slowed_and_spares_the_other_phones(live):
    pest, other = live.phone(), live.phone()
    assert 429 in [pest.http.post("/ask", json={"seat": "Ann"}).status_code for _ in range(40)]
    assert other.post("/ask", seat="Bo")["seat"] == "Bo"


def test_a_spent_rate_comes_back_with_time():
    now = 0.0
    rates = access.Rates(lambda: now)
    rates.spend("a", access.BURST)
    with pytest.raises(HTTPException):
        rates.spend("a")
    now = 1.0
    rates.spend("a", access.EACH_SECOND)


def test_a_crowd_of_guests_cannot_lock_a_player_out(live, monkeypatch):
    monkeypatch.setattr(broadcast, "MOST_GUEST_PAGES", 2)
    assert [live.phone().listen().status for _ in range(3)] == [200, 200, 503]
    assert live.seat("Ann").listen().status == 200


def test_a_guest_s_closed_page_makes_room_for_another(live, monkeypatch):
    monkeypatch.setattr(broadcast, "MOST_GUEST_PAGES", 1)
    first, second = live.phone(), live.phone()
    page = first.listen()
    assert second.listen().status == 503
    page.close()
    assert 200 in (second.listen().status for _ in range(50))


def test_a_phone_s_oldest_page_makes_way_for_its_newest(live):
    phone = live.phone()
    oldest, *_, newest = [phone.listen() for _ in range(broadcast.MOST_PAGES_A_PHONE + 1)]
    assert len(list(oldest.states())) <= 1
    assert newest.catch_up()["view"]["title"] == "Ten Candles"


@pytest.mark.parametrize(("limit", "value"), [("MOST_CONNECTIONS", 0), ("REQUEST_SECONDS", 0.01)])
def test_a_connection_too_many_or_a_silent_one_is_dropped(live, monkeypatch, limit, value):
    port = live.phone().address.port
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 2 * PATIENCE)
    monkeypatch.setattr(connections, limit, value)
    with socket.create_connection((LOOPBACK, port), PATIENCE) as line:
        assert line.recv(1) == b""
