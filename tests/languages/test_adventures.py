"""Each translated adventure plays as its English one does."""

import re
from pathlib import Path

import msgspec
import pytest

from tests.support import pseudo
from votive import games
from votive.adventures import files, timed
from votive.cli.game.bare_table import BareTable
from votive.core import language
from votive.core.action import Action
from votive.core.documents.entries import read_all
from votive.core.settings import LANGUAGES, Settings
from votive.games.candle_in_the_dark import words
from votive.storage import catalogs
from votive.table import adventure_copy

CATALOG = games.catalog()
BUNDLED = Path(__file__).parents[2] / "assets/adventures"
TRANSLATIONS = sorted(BUNDLED.glob("*/*.*.md"))


def original(path):
    return path.with_name(path.name.partition(".")[0] + ".md")


def read(path):
    return files.outline_of(path.read_text("utf-8"), "").adventure()


def without_names(value):
    """Ids start with a small letter, and stay. Names start with a capital."""
    if isinstance(value, dict):
        return sorted(([without_names(key), without_names(each)] for key, each in value.items()), key=repr)
    if isinstance(value, list | tuple):
        return [*map(without_names, value)]
    return "a name" if isinstance(value, str) and value[:1].isupper() else value


def layout(adventure):
    """How much is in each part. A public line that looks secret would move to the GM's notes."""
    parts = ("opening", "goal", "warnings", "foes", "gm_notes")
    sizes = {part: len(getattr(adventure, part)) for part in parts}
    sizes |= {page.title: [bool(label) for label, _ in page.rows] for page in adventure.sections}
    return sizes | {"timed notes": [note.candles for note in timed.notes(adventure)]}


def played(path, code, data):
    """What taking each character and bringing in each foe records."""
    game = CATALOG[path.parent.name]
    data.mkdir()
    table = BareTable(data, CATALOG, Settings(language=code))
    catalogs.switch_to(code)
    table.do(Action("new", {"game": game.id, "players": "Ann", "adventure": read(original(path)).title}))
    adventure = adventure_copy.of(table.notes)
    cast = read_all(adventure.characters, game.ready_made.character)
    foes = read_all(adventure.foes, game.ready_made.foe)
    actions = [Action("play-as", {"who": "Ann", "character": name}) for name in cast]
    actions += [Action("foe", {"name": name}) for name in foes if game.ready_made.foe.numbers]
    for action in actions:
        table.do(action)
    events = (event for move in table.record().moves[1:] for event in msgspec.json.decode(move.body))
    # A translated opening may take more pages, or fewer.
    moves = [without_names(event) for event in events if event["type"] != "table/page-turned"]
    table.close()
    return {
        "faults": [fault for entry in cast.values() for fault in game.ready_made.faults(entry)],
        "entries": [(each.numbers, each.words, [*each.lists]) for each in (*cast.values(), *foes.values())],
        "moves": moves,
    }


@pytest.mark.parametrize("path", TRANSLATIONS, ids=lambda path: path.stem)
def test_a_translation_has_the_same_parts_characters_foes_and_timed_notes(path, tmp_path):
    english, code = original(path), path.suffixes[0][1:]
    assert layout(read(path)) == layout(read(english))
    translated, wanted = played(path, code, tmp_path / code), played(english, "en", tmp_path / "en")
    for part in wanted:
        assert translated[part] == wanted[part]


@pytest.mark.parametrize("game", ["10acity-lite", "candle-in-the-dark"])
def test_no_foe_that_is_named_inside_sentences_starts_with_an_article(game):
    article = re.compile("(The|Der|Die|Das|El|Los|Las?|Les?|Il|Lo|Gli|[OA]s?) |L['’]")
    foes = [name for path in BUNDLED.glob(f"{game}/*.md") for name, _ in read(path).foes]
    assert len(foes) > len(LANGUAGES)
    assert [*filter(article.match, foes)] == []


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {language.ENGLISH}))
def test_each_game_has_a_translated_adventure(code):
    assert {path.parent.name for path in TRANSLATIONS if path.suffixes[0] == f".{code}"} == {*CATALOG}


def in_pseudo(text, terms):
    """Only the words of the rules, and the bloodlines' own names."""
    text = re.sub(r"(\d) (hit points?|dice|points)( each)?", r"\2 \1", text)
    labels = {label.text for label in (*terms.values(), *words._OWN_NAMES.values())}
    labels = {label.lower(): label for label in (*labels, "Abilities", "Skills", "Tags", "Gear")}
    labels |= {"hit point": "Hit points", "points": "Armor points"}
    either = "|".join(sorted(labels, key=len, reverse=True))
    return re.sub(rf"(?i)\b({either})\b", lambda found: pseudo.pseudo(labels[found[0].lower()]), text)


@pytest.mark.parametrize("game", ["claus-manor", "10acity-lite", "candle-in-the-dark"])
def test_the_rules_words_are_read_in_the_tables_language(game):
    reader = CATALOG[game].ready_made
    adventure = read(next(path for path in BUNDLED.glob(f"{game}/*.md") if path not in TRANSLATIONS))

    def understood(respell):
        cast, foes = (
            read_all(tuple((respell(label), respell(text)) for label, text in rows), terms).values()
            for rows, terms in ((adventure.characters, reader.character), (adventure.foes, reader.foe))
        )
        faults = [fault for entry in cast for fault in reader.faults(entry)]
        return faults, [(each.numbers, each.words, [*each.lists]) for each in (*cast, *foes)]

    def respell(text):
        return in_pseudo(text, {**reader.character.labels, **reader.foe.labels})

    english = understood(str)
    assert understood(respell) != english
    language.use(pseudo.CODE, pseudo.Pseudo())
    assert understood(respell) == understood(str) == english
