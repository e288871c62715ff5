from tests.phones.rigs import Live
from votive.features.phones.forms import MOVED_ON


def test_the_gm_adds_and_reads_an_adventure_and_a_player_sends_a_line(tmp_path, mill):
    with Live(tmp_path / "data") as live:
        live.do("new ten-candles players=Ann,Bo")
        gm = live.seat("GM")
        added = gm.http.post("/adventures?file=mill.md", content=mill.encode("utf-16")).json()
        assert ("The Dry Mill" in added["news"], len(added["review"]["cautions"])) == (True, 1)
        assert "Mill" not in gm.state["notice"]
        gm.act("new", game="ten-candles", players=["Ann", "Bo"], adventure="The Dry Mill", safety=True)
        ann = live.seat("Ann")
        assert "GM" in ann.refused("next")
        assert ann.http.get("/adventures?name=The Dry Mill").status_code == 403
        for path in ("/adventures", "/adventures/move", "/adventures/approve"):
            assert ann.http.post(path, content=mill).status_code == 403

        seen = gm.state["revision"]
        gm.act("next")
        assert gm.refused("next", revision=seen) == str(MOVED_ON)
        ann.act("add-limit", text="Spiders", revision=seen)

        assert "Spiders" in str(ann.get("/pages"))
        assert "apprentice" in str(gm.get("/pages"))
        assert "The Dry Mill" in ann.http.get("/chronicle").text
        assert b"apprentice" not in ann.heard
