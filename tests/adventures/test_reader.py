from pathlib import Path

import pytest

from tests.support.adventures import START, private, public, read, read_file
from votive.adventures import files, timed
from votive.adventures.paging import paged


def test_each_section_is_read(mill):
    found = read(mill)
    assert (found.title, found.goal) == ("The Dry Mill", ("Stop the wheel before Sunday.",))
    assert len(found.opening) == 2
    assert "it is warm in there" in found.opening[0]
    assert found.warnings == ("Fire", "Crushing")
    assert [(page.title, page.rows) for page in found.sections] == [
        ("Places", (("The loft", "Sacks, stacked like sleepers."),))
    ]
    assert found.foes == (("The millstone", "It is hungry."),)
    assert found.gm_notes == (
        ("Rumours", "The miller never had a wife."),
        ("GM notes", "Zoë is the miller now."),
        ("The twist", "She wants an apprentice."),
    )


@pytest.mark.parametrize(
    "names",
    [
        "Einstieg, Euer Ziel, Inhaltswarnungen, Orte, Fertige Figuren",
        "Introducción, El objetivo, Advertencias, Lugares, Personajes pregenerados",
        "Ouverture, L’objectif, Avertissements, Les lieux, Prétirés",
        "Prologo, Il vostro obiettivo, Avvertenze, Luoghi, Personaggi pronti",
        "Wstęp, Wasz cel, Ostrzeżenia, Miejsca, Gotowe postacie",
        "Abertura, O objetivo de vocês, Avisos, Locais, Personagens prontos",
        "Вступление, Ваша цель, Предупреждения, Места, Готовые персонажи",
    ],
)
def test_the_public_sections_are_known_in_each_language(names):
    def titled(names):
        return read(
            "# Mill\n" + "".join(f"## {name}\nText {n}.\n" for n, name in enumerate(names.split(", ")))
        )

    assert titled(names) == titled("Opening, Goal, Warnings, Places, Characters")
    assert not titled(names).gm_notes


@pytest.mark.parametrize(
    "shape",
    [
        "**{}**",
        "{}",
        "{}:",
        "__{}:__",
        "##{}",
        "##\xa0{}",
        "### {} ###",
        "{}\n-----",
        "== {} ==",
        "1. {}",
        "*{}*",
    ],
)
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_it_reads_alike_however_its_headings_are_typed(shape, case, gap):
    parts = {"Goal": "Stop it.", "GM notes": "It is alive.", "Warnings": "- Fire", "Places": "The loft."}
    loose = "".join(f"{shape.format(case(name))}{gap}{text}\n\n" for name, text in parts.items())
    strict = "".join(f"## {name}\n{text}\n" for name, text in parts.items())
    assert read(START + loose) == read(START + strict)


def test_plain_text_with_every_kind_of_heading():
    found = read_file(Path(__file__).with_name("loose.txt"))
    assert (found.goal, found.warnings) == (("Stop the wheel – before Sunday.",), ("Fire", "body horror"))
    assert [(section.title, len(section.rows)) for section in found.sections] == [("Places", 2)]
    assert "apprentice" not in public(found)


@pytest.mark.parametrize(
    "heading",
    [
        *("## GM notes", "**GM Notes**", "GM NOTES", "gm notes:", "GM’s notes", "G.M. Notes", "GM-notes."),
        *("Notes for the GM", "For the GM only", "GM notes (do not read aloud!)", "## GM ntoes", "GMnotes"),
        *("> **GM notes:** HUSH", "GM notes - HUSH", "**GM notes** HUSH", "GM: HUSH"),
        *("Game Master's Notes", "DM only", "Keeper's notes", "Secrets", "## Spoilers ahead", "🔒 GM notes"),
        *(
            "It is dark. GM note:",
            "<!-- GM only -->",
            "## `Twist`",
            "[Twist]",
            "GM\xa0notes",
            "   GM notes",
            "## Goal (GM only)",
            "GM notes HUSH.",
        ),
        *("## Secret", "**GM notes", "Narrator notes:", "## Notes: for the GM", "**Secret GM background**"),
        *(
            "Notes for the GM, not to be read aloud to any of the players:",
            "<b>GM notes</b>",
            "## Secret history",
        ),
    ],
)
@pytest.mark.parametrize("before", ["", "## Goal\nStop it.\n\n", "## Places\nThe loft.\n"])
def test_nothing_under_a_heading_for_the_gm_is_public(heading, before):
    under = "HUSH one.\n\n### Places\nHUSH two.\n\n**The twist**\n\nHUSH three.\n\nThe end\nHUSH four.\n"
    found = read(f"{START}{before}{heading}\n{under}")
    assert "HUSH" not in public(found)
    assert all(f"HUSH {word}" in repr(found.gm_notes) for word in ("one", "two", "three", "four"))


