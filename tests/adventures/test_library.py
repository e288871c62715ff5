import json
import subprocess
import sys
from collections import Counter

from tests.support.adventures import CASES, add
from votive.features import context
from votive.storage.documents import Documents
from votive.storage.folder import DataFolder, Taken
from votive.table import adventure_copy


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


def test_one_s_own_is_offered_for_any_game_once_it_has_been_looked_through(stocked):
    assert "The Dry Mill" not in offered(stocked, "claus-manor")
    stocked.do("review-adventure adventure='The Dry Mill'")
    assert all("The Dry Mill" in offered(stocked, game) for game in stocked.catalog)


def test_adding_keeps_every_different_adventure_and_no_copy(stocked, mill):
    folder = stocked.options.data / "adventures"
    (folder / "the-dry-mill (2).md").write_text("Another\n\nIt only has the file's name.")
    for text in (mill.replace("\n", "\r\n"), mill.replace("Sunday", "Friday"), "../../x\n\nIt begins."):
        add(stocked, text)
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
    bad.write_bytes((CASES / "word.docx").read_bytes())
    assert (
        "harbour bell"
        in stocked.do("new claus-manor players=Ann adventure='The Tide Bell'", "read tide")["text"]
    )


def test_a_big_file_in_the_folder_is_read_off_the_loop_and_backed_up_as_text(rig, mocker):
    folder = rig.options.data / "adventures"
    folder.mkdir()
    (folder / "Bell.md").write_text(f"It rings.\n\n![](data:image/png;base64,{'A' * 2_000_000})")
    assert rig.table.adventures.own_names() == []
    started = mocker.spy(context, "in_thread")
    rig.do("wait 3")
    started.spy_return.result(30)
    assert rig.table.adventures.entries()["Bell"].load().opening == ("It rings.",)
    assert [path.name for path in Documents(rig.options.data, "adventures").paths()] == ["Bell.md.md"]
    rig.do("delete-adventure adventure=bell")
    assert list(folder.iterdir()) == []


def test_a_pdf_with_no_ending_is_not_read_on_the_loop(rig):
    folder = rig.options.data / "adventures"
    folder.mkdir()
    (folder / "Bell").write_bytes((CASES / "printed.pdf").read_bytes())
    assert rig.table.adventures.own_names() == []
    rig.table.adventures.read_new_files()
    assert rig.table.adventures.own_names() == ["The Tide Bell"]


def test_ours_cannot_be_changed_and_nothing_is_deleted_unnamed(stocked):
    for line in ("delete-adventure adventure", f"add-adventure file={CASES}/overview-only.md replace"):
        assert "comes with Votive" in stocked.refuse(f"{line}='The Salt Stair'")
    assert "adventure=" in stocked.refuse("delete-adventure")
    assert stocked.table.adventures.own_names() == ["The Dry Mill"]


def test_a_bad_file_replaces_nothing(stocked, tmp_path):
    (tmp_path / "empty.md").touch()
    assert "empty" in stocked.refuse(f"add-adventure file={tmp_path}/empty.md replace='The Dry Mill'")
    assert stocked.table.adventures.own_names() == ["The Dry Mill"]


def test_a_page_of_an_unknown_kind_in_an_older_game_is_now_the_gm_s():
    pages = [
        {"title": title, "rows": [["", text]]} for title, text in (("Places", "A loft."), ("Twist", "HUSH"))
    ]
    copy = {"title": "Mill", "opening": ["Dark."], "sections": pages, "gm_notes": [["", "A note."]]}
    notes = {adventure_copy.NOTE: json.dumps(copy)}
    assert [page.title for page in adventure_copy.public_pages(notes)] == ["Mill", "Places"]
    assert adventure_copy.gm_pages(notes)[0].rows == (("Twist", "HUSH"), ("", "A note."))


def test_the_parser_is_not_loaded_until_an_adventure_is_chosen(tmp_path):
    script = (
        "import sys; from tests.support.rig import Rig\n"
        f"with Rig({str(tmp_path)!r}) as rig: rig.do('new ten-candles players=Ann', 'help')\n"
        "sys.exit('markdown_it' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
