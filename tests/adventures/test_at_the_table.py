import json
import shutil
from itertools import groupby

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.adventures import add
from tests.support.race_to_thirty import GAME
from tests.support.rig import Rig
from votive.chronicle.export import FORMATS, render
from votive.chronicle.snapshot import Snapshot
from votive.console.dialogs import PageDialog
from votive.core.action import GM, GUEST, TABLE, Action, player
from votive.core.refusal import Refusal

NEW = "new ten-candles players=Ann,Bo adventure='The Dry Mill'"
SECRETS = ("miller now", "apprentice", "millstone", "twist", "Rumours", "a wife")


def page(rig):
    return rig.table.view().prompt


def exported(rig, format):
    return b"".join(render(Snapshot(rig.table.record()), format)).decode()


@pytest.mark.parametrize("game", ["ten-candles", "claus-manor", "10acity-lite", "candle-in-the-dark"])
def test_the_safety_step_and_the_opening_are_read_out_by_ok_alone(stocked, game):
    facts = stocked.do(f"new {game} players=Ann,Bo")["facts"]
    assert not stocked.table.reading
    stocked.do(f"new {game} players=Ann,Bo adventure='The Dry Mill' safety=yes")
    pages = []
    while stocked.table.reading:
        pages.append(page(stocked))
        assert (stocked.table.view().stage, stocked.facts) == ("setup", facts)
        stocked.press("ok")
    starts = [
        "Fire. Crushing.",
        "A line never",
        "You can add",
        "Everything stops",
        "The wheel",
        "Nobody has",
        "Stop the",
    ]
    assert [text[: len(start)] for text, start in zip(pages, starts, strict=True)] == starts
    assert stocked.facts == facts


def test_the_page_and_the_adventure_outlast_a_restart_and_the_file(stocked):
    stocked.do(NEW, "next")
    shutil.rmtree(stocked.options.data / "adventures")
    stocked.restart()
    assert page(stocked).startswith("Nobody has")
    assert "stacked like sleepers" in stocked.do("read Places")["text"]


def test_holding_back_turns_back_even_from_just_past_the_last_page(stocked):
    stocked.do(NEW, "next", "next", "next")
    assert not stocked.table.reading
    stocked.hold("back")
    assert page(stocked).startswith("Stop the")
    stocked.do("hold back", "hold back")
    assert page(stocked).startswith("The wheel")


@pytest.mark.parametrize("turn", ["next", "previous", "skip", "roll who=Ann"])
def test_an_undo_goes_back_to_the_page_that_was_up_and_a_redo_leaves_it_again(stocked, turn):
    stocked.do(NEW, "next", turn)
    after = stocked.table.view()
    stocked.do("undo")
    stocked.restart()
    assert page(stocked).startswith("Nobody has")
    stocked.do("redo")
    assert stocked.table.view() == after


def test_a_stored_game_that_has_its_page_in_a_note_goes_on_from_there(stocked):
    stocked.do(NEW)
    stocked.table.write_notes({"table/prologue": '{"page":1,"moves":1,"turns":1}'})
    stocked.restart()
    assert page(stocked).startswith("Nobody has")
    stocked.do("previous")
    assert page(stocked).startswith("The wheel")


def test_a_doubled_tap_turns_one_page(stocked):
    stocked.do(NEW, *("pin ok down", "wait 0.1", "pin ok up", "wait 0.2") * 2)
    assert page(stocked).startswith("Nobody has")


def test_other_presses_say_what_to_do_and_timers_wait(stocked):
    facts = stocked.do(NEW, "set burn_down=yes")["facts"]
    for gesture in ("press roll", "press seat1", "hold seat2", "hold burn", "press next"):
        assert "Listen for now" in stocked.do(gesture)["notice"]
    assert stocked.do("wait 40000")["facts"] == facts
    assert stocked.do("skip", "wait 40000")["facts"]["candles"] < 10


def test_the_gm_s_move_ends_the_reading_and_a_player_s_waits(stocked):
    stocked.do(NEW + " safety=yes", "character who=Ann name=Ines", "join name=Cy")
    with pytest.raises(Refusal, match="still reading"):
        stocked.table.do(Action("roll", actor=player("Ann")))
    assert stocked.table.reading
    stocked.do("roll who=Ann")
    stocked.restart()
    assert not stocked.table.reading