@pytest.mark.parametrize(
    "label",
    [
        *(
            "Secret:",
            "(GM note:",
            "**Secret**",
            "Secret -",
            "Twist:",
            "Geheimnis:",
            "Hinweis für die SL:",
            "Secreto:",
        ),
        *(
            "Nota del DJ:",
            "Secret\u202f:",
            "Note du MJ :",
            "Segreto:",
            "Sekret:",
            "Dla MG:",
            "Segredo:",
            "Секрет:",
            "Тайна:",
        ),
    ],
)
def test_a_secret_within_a_line_costs_the_table_nothing_else(label):
    line = f"A nurse. {label} HUSH,\n  and HUSH.\n  - HUSH too."
    found = read(f"{START}It is dark. {label} HUSH.\n\nRun.\n## Characters\n- Ines: {line}\n- Bo: A cook.")
    assert found.opening == ("The wheel turns.", "It is dark.", "Run.")
    assert found.sections[0].rows == (("Ines", "A nurse."), ("Bo", "A cook."))
    assert private(found).count("HUSH") == 4


@pytest.mark.parametrize(
    "written",
    [
        "<!-- never closed\n\n## Goal\nHUSH",
        "Dark. %% never closed\n\nHUSH",
        "<details>\n<details>\nx\n</details>\n\n## Goal\nHUSH\n</details>",
        "::: a\n::: b\nx\n:::\nHUSH\n:::",
        "{% hide %}\n\n## Goal\nHUSH\n\n{% endhide %}",
        ">!One.\n\nHUSH!<",
        "Dark.[^1]\n\n[^1]: One.\n\n    HUSH",
        "- >!<!--\n\n## Opening\n\nHUSH -->!<",
        "Dark.^[HUSH]",
        '[The mill](mill.md "HUSH") is dark.',
        "[//]: # (HUSH)",
        "![HUSH](map.png)",
        "| Who | Why |\n|---|---|\n| Ines | HUSH |",
        "```\n## Goal\nHUSH\n```",
        "// one\nDark.\n// HUSH",
        "!!! note\n\n    HUSH.",
        "It was HUSH. (GM only)",
        "It was HUSH. #secret",
        "---\n\nIt was HUSH.",
        "The Twist\nIt was HUSH.",
        "What Marn did\n\nIt was HUSH.",
        "Ending: it was HUSH.",
        "Развязка — это был HUSH.",
        "Это — развязка: был HUSH.",
        "Это — секрет. Это был HUSH.",
        "Вы — гости. Секрет: это был HUSH.",
        "ENDING.\nIt was HUSH.",
        "1. The ending\n\nIt was HUSH.",
        "What really happened?\n\nIt was HUSH.",
        "    It was HUSH.",
        "## Places\n- Loft: Sacks.\n\nEnding: HUSH.",
        "## Goal\nStop it.\n### If they fail\nHUSH",
        "## Places\n### What is down there\nHUSH",
        "## Places {.hidden}\nHUSH",
        "## Act two\n### Goal\nHUSH",
        "## Act two\nGOAL\nHUSH",
        "# Act two\n## Goal\nHUSH",
        "**GM notes**\n\nIt lives.\n\nGoal: HUSH",
        "Dark. GM note: it lives.\nGoal: HUSH",
        "GOAL\nStop it.\n\nTHE MILLER\nHe lives.\n\nGOAL\nHUSH",
        "It was HUSH.\n## Opening\nDark.",
        "[Goal]\nHUSH",
        "> [!note]\n> ## Goal\n> HUSH",
        "<b>The miller</b>\nIt was HUSH.",
    ],
)
def test_what_is_not_known_to_be_public_is_the_gm_s(written):
    found = read(START + written)
    assert ("HUSH" in public(found), "HUSH" in private(found)) == (False, True)
    assert found.opening


