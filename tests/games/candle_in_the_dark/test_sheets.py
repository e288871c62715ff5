import random
import re
from pathlib import Path

import pytest

from votive.core.refusal import Refusal
from votive.games.candle_in_the_dark import creation
from votive.games.candle_in_the_dark.sheet_file import read, write

ODD_ONE = r"""
name = "Zoë \"Ash\" O'Dell \\ 影"
bloodline = "Strigoi"
flaws = ["Hunger", "No reflection"]
bloodline_advantages = { "St. Vitus, dancing" = 4, Mist = 3 }
abilities = { body = 2, reason = 4, charisma = 1, will = 5 }
skills = { alchemy = 5, sorcery = 4, devotion = 4 }
magic = { school = "demonology", recipes = ["A", "B"], spells = "C", wards = ["D"], common = ["E"] }
gear = [
    { name = "Ring", type = "trinket", skill = "guile", effects = ["Charm"] },
    { name = "Bow", type = "weapon", skill = "throw", range = "long" },
    { name = "Sabre", type = "weapon", tier = "common" },
    { name = "Night plate", type = "armour", tier = "epic", points = 4 },
]
"""


def faults(text):
    with pytest.raises(Refusal) as refusal:
        read(text)
    return str(refusal.value)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("'", "’"),
        lambda text: text.replace("barbarus", "ｂａｒｂａｒｕｓ"),
        lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
        lambda text: re.sub(r'^"(.*?)"', r"\1", text, flags=re.MULTILINE),
        lambda text: text.replace(" = ", "\u00a0=\u00a0"),
        lambda text: re.sub(r"= (\d)", r'= "\1"', text),
        lambda text: re.sub(r"= (\d)", r"= \1.0", text),
        lambda text: re.sub(r"^\[*[a-z_]+", lambda key: key[0].upper(), text, flags=re.MULTILINE),
        lambda text: text.replace("[[gear]]", "[[Gear]]", 1).replace("bloodline_adv", "Bloodline Adv"),
        lambda text: text.replace("barbarus", "BARBARUS").replace("Savage Honor", "savage honour"),
        lambda text: text.replace('"armor"', '"Armour"').replace("broadsword", "Broad Sword"),
    ],
)
def test_a_sheet_as_people_type_it_loads_like_a_clean_one(mercenary, retype):
    assert retype(mercenary) != mercenary
    assert read(retype(mercenary)) == read(mercenary)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_saved_on_windows_loads(game, mercenary, encoding):
    Path("hesk.toml").write_bytes(mercenary.replace("'", "’").replace("\n", "\r\n").encode(encoding))
    game.do("sheet who=Cy file=hesk.toml")
    assert game.facts["players"]["Cy"] == game.facts["players"]["Ann"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Gossip = 1", "Gossip = 2", "Bloodline advantages: 8 points, 1 over the 7 allowed"),
        ("Gossip", "Instinct", "Instinct is not a Mortalis advantage"),
        ("Gossip", "Gosip", "Did you mean Gossip?"),
        ('"mortalis"', '"mortalis"\nflaws = ["Pride"]', "Pride is not a Mortalis flaw"),
        ('bloodline = "mortalis"', "", "The bloodline is missing"),
        (
            "intelligence = 5",
            "intelligence = 6",
            "Reason (Precision and Intelligence): 9 points, 1 over the 8",
        ),
        ("agility = 1", "agility = 3", "6 points, 2 over the 4 allowed"),
        ("agility = 1", "agility = 0", "Agility is 0. A minor ability goes from 1 to 7"),
        ("will = 4", "", "[abilities] lacks will"),
        ("will = 4", "will = 4\nspirit = 4", "charisma and will make it 3"),
        ("ride = 1", "ride = 2", "Physical skills: 6 points, 1 over the 5 allowed"),
        ("healing = 3\nsorcery = 4\nstrategy = 3", "sorcery = 8", "Sorcery is 8. A skill goes from 0 to 7"),
        ("ride = 1", "ride = -1", "ride must be a whole number, 0 or more"),
        ("ride = 1", "ride = true", "ride must be a whole number"),
        ("ride = 1", "ride = 0.5", "ride must be a whole number"),
        ("ride = 1", "rid = 1", "Did you mean ride?"),
        ("ride = 1", "ride = 1\nRIDE = 1", "ride is in [skills] twice"),
        ('dead"]', 'dead", "Rot"]', "Heroic spells: 2 slots, 1 over the 1 allowed"),
        ("spells", "wards", "The slots are Devotion (1) less 3"),
        ('school = "necromancy"', "", "A sorcerer picks one school"),
        ("necromancy", "Arcana Nocte", "Only a lamia"),
        ("Owl = 2", "Owl = 3", "Advantages: 8 points, 1 over the 7 allowed"),
        ("Scholar = 4", "\n".join(f"{name} = 1" for name in "ABCDEF"), "8 advantages; the most is 7"),
        ("Owl", "gossip", "Two advantages or trinket effects are called gossip"),
        ("Owl", "Dr. Owl", "Put a name that holds a full stop in quotes"),
        ("Oriel the scholar", "x" * 41, "41 characters; the most is 40"),
    ],
)
def test_each_rule_of_creation_is_refused_with_its_numbers(scholar, old, new, fault):
    assert fault in faults(scholar.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"armor"\npoints = 1', '"trinket"', "Heroic gear: 4 points, 1 over the 3 allowed"),
        ("points = 1", "points = 3", "Breastplate has 3 points. Heroic armor has 1 to 2"),
        ("points = 1", 'points = 1\ntier = "common"', "Common armor has none"),
        ("points = 1", 'points = 2\ntier = "epic"', "Epic armor has 3 to 9"),
        ("rifle", "riffle", "Did you mean rifle?"),
        ('kind = "rifle"', "", "Longshot needs a kind"),
        ('kind = "rifle"', 'kind = "rifle"\nrange = "close"', "firearms at long range"),
        ('type = "armor"', "", "Breastplate needs a type"),
        ('type = "armor"', 'type = "item"', "has no points"),
        ("Longshot", "heirloom", "Two pieces of gear are called heirloom"),
    ],
)
def test_each_rule_of_gear_is_refused_with_its_numbers(mercenary, old, new, fault):
    assert fault in faults(mercenary.replace(old, new))