def test_the_opening_waits_until_the_game_is_ready_for_it(tmp_path, mill):
    def view(situation):
        return replace(
            GAME.view(situation), before_opening=not any(GAME.facts(situation.state)["scores"].values())
        )

    with Rig(tmp_path, catalog={GAME.id: replace(GAME, view=view)}) as rig:
        add(rig, mill)
        rig.do("new players=Ann adventure='The Dry Mill' safety=yes")
        assert page(rig) == "Fire. Crushing."
        rig.do("skip")
        assert not rig.table.reading
        rig.do("throw who=Ann")
        assert page(rig).startswith("The wheel")
        rig.hold("back")
        assert (rig.table.reading, rig.facts["scores"]) == (False, {})


def test_a_move_before_the_game_is_ready_ends_the_safety_step_and_leaves_the_opening_to_come(tmp_path, mill):
    def view(situation):
        return replace(GAME.view(situation), before_opening=not GAME.facts(situation.state)["scores"])

    with Rig(tmp_path, catalog={GAME.id: replace(GAME, view=view)}) as rig:
        add(rig, mill)
        rig.do("new players=Ann adventure='The Dry Mill' safety=yes", "throw who=Ann")
        assert page(rig).startswith("The wheel")


def test_an_adventure_is_chosen_with_buttons_and_brings_the_safety_step(rig):
    rig.choose(
        "Begin a night", "Claus Manor", "The Thirteenth Place", "Add one", "Done", "As long", "Votive's", "No"
    )
    assert (rig.facts["game"], rig.table.view().chapter) == ("claus-manor", "Before we begin")
    rig.choose("Games", "New game")
    rig.fill("Game", "Ten Candles")
    rig.fill("More options", "Yes")
    rig.fill("Adventure", "The Salt Stair")
    rig.fill("Begin with the safety step", "No")
    rig.press("roll")
    assert "table/safety" not in rig.table.notes
    assert "The Salt Stair" in rig.do("read")["text"]


def test_a_long_paragraph_is_whole_on_its_page_and_in_rows_that_fit_on_the_screen(rig):
    notes = "The wheel has turned all week. " * 60
    add(rig, f"Long\n\nIt begins.\n\nGM notes: {notes}")
    rig.do("new claus-manor players=Ann adventure=Long")
    (whole,) = rig.table.gm_pages()
    assert [text for _, text in whole.rows] == [notes.strip()]
    rows = [row.value for row in PageDialog(whole.title, whole.rows).menu().rows]
    assert (" ".join(rows), max(map(len, rows)) <= 300) == (notes.strip(), True)


def test_only_the_gm_is_given_the_notes_and_the_foes(stocked):
    table = stocked.table
    stocked.do(NEW + " safety=yes")
    seen = ""
    while table.reading:
        for actor in (TABLE, GUEST, player("Ann")):
            seen += msgspec.json.encode((table.view(actor), table.pages(actor), table.offers(actor))).decode()
        stocked.do("next")
    seen += "".join(exported(stocked, format) for format in FORMATS) + stocked.do("read")["text"]
    assert "sleepers" in seen
    assert [secret for secret in SECRETS if secret in seen] == []
    assert all(secret in repr(table.pages(GM)) for secret in SECRETS)


def test_the_table_shows_the_notes_only_after_a_warning(stocked):
    stocked.do(NEW)
    stocked.choose("Look up", "GM notes")
    assert "miller" not in repr(stocked.display)
    stocked.press("ok")
    stocked.choose("GM notes")
    assert "miller now" in repr(stocked.display.menu)


def test_nothing_stored_tells_who_wrote_a_line(tmp_path):
    def stored(folder, *authors):
        with Rig(tmp_path / folder) as rig:
            rig.do("new ten-candles players=Ann,Bo safety=yes")
            for name, text in zip(authors, ("Spiders", "Dogs"), strict=True):
                rig.table.do(Action("add-limit", {"text": text}, player(name), id=f"from {name}"))
                assert not rig.table.has_played(f"from {name}")
            assert "Spiders" not in repr(rig.display)
            rig.do("next")
            assert page(rig) == "Line: Dogs. Line: Spiders."
            return [entry[:4] for entry in rig.table.journal.entries[1:]]  # The first has a random id.

    assert stored("one", "Ann", "Bo") == stored("other", "Bo", "Ann")