@pytest.mark.parametrize(
    "top", ["## HUSH\nHUSH.\n## Goal", "---\nwho: HUSH\n---", "# GM notes\nHUSH", "It was HUSH.\n# Mill"]
)
def test_a_secret_at_the_top_is_neither_the_title_nor_the_opening(top):
    found = read(f"{top}\nIt is dark.", "From the name (2).md")
    assert (found.title, "HUSH" in public(found), "HUSH" in private(found)) == ("From the name", False, True)


def test_the_gm_s_part_of_a_section_costs_the_later_sections_nothing():
    found = read(
        START + "## Places\nThe loft.\n### GM notes\nHUSH\n\n**Twist**\n\nHUSH\n\n---\n## Goal\nStop it."
    )
    assert (found.sections[0].rows, found.goal) == ((("", "The loft."),), ("Stop it.",))


def test_the_writer_is_told_what_was_kept_back_in_words_that_spoil_nothing():
    assert files.outline_of(START + "## Goal\nStop it.\n## GM notes\nHUSH", "").cautions() == []
    cautions = files.outline_of("# Mill\n## HUSH\nHUSH\n## Goal\nStop it. %%HUSH%%", "").cautions()
    assert (len(cautions), "HUSH" in repr(cautions)) == (3, False)


def test_a_character_s_own_goal_is_not_the_adventure_s():
    found = read(START + "## Characters\nInes: A nurse.\nGoal: go home.\n## Goal\nStop it.")
    assert found.goal == ("Stop it.",)
    assert found.sections[0].rows == (("Ines", "A nurse."), ("Goal", "go home."))


@pytest.mark.parametrize(
    "opening",
    [
        "Places like this keep their\nsecrets\nwell. Nobody has a\ngoal\nhere.\n\nRun!",
        "Salt & pepper cost $5 (or 50% more) at #3, and/or 2 < 3.",
        "What?! Well -- yes... at 10:30, -5 °C, 7 ℃, 9 ㎡.",
        "She says: “Come in.” ¿Qué? « Entrez ! » „Herein“ — да.\n\n— Who is there?",
        "The DJ has gone home, and the truth is that nobody minds. 🕯️",
        "Вы — экипаж баржи.\n\nЭто — последний рейс.",
        "水车转了一个星期。「有人吗？」",
        "הגלגל מסתובב כל השבוע. العجلة تدور، والنهر جاف.",
    ],
)
def test_ordinary_prose_is_read_out_whole(opening):
    found = read(f"# The Secret Door\n\n{opening}")
    assert (found.title, " ".join(found.opening)) == ("The Secret Door", " ".join(opening.split()))


@pytest.mark.parametrize(
    "top",
    [
        "Title: Mill",
        "#\xa0Mill",
        "\x1b[32m# Mill\x1b[0m",
        "Mill\n====",
        "**Mill**",
        "=== Mill ===",
        "---\ntitle: Mill\nby: Ann\n---",
    ],
)
def test_a_title_is_found(top):
    found = read(f"{top}\nThe wheel turns.")
    assert (found.title, found.opening) == ("Mill", ("The wheel turns.",))


def test_pages_end_with_sentences_and_lose_no_word():
    text = "Mrs. Ferrow counts the flock by torch. “Is that all?” she asks. " * 20 + "x" * 150
    pages = paged([text], 100)
    assert max(map(len, pages)) <= 100
    assert all(page.endswith(("torch.", "asks.", "x")) for page in pages)
    assert "".join(pages).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    "line",
    [
        "See [the map <!-- on page 3] xyzzy. GM: keep it. -->",
        "=== <!-- === xyzzy -->",
        "A picture ![ <!-- ](map.png) xyzzy -->",
    ],
)
def test_a_span_that_ends_inside_a_comment_gives_none_of_the_comment_away(line):
    found = read(f"{START}{line}")
    assert ("xyzzy" in public(found), "xyzzy" in private(found)) == (False, True)


def test_a_point_in_the_night_ends_where_the_next_section_begins():
    found = read(f"{START}## Timeline\n\n### Midway\n\nThe bell stops.\n\n## GM notes\n\nThe miller did it.")
    assert [note.text for note in timed.notes(found)] == ["The bell stops."]
