import json
import random
import shlex

import pytest
from markdown_it import MarkdownIt

from tests.support import nights
from tests.support.audio import leave_message, tone
from tests.support.backups import command
from tests.support.race_to_thirty import GAME as RACE
from votive import games
from votive.chronicle.export import FORMATS, render
from votive.chronicle.snapshot import Snapshot
from votive.cli.game.random_play import play_at_random
from votive.core.refusal import Refusal

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TYPED = (
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "{{ 7 * 7 }} &amp; {% raw %}",
    "![a](b) [c](d) <b@example.org>",
    "# *a* _b_ `c` ~~d~~ | \\",
    "1. first",
    "- - -",
    "> 灯火 مرحبا 🕯",
)


@pytest.fixture
def night(rig):
    rig.do("new ten-candles players=Ann,Bo,Zoë")
    nights.write_cards(rig)
    return rig


def faces(line):
    return [die["face"] for die in line["dice"]]


def test_a_night_is_told_in_chapters_that_end_with_their_candle(night, export):
    nights.play_to_the_end(night)
    told = export.json
    titles = [chapter["title"] for chapter in told["chapters"]]
    assert titles[:3] == ["Scene 1", "Truths before scene 2", "Scene 2"]
    assert titles[-2:] == ["Scene 10", "The dark"]
    scenes = [chapter for chapter in told["chapters"] if chapter["title"].startswith("Scene")][:-1]
    assert [scene["lights"] for scene in scenes] == list(range(10, 1, -1))
    assert {(scene["lines"][0]["kind"], scene["lines"][-1]["kind"]) for scene in scenes} == {
        ("scene", "snuff")
    }
    assert told["finished"]
    for format in FORMATS:
        assert nights.TRUTHS[0] in export(format)
        assert "Marit Hale" in export(format)


def test_rolls_keep_their_dice_burned_cards_their_words_and_the_chart_the_pool(night, export):
    night.do("dice 6 1 1 2 2 3 3 4 4 5", "roll who=Ann", "dice 1 6", "burn", "accept")
    night.do("dice 6 1 1 1 2 2 2 2 2", "roll who=Bo", "accept", "snuff", "undo")
    first, again, _ = (line for line in export.lines if line["kind"] == "roll")
    assert (faces(first), faces(again)) == ([6, 1, 1, 2, 2, 3, 3, 4, 4, 5], [6, 1, 6, 2, 2, 3, 3, 4, 4, 5])
    assert [die["mark"] for die in first["dice"][:4]] == ["hit", "lost", "lost", ""]
    assert [line["card"]["text"] for line in export.lines if line["card"]] == ["Steady"]
    (chart,) = export.json["charts"]
    assert [(point["rolls"], point["value"]) for point in chart["points"]] == [(0, 10), (2, 9), (3, 6)]
    assert 'd="M0 0H0V0H2V1H3V4H4"' in export("html")
    assert "`6 1 1 2 2 3 3 4 4 5`" in export("markdown")
    assert "goes out" not in export("json"), "an undone move is no part of the record"


def test_a_death_is_remembered_with_the_character_unless_they_are_revived(night, export):
    night.do("kill who=Ann", "kill who=Bo", "revive who=Bo")
    assert ["Marit Hale" in who["fate"] for who in export.json["players"]] == [True, False, False]


def test_real_dice_get_no_faces_that_nobody_entered(night, export):
    night.do("set real_dice=yes", "roll who=Ann sixes=2 ones=1")
    assert sorted(faces(export.lines[-1]), key=str) == [1, 6, 6, *[None] * 7]


def test_an_unused_brink_appears_only_once_the_gm_reveals_it(night, export):
    def formats_with(words):
        return sum(words in export(format) for format in FORMATS)

    night.do("card kind=brink who=GM text='They wear our faces'")
    night.do("fix-stack who=Ann cards=brink", "dice" + " 2" * 20, "roll who=Ann")
    assert formats_with("lifeboat") == 0
    night.do("brink", "undo")
    assert formats_with("lifeboat") == 0
    night.do("redo", "accept")
    nights.play_to_the_end(night)
    unused = ("rations", "open the door", "wear our faces")
    assert [formats_with(words) for words in ("lifeboat", *unused)] == [3, 0, 0, 0]
    night.do("reveal")
    assert [formats_with(words) for words in unused] == [3, 3, 3]


def test_notes_that_no_view_shows_stay_out(night, export):
    night.table.write_notes({"phone/Ann": "token-for-a-phone"})
    assert not any("token-for" in export(format) for format in FORMATS)


