"""The GM sees what the table will see, and moves sections either way."""

from tests.support.adventures import add
from tests.support.rig import Rig
from votive.storage.documents import Documents

NEW = "new claus-manor players=Ann adventure='The Dry Mill'"
REVIEW = "review-adventure adventure='The Dry Mill'"


def titles(rig):
    return {"Places", "Rumours"} & set(rig.do(NEW, "read")["text"].splitlines())


def test_the_first_game_by_buttons_shows_what_the_table_will_see_and_no_secret(stocked):
    stocked.choose("Begin a night", "Ten Candles", "The Dry Mill")
    assert "Zoë" not in repr(stocked.display)
    stocked.press("ok")
    shown = repr(stocked.display)
    assert all(words in shown for words in ("Zoë went", "haven’t cut it", "Sunday", "Crushing", "sleepers"))
    assert not any(words in shown for words in ("Rumours", "wife", "twist", "millstone"))
    stocked.press(*["ok"] * 8)
    assert stocked.table.adventures.unreviewed() == ["The Dry Mill"]
    stocked.press("ok")
    assert stocked.display.menu.title == "Who is playing?"
    stocked.restart()
    stocked.choose("Begin a night", "Ten Candles", "The Dry Mill")
    assert stocked.display.menu.title == "Who is playing?"


def test_a_doubled_tap_approves_nothing(stocked):
    stocked.choose("Begin a night", "Ten Candles", "The Dry Mill")
    stocked.press(*["ok"] * 8)
    stocked.do(*("pin ok down", "wait 0.1", "pin ok up", "wait 0.2") * 2)
    assert stocked.table.adventures.unreviewed() == ["The Dry Mill"]


def test_buttons_move_a_section_either_way(stocked):
    stocked.choose("Begin a night", "Ten Candles", "The Dry Mill")
    stocked.press("ok")
    stocked.point_at("The loft")
    stocked.press("next", "ok", "ok")
    assert "sleepers" not in repr(stocked.display)
    stocked.choose("What only the GM")
    assert "Rumours" not in repr(stocked.display)
    stocked.press("ok")
    stocked.point_at("Rumours")
    stocked.press("next", "ok", "ok")
    assert ("a wife" in repr(stocked.display), "twist" in repr(stocked.display)) == (True, False)
    assert titles(stocked) == {"Rumours"}


def test_a_revised_file_replaces_the_old_one_at_the_table(stocked, mill):
    add(stocked, mill.replace("Sunday", "Friday"))
    stocked.choose("Begin a night", "Ten Candles", "The Dry Mill (2)")
    stocked.press("ok")
    stocked.choose("Replace")
    stocked.press("ok", "ok")
    assert stocked.table.adventures.own_names() == ["The Dry Mill"]
    assert "Friday" in stocked.do(NEW, "read 'The Dry Mill'")["text"]


def test_choices_are_remembered_and_carried_with_the_folder_s_documents(stocked, tmp_path):
    assert titles(stocked) == {"Places"}
    assert "Rumours" not in stocked.do(REVIEW)["text"]
    assert "5. Rumours (GM only)" in stocked.do(f"{REVIEW} secrets=yes")["text"]
    assert "from 1 to 8" in stocked.refuse(f"{REVIEW} show=5 hide=9")
    stocked.do(f"{REVIEW} show=5 hide=4")
    with Rig(tmp_path / "other") as other:
        for path in Documents(stocked.options.data, "adventures").paths():
            Documents(other.options.data, "adventures").add(path.name, path.read_bytes())
        assert (titles(other), other.table.adventures.unreviewed()) == ({"Rumours"}, [])
        other.restart()
        assert "a wife" in other.do("read Rumours")["text"]


def test_a_revision_with_a_new_title_keeps_what_was_hidden(stocked, mill, tmp_path):
    stocked.do(f"{REVIEW} hide=4")
    (tmp_path / "new.md").write_text(mill.replace("The Dry Mill", "The Wet Mill"), "utf-8")
    stocked.do(f"add-adventure file={tmp_path}/new.md replace='The Dry Mill'")
    pages = stocked.do(NEW.replace("Dry", "Wet"), "read")["text"].splitlines()
    assert ("The Wet Mill" in pages, "Places" in pages) == (True, False)


def test_a_revision_keeps_what_was_hidden_and_shares_no_new_words(stocked, mill, tmp_path):
    stocked.do(f"{REVIEW} show=5 hide=4")
    (tmp_path / "new.md").write_text(mill.replace("a wife", "a soul").replace("Sacks", "Bags"), "utf-8")
    stocked.do(f"add-adventure file={tmp_path}/new.md replace='The Dry Mill'")
    assert (titles(stocked), stocked.table.adventures.unreviewed()) == (set(), ["The Dry Mill"])


def test_a_russian_sentence_that_may_be_a_label_goes_back_into_the_opening_whole(rig):
    opening = ("Колесо крутится.", "Мельница — старое здание.", "Вокруг тихо.")
    add(rig, "\n\n".join(("# Ночь", *opening)))
    assert rig.table.adventures.named("Ночь").opening == opening[:1]
    rig.do("review-adventure adventure=Ночь show=2")
    assert rig.table.adventures.named("Ночь").opening == opening