def test_every_fault_is_listed_at_once_and_the_earlier_sheet_stays(game, mercenary):
    wrong = mercenary.replace("melee = 6", "melee = 7").replace("Wealth = 1", "Wealth = 2")
    Path("wrong.toml").write_text(wrong.replace("will", "wil").replace("rifle", "laser"), encoding="utf-8")
    heading, *lines = game.refuse("sheet who=Bo file=wrong.toml").splitlines()
    assert heading == "This sheet has 5 faults."
    for line, fault in zip(lines, ["“wil”", "lacks will", "“laser”", "15 points", "8 points"], strict=True):
        assert fault in line


def test_unspent_points_are_only_a_notice(mercenary):
    assert creation.notices(read(mercenary)) == ()
    thrifty = read(mercenary.replace("melee = 6", "melee = 4").replace("Wealth = 1", ""))
    assert creation.notices(thrifty) == ("Unspent: 2 for Physical skills and 1 for Advantages.",)


def test_a_bloodline_one_slip_from_a_known_one_gets_a_notice(mercenary):
    (notice,) = creation.notices(read(mercenary.replace("barbarus", "barbarous")))
    assert notice == "Barbarous counts as a bloodline of your own. Did you mean barbarus?"


def test_any_bloodline_names_its_own_advantages_and_flaws():
    sheet = read(ODD_ONE)
    assert sheet.flaw_scores == {"Hunger": 4, "No reflection": 4}
    assert (sheet.score("strength"), sheet.score("spirit"), sheet.armor) == (2, 3, 4)
    assert creation.notices(sheet)[1:] == (
        "Demonology needs a demon familiar.",
        "Alchemy needs a supply of lamia blood.",
        "Night plate is epic, a gift of the GM's.",
    )


def test_a_downloaded_sheet_loads_as_the_same_character(game, load, mercenary, scholar):
    load("Cy", ODD_ONE)
    downloads = [page.download for page in game.table.pages() if page.download]
    assert [read(text) for _, text in downloads] == [read(mercenary), read(scholar), read(ODD_ONE)]
    assert downloads[0][0] == "hesk-the-mercenary.toml"


def test_the_guides_sheet_is_legal():
    guide = Path(__file__).parents[3] / "docs" / "games" / "candle-in-the-dark.md"
    example = re.search(r"```toml\n(.*?)```", guide.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert creation.notices(read(example)) == ()


def test_loading_a_sheet_again_heals_and_refreshes_nothing(game):
    game.do("check who=Ann difficulty=9 advantage=Wealth", "fix-counters who=Ann life=1 armor=0")
    game.do("sheet who=Ann file=mercenary.toml")
    game.expect("players.Ann.life=1 players.Ann.armor=0")
    assert "has used Wealth" in game.refuse("check who=Ann difficulty=9 advantage=Wealth")


def test_a_mangled_sheet_is_refused_or_else_survives_a_round_trip(mercenary, scholar):
    chance, loaded = random.Random(6), 0
    sheets = (mercenary, scholar, write(read(ODD_ONE)))
    junk = [
        "0",
        "-1",
        "7",
        "1e99",
        "nan",
        '""',
        '"\\u0000"',
        "[]",
        "[[1]]",
        "{}",
        "{a = 1}",
        "true",
        "1999-01-01",
    ]
    for _ in range(1_000):
        lines = chance.choice(sheets).splitlines()
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(lines))
            key = lines[at].partition("=")[0].strip("[]")
            cut = chance.randint(0, len(lines[at]))
            typo = lines[at][:cut] + chance.choice("\"'“”[]=.,# é\0") + lines[at][cut + 1 :]
            lines[at] = chance.choice(("", typo, chance.choice(lines), f"{key} = {chance.choice(junk)}"))
        try:
            sheet = read("\n".join(lines))
        except Refusal:
            continue
        loaded += 1
        assert read(write(sheet)) == sheet
    assert 100 < loaded < 900
