import subprocess
import sys
from collections import Counter

from msgspec.structs import replace

from docs.examples.race_to_thirty import GAME, throw
from tests.support.rig import Rig
from votive.core.action import Action
from votive.core.move import Verb
from votive.storage.folder import DataFolder, Taken


def offered(rig, game):
    (field,) = (field for field in rig.table.offer("new", {"game": game}).fields if field.key == "adventure")
    return [choice.value for choice in field.choices]


def test_each_of_ours_is_whole_and_offered_only_for_its_own_game(rig):
    entries = rig.table.adventures.entries()
    assert Counter(entry.game for entry in entries.values()) == dict.fromkeys(rig.catalog, 1) | {
        "ten-candles": 3
    }
    for name, entry in entries.items():
        found = entry.load()
        assert found.title == name
        assert all((found.goal, found.warnings, found.gm_notes, len(found.sections) == 2))
        assert [game for game in rig.catalog if name in offered(rig, game)] == [entry.game]


def test_one_s_own_is_offered_for_any_game(stocked):
    assert all("The Dry Mill" in offered(stocked, game) for game in stocked.catalog)


def test_adding_keeps_every_different_adventure_and_no_copy(stocked, mill):
    folder = stocked.options.data / "adventures"
    (folder / "the-dry-mill-2.md").write_text("Another\n\nIt only has the file's name.")
    for text in (mill.replace("\n", "\r\n"), mill.replace("Sunday", "Friday"), "../../x\n\nIt begins."):
        stocked.table.do(Action("add-adventure", {"file": text}))
    entries = stocked.table.adventures.entries()
    assert [name for name, entry in entries.items() if not entry.game] == [
        *("../../x", "Another", "The Dry Mill", "The Dry Mill (2)")
    ]
    assert "Friday" in entries["The Dry Mill (2)"].load().goal[0]
    assert len(list(folder.iterdir())) == 4


def test_nothing_is_added_to_a_folder_that_is_not_ours(rig, mill, tmp_path, mocker):
    (tmp_path / "mill.md").write_text(mill, encoding="utf-8")
    mocker.patch.object(DataFolder, "claim", side_effect=Taken("another Votive is playing"))
    assert "another Votive" in rig.refuse(f"add-adventure file={tmp_path}/mill.md")
    assert not (rig.options.data / "adventures").exists()


def test_an_unreadable_file_costs_only_itself_and_one_notice(stocked):
    bad = stocked.options.data / "adventures/notes.docx"
    bad.write_bytes(b"PK\x03\x04\0")
    new = "new claus-manor players=Ann adventure='the dry mill'"
    assert "notes.docx" in stocked.do(new)["notice"]
    assert stocked.do(new)["notice"] == ""
    bad.write_text("Mended\n\nIt begins.")
    assert "Mended" in offered(stocked, "claus-manor")


def test_a_game_s_own_verb_of_the_same_name_is_the_one_played(tmp_path):
    game = replace(GAME, verbs=(Verb("add-adventure", "Mine", throw),))
    with Rig(tmp_path, catalog={game.id: game}) as rig:
        assert rig.do("new players=Ann", "dice 7", "add-adventure who=Ann")["facts"]["scores"] == {"Ann": 7}
        assert rig.table.verbs.count("add-adventure") == 1


def test_the_parser_is_not_loaded_until_an_adventure_is_chosen(tmp_path):
    script = (
        "import sys; from tests.support.rig import Rig\n"
        f"with Rig({str(tmp_path)!r}) as rig: rig.do('new ten-candles players=Ann', 'help')\n"
        "sys.exit('markdown_it' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
