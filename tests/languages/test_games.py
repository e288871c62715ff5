"""Each game is played at random in the pseudo-language, and shows no word that a catalog cannot translate."""

import random
import re
import sys
from contextlib import suppress
from functools import partial
from itertools import chain

import msgspec
import pytest

from tests.games.test_properties import VARIANTS
from tests.support import pseudo
from votive import games
from votive.chronicle.snapshot import Snapshot
from votive.cli.game import actions, random_play
from votive.cli.game.bare_table import BareTable
from votive.core import language
from votive.core.action import GM, TABLE, Action
from votive.core.form import Form
from votive.core.move import Situation
from votive.core.refusal import Refusal
from votive.core.settings import Settings
from votive.games.candle_in_the_dark import creation, lore, words
from votive.games.candle_in_the_dark.sheet import GEAR_TYPES, Sheet
from votive.storage import catalogs

CATALOG = games.catalog()
PLAYED = [each for each in VARIANTS if each.values[0] in CATALOG and not each.id.startswith("published")]
NAMES = ("Аня", "Боря", "Зоя", "Дима")
SHEET = """
name = "Изольда"
bloodline = "lamia"
bloodline_advantages = { "Immortal Beauty" = 4, "Noble Tyrant" = 2 }
abilities = { body = 4, reason = 3, spirit = 2 }
skills = { melee = 6, dodge = 3, sorcery = 5 }
magic = { school = "demonology", spells = ["Тень"] }
advantages = { "Связи" = 3 }
gear = [
    { name = "Жало", kind = "spear", tier = "common" },
    { name = "Кираса", type = "armor", points = 2 },
    { name = "Медальон", type = "trinket", skill = "guile", effects = ["Морок"] },
]
"""
SCRIPTS = {
    "claus-manor": ("new game=claus-manor players=Ann", "risk who=Ann skill=yes dark=yes"),
    "10acity-lite": ("new game=10acity-lite players=Ann tags=2", "act who=Ann difficulty=4"),
    "candle-in-the-dark": (
        "new game=candle-in-the-dark players=Ann",
        "check who=Ann difficulty=9 gear=None flaw=1 bonus=2",
        "spend-blood who=Ann",
        "build who=Ann",
        "build-magic who=Ann school=None",
        "build-gear who=Ann type=weapon kind=rapier",
        "build-finish who=Ann",
        "check who=Ann difficulty=9 skill=melee",
    ),
}
# The fields that players read. The others hold ids and values.
READ = {
    *("label", "title", "chapter", "headline", "prompt", "verdict", "meaning", "caption", "detail", "text"),
    *("name", "lines", "rows", "remarks", "problem", "group", "submit", "changed", "warning", "heading"),
    *("stand_ins", "odds", "card", "aside"),
}
# The buttons, the games' titles, what random play types, and the name that the rules give to a namesake.
AS_THEY_ARE = re.compile(
    "|".join(["OK", "BURN", "Thing", "earlier", *(game.title for game in CATALOG.values())])
)


def words_in(shown, read=False):
    if isinstance(shown, str) and read:
        yield shown
    elif isinstance(shown, msgspec.Struct):
        for field in shown.__struct_fields__:
            is_id = (type(shown).__name__, field) == ("Topic", "name")
            yield from words_in(getattr(shown, field), field in READ and not is_id)
    elif isinstance(shown, list | tuple):
        for item in shown:
            yield from words_in(item, read)


def looked_up(table):
    game, state, notes, *_ = table.record()
    yield game.pages(Situation(state, notes, GM))
    yield [offer for offer in table.offers() if offer.verb in {verb.name for verb in game.verbs}]
    for press in actions.PRESSES:
        with suppress(Refusal):
            yield game.shortcut(state, press, table.view().seats[0].name)