@pytest.mark.parametrize("typed", TYPED)
def test_typed_text_stays_text(rig, export, typed):
    def play(text):
        rig.do(shlex.join(["new", "ten-candles", f"players={text},Bo"]))
        nights.write_cards(rig, {text: (text[:-1], *[text] * 5)})
        rig.do(shlex.join(["remember", f"who={text}", f"text={text}\n{text}"]))
        rig.do("dice 6 1 2 2 2 2 2 2 2 2 2", shlex.join(["roll", f"who={text}"]), "burn", "snuff")
        rig.do(shlex.join(["truth", f"text={text}"]))
        return export.parse(export("html")), export.parse(MARKDOWN.render(export("markdown")))

    for harmless, page in zip(play("Placeholder"), play(typed), strict=True):
        assert [tag for tag, _ in page.tags] == [tag for tag, _ in harmless.tags]
        assert page.text.count(typed) >= harmless.text.count("Placeholder") > 8
    assert export.json["players"][0]["name"] == typed


def test_bare_addresses_do_not_become_links_in_markdown(night, export):
    night.do("snuff", "truth text='See https://example.org, www.example.org or a@example.org'")
    assert r"https\://example.org, www\.example.org or a\@example.org" in export("markdown")


def test_a_message_is_sealed_until_the_end_and_needs_no_program_and_no_fetching(night, export, monkeypatch):
    leave_message(night, "Bo", tone(3))
    assert [who["message_seconds"] for who in export.json["players"]] == [None] * 3
    assert "data:audio" not in command("export", "--data-dir", night.options.data)
    night.do(*(f"kill who={seat.name}" for seat in night.table.view().seats if seat.standing != "out"))
    monkeypatch.setenv("PATH", "")
    tags = export.parse(export("html")).tags
    (source,) = (attrs["src"] for _, attrs in tags if "src" in attrs)
    assert source.startswith("data:audio/mpeg;base64,")
    assert all(attrs["href"].startswith("#") for _, attrs in tags if "href" in attrs)
    assert [who["message_seconds"] for who in export.json["players"]] == [None, 3, None]


def test_a_snapshot_is_untouched_by_later_play_and_renders_more_than_once(night, export, tmp_path):
    before = {format: export(format).encode() for format in FORMATS}
    snapshot = Snapshot(night.table.record())
    night.do("roll who=Ann", "character who=Ann name=Changed")
    assert {format: b"".join(render(snapshot, format)) for format in FORMATS} == before
    with pytest.raises(Refusal, match="html, markdown, json or mp3"):
        render(snapshot, "pdf")


def test_the_appendix_keeps_sheets_and_leaves_out_odds_and_reference_cards(rig, export):
    rig.do("new claus-manor players=Ann,Bo", "dice 6", "spirit who=Ann")
    assert [page["title"] for page in export.json["pages"]] == ["Ann's sheet"]


@pytest.mark.parametrize("game", [*games.catalog().values(), RACE], ids=lambda game: game.id)
@pytest.mark.parametrize("seed", range(3))
def test_every_game_has_a_chronicle_that_leaves_out_only_what_the_game_says_to(game, seed, tmp_path, export):
    tables = []
    play_at_random(game, tmp_path / "random", random.Random(seed), steps=40, watch=tables.append)
    record = tables[-1].record()
    snapshot = Snapshot(record)
    page, notes, data = (b"".join(render(snapshot, format)).decode() for format in FORMATS)
    tolds = [told for _, move, _ in record.retell() for told in move if told.text]
    told = json.loads(data)
    lines = [line for chapter in told["chapters"] for line in chapter["lines"]]
    # A correction can take back the end of a scene, and nothing else.
    said = [each.text for each in tolds if each.cue != "snuff" and (each.cue != "death" or each.who)]
    assert [line["text"] for line in lines if line["text"] in said] == said
    left_out = [line for line in lines if line["bookkeeping"] or line["passing"]]
    wanted = {line["words"] if line["number"] else line["text"] for line in lines if line not in left_out}
    wanted |= {line["story"] for line in lines}
    unwanted = {line["text"] for line in left_out} - wanted
    for text in (export.parse(page).text, export.parse(MARKDOWN.render(notes)).text):
        assert [sentence for sentence in wanted if sentence not in text] == []
        assert [sentence for sentence in unwanted if sentence in text] == []
    charted = [who["name"] for who in told["players"]] if game is RACE else [""]
    assert [chart["who"] for chart in told["charts"]] == charted