def test_a_line_can_be_added_all_night_and_is_announced_a_little_later(rig):
    rig.do("new claus-manor players=Ann,Bo")
    assert "safety=yes" in rig.refuse("add-limit text=Spiders")
    assert "add-limit" not in rig.do("help")["text"]
    rig.do("new claus-manor players=Ann,Bo safety=yes", "skip", "pause")
    for text in ("Spiders", "spiders"):
        rig.table.do(Action("add-limit", {"kind": "veil", "text": text}, player("Bo")))
    assert rig.do("wait 19")["notice"] == ""
    assert "has been added" in rig.do("wait 41")["notice"]
    assert rig.do("read veils")["text"].split()[3:] == ["Veil", "Spiders"]
    assert "Spiders" not in exported(rig, "json")
    assert "Spiders" not in rig.do("remove-limit which='Veil: Spiders'", "read veils")["text"]


def send_a_line(rig, text):
    rig.table.do(Action("add-limit", {"text": text}, player("Bo")))


def on_show(rig):
    return repr([(rig.table.pages(actor), rig.table.offers(actor)) for actor in (TABLE, GM, player("Ann"))])


def test_each_line_shows_nowhere_until_its_own_announcement(rig):
    rig.do("new claus-manor players=Ann,Bo safety=yes", "skip")
    send_a_line(rig, "Spiders")
    for _ in range(61):
        assert "Spiders" not in on_show(rig)
        if "has been added" in rig.do("wait 1")["notice"]:
            break
    assert "Spiders" in on_show(rig)
    send_a_line(rig, "Dogs")
    rig.do("wait 19")
    send_a_line(rig, "Wasps")
    rig.do("wait 19")
    assert "Wasps" not in on_show(rig)
    rig.do("wait 42")
    assert all(text in on_show(rig) for text in ("Spiders", "Dogs", "Wasps"))


def test_an_unannounced_line_outlasts_a_restart_and_a_change_of_game(rig):
    rig.do("new claus-manor players=Ann,Bo safety=yes", "skip")
    send_a_line(rig, "Spiders")
    assert rig.do("new claus-manor players=Ann,Bo safety=yes", "skip", "wait 61")["notice"] == ""
    assert "Spiders" not in on_show(rig)
    rig.do("open 1")
    rig.restart()
    assert "Spiders" not in on_show(rig)
    assert "has been added" in rig.do("wait 61")["notice"]
    assert "Spiders" in on_show(rig)


def test_a_typed_line_can_be_read_and_removed_at_once(rig):
    rig.do("new claus-manor players=Ann,Bo safety=yes", "skip", "add-limit text=Spiders")
    assert "Spiders" in rig.do("read veils")["text"]
    assert "Spiders" not in rig.do("remove-limit which='Line: Spiders'", "wait 61", "read veils")["text"]


def test_the_adventure_and_the_scene_s_title_head_the_chronicle_as_typed(rig):
    rig.do("new ten-candles players=Ann")
    assert json.loads(exported(rig, "json"))["adventure"] is None
    add(rig, "# <3 Mill\n\nIt turns & 1 < 2.")
    rig.do("new ten-candles players=Ann adventure='<3 Mill'", "roll who=Ann", "scene-title text=<u>Loft")
    found = json.loads(exported(rig, "json"))
    assert (found["title"], found["adventure"], found["opening"]) == (
        "Ten Candles",
        "<3 Mill",
        ["It turns & 1 < 2."],
    )
    assert (found["chapters"][-1]["title"], found["chapters"][-1]["scene_title"]) == ("Scene 1", "<u>Loft")
    for format in ("html", "markdown"):
        text = exported(rig, format)
        assert all(f"&lt;{words}" in text for words in ("3 Mill", " 2.", "u&gt;Loft"))
        assert "<u>" not in text


def test_a_guided_set_up_reads_the_opening_part_way_through_and_goes_on(stocked):
    stocked.do(NEW + " guided=yes")
    seen = []
    while stocked.facts["phase"] == "setup":
        seen.append(stocked.table.reading)
        stocked.do("next")
    assert [reading for reading, _ in groupby(seen)] == [False, True, False]
    assert sum(seen) == 3