@pytest.fixture
def texts(monkeypatch):
    """Gathers each refusal that a game gives, and each that it has ready for a barred choice."""
    gathered, refuse, ask = set(), Refusal.__init__, Form._ask

    def refusing(self, *args):
        refuse(self, *args)
        frame = sys._getframe(1)
        while frame.f_globals["__name__"] == "votive.core.refusal":
            frame = frame.f_back
        if frame.f_globals["__name__"].startswith("votive.games."):
            gathered.add(str(self))

    def asking(self, field, default, barred=(), **manner):
        if field.key != "adventure":  # Their titles are their authors'.
            gathered.update(dict(barred).values())
        return ask(self, field, default, dict(barred), **manner)

    monkeypatch.setattr(Refusal, "__init__", refusing)
    monkeypatch.setattr(Form, "_ask", asking)
    return gathered


@pytest.mark.parametrize("steps", [4, pytest.param(40, marks=pytest.mark.long)])
@pytest.mark.parametrize(("game", "depths", "manner"), PLAYED)
def test_every_word_is_marked(game, depths, manner, steps, texts, tmp_path, monkeypatch):
    monkeypatch.setattr(actions, "NAMES", NAMES)
    monkeypatch.setattr(actions, "JUNK", ("", "никто", -1, 10**9))
    monkeypatch.setattr(random_play, "Settings", partial(Settings, language=pseudo.CODE))
    pseudo.install(monkeypatch)
    language.use(pseudo.CODE, pseudo.Pseudo())
    favourites = [line.replace("Ann", NAMES[0]) for line in manner.get("favourites", ())]
    manner = manner | {"favourites": favourites, "documents": [SHEET]}
    records = []

    def watch(table):
        records.append(table.record())
        texts.update(words_in([table.view(TABLE), table.view(GM)]))
        if len(records) % 4 == 0:
            texts.update(words_in([*looked_up(table)]))

    random_play.play_at_random(
        CATALOG[game], tmp_path, random.Random(steps), steps=steps, watch=watch, **manner
    )
    texts.update(words_in(Snapshot(records[-1]).chronicle))
    assert len(texts) > 50
    unmarked = sorted(text for text in texts if pseudo.unmarked(AS_THEY_ARE.sub("", text)))
    assert not unmarked, "\n".join(unmarked)


def test_each_term_of_candle_in_the_dark_has_a_label():
    language.use(pseudo.CODE, pseudo.Pseudo())
    tables = (
        lore.CHECKS,
        lore.MINORS,
        lore.SKILL_GROUPS,
        lore.WEAPONS,
        lore.CRITICAL_EFFECTS,
        lore.BLOODLINES,
    )
    terms = chain(*tables, lore.MAGIC, lore.SCHOOLS, lore.TIER_DICE, lore.RANGES, GEAR_TYPES)
    names = chain(*((*line.advantages, *(line.flaws or ())) for line in lore.BLOODLINES.values()))
    assert pseudo.unmarked(" ".join([*map(words.term, terms), *map(words.named, names)])) == []
    assert tuple(words.EFFECT_RULES) == lore.CRITICAL_EFFECTS


@pytest.mark.parametrize("game", ["claus-manor", "10acity-lite", "candle-in-the-dark"])
def test_commands_leave_the_same_game_in_every_language(game, tmp_path, monkeypatch):
    pseudo.install(monkeypatch)
    kept = []
    for code in (language.ENGLISH, pseudo.CODE):
        (data := tmp_path / code).mkdir()
        table = BareTable(data, CATALOG, Settings(language=code))
        catalogs.switch_to(code)
        for verb, *pairs in map(str.split, SCRIPTS[game]):
            table.do(Action(verb, dict(pair.split("=") for pair in pairs)))
        kept.append((table.record().state, [move.body for move in table.record().moves]))
        table.close()
    assert kept[0] == kept[1]


def test_only_a_lamia_studies_arcana_nocte_in_any_language(rig, monkeypatch):
    pseudo.install(monkeypatch)
    rig.do("new candle-in-the-dark players=Ann", "build who=Ann bloodline=nothus")
    rig.do(f"set language={pseudo.CODE}")
    school = next(field for field in rig.table.offer("build-magic", {}).fields if field.key == "school")
    assert "arcana nocte" not in [choice.value for choice in school.choices]
    faults = creation.faults(Sheet(bloodline="nothus", school="arcana nocte"), [creation.magic])
    assert len(faults) == 1
