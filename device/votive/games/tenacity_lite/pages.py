"""What can be looked up: the sheets, the opposition, the odds and the reference card."""

from votive.core.move import Situation
from votive.core.view import Page
from votive.core.words import counted, listed, percent
from votive.games.tenacity_lite import dice, odds, telling
from votive.games.tenacity_lite.state import Campaign

REFERENCE = (
    Page(
        "Ranges",
        (
            ("Personal", "Touch"),
            ("Reach", "3 m"),
            ("Short", "10 m"),
            ("Medium", "30 m"),
            ("Long", "100 m"),
            ("Extra long", "1.6 km"),
            ("Vehicle", "Beyond"),
        ),
    ),
    Page(
        "Sizes",
        (
            ("Hand", ""),
            ("Arm", ""),
            ("Person", ""),
            ("Tent", "3 m"),
            ("Room", "6 m"),
            ("House", "15 m"),
            ("Gymnasium", "30 m"),
            ("Football field", "100 m"),
            ("Skyscraper", "300 m"),
            ("Mile", "1.6 km"),
        ),
    ),
    Page(
        "Distance by eye",
        (
            ("A face", "100 m"),
            ("Colours", "200 m"),
            ("An outline", "300 m"),
            ("Head and shoulders merge", "400 m"),
            ("Limbs are lost", "500 m"),
            ("A dot", "600 m"),
        ),
    ),
)


def pages(situation: Situation[Campaign]) -> list[Page]:
    campaign, actor = situation.state, situation.actor
    names = sorted(campaign.party, key=lambda name: name != actor.name)
    shown = (
        _cues(campaign) if actor.role == "gm" else None,
        *(_sheet(campaign, name) for name in names),
        _opposition(campaign),
        Page("Conditions", tuple((on, listed(names)) for on, names in campaign.conditions.items())),
        _odds(campaign.last_difficulty) if situation.show_odds else None,
        *REFERENCE,
    )
    return [page for page in shown if page and page.rows]


def _sheet(campaign: Campaign, name: str) -> Page:
    sheet = campaign.party[name]
    rows = [("Stress", f"{sheet.stress} of {sheet.most_stress}"), ("Luck", str(sheet.luck))]
    if sheet.status != "up":
        rows.append(("Status", sheet.status.capitalize()))
    for tag, healing in sheet.tags.items():
        note = f"Tag, +{healing} healing" if healing else "Tag"
        rows.append((tag, "Crossed off" if tag in sheet.wounds else note))
    rows += [(item, telling.qualities(gear) or "Gear") for item, gear in sheet.gear.items()]
    rows += [(condition, "Condition") for condition in campaign.conditions.get(name, ())]
    rows += [("Character points", str(sheet.character_points)), ("Wealth", str(sheet.wealth))]
    return Page(f"{name}'s sheet", tuple(rows), owner=name)


def _opposition(campaign: Campaign) -> Page:
    foes = (
        (name, f"{counted(foe.hp, 'hit point')}, {telling.strength(foe)}" if foe.hp else "Out")
        for name, foe in campaign.foes.items()
    )
    tasks = (
        (name, "Done" if task.done else f"{task.progress} of {task.points}")
        for name, task in campaign.tasks.items()
    )
    return Page("Foes and tasks", (*foes, *tasks))


def _odds(difficulty: int) -> Page:
    def row(count: int) -> tuple[str, str]:
        chances = odds.chances(count, difficulty)
        return counted(
            count, "die", "dice"
        ), f"{percent(chances['success'])} success, {percent(chances['tie'])} tie"

    return Page(
        f"Odds at difficulty {difficulty}", tuple(map(row, range(1, dice.MOST_DICE + 1))), kind="odds"
    )


def _cues(campaign: Campaign) -> Page:
    rows = [(foe, f"One more finishing action kills {who}.") for foe, who in campaign.finishing.items()]
    for name, sheet in campaign.party.items():
        if sheet.status == "dead":
            rows.append((name, "Needs a new character."))
            continue
        if 0 < sheet.stress <= 3:
            rows.append((name, f"Down to {sheet.stress} stress. One bad exchange could drop them."))
        if sheet.wounds:
            rows.append((name, f"Cannot use {listed(sheet.wounds)} until you lift the wound."))
        if spent := [item for item, gear in sheet.gear.items() if gear.left == 0]:
            rows.append((name, f"Needs a chance to recharge {listed(spent)}."))
        if sheet.character_points or sheet.wealth:
            rows.append((name, "Has points to spend. Name a price."))
    return Page("Cues", tuple(rows), kind="cues")
