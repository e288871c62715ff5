"""What can be looked up: the sheets, the opposition, the odds and the reference card."""

from collections.abc import Iterable, Iterator

from votive.core.dice import so_many
from votive.games.tenacity_lite import dice, odds, words
from votive.games.tenacity_lite.state import Campaign, Character
from votive.kit import Message, Page, Situation, listed, percent, tr

RANGES = (
    (Message("Personal", "range"), Message("Touch", "range")),
    (Message("Reach", "range"), 3),
    (Message("Short", "range"), 10),
    (Message("Medium", "range"), 30),
    (Message("Long", "range"), 100),
    (Message("Extra long", "range"), 1600),
    (Message("Vehicle", "range"), Message("Beyond", "range")),
)
# Translators: Things to compare a size with.
SIZES = (
    (Message("Hand", "size"), 0),
    (Message("Arm", "size"), 0),
    (Message("Person", "size"), 0),
    (Message("Tent"), 3),
    (Message("Room", "size"), 6),
    (Message("House"), 15),
    (Message("Gymnasium"), 30),
    (Message("Football field"), 100),
    (Message("Skyscraper"), 300),
    (Message("Mile"), 1600),
)
# Translators: What can be made out of a person at some distance.
BY_EYE = (
    (Message("A face"), 100),
    (Message("Colours"), 200),
    (Message("An outline"), 300),
    (Message("Head and shoulders merge"), 400),
    (Message("Limbs are lost"), 500),
    (Message("A dot"), 600),
)


def pages(situation: Situation[Campaign]) -> list[Page]:
    campaign, actor = situation.state, situation.actor
    names = sorted(campaign.party, key=lambda name: name != actor.name)
    shown = (
        _cues(campaign) if actor.role == "gm" else None,
        *(_sheet(campaign, name) for name in names),
        _opposition(campaign),
        Page.titled(Message("Conditions"), ((on, listed(has)) for on, has in campaign.conditions.items())),
        _odds(campaign.last_difficulty) if situation.show_odds else None,
        _distances(Message("Ranges"), RANGES),
        _distances(Message("Sizes"), SIZES),
        _distances(Message("Distance by eye"), BY_EYE),
    )
    return [page for page in shown if page and page.rows]


def _sheet(campaign: Campaign, name: str) -> Page:
    sheet = campaign.party[name]
    rows = [
        (tr("Stress"), tr("{value} of {most}", value=sheet.stress, most=sheet.most_stress)),
        (tr("Luck"), str(sheet.luck)),
    ]
    if sheet.status != "up":
        rows.append((tr("Status"), tr(words.STATUSES[sheet.status])))
    for tag, healing in sheet.tags.items():
        note = tr("Tag, +{healing} healing", healing=healing) if healing else tr("Tag")
        rows.append((words.tag(tag), tr("Crossed off") if tag in sheet.wounds else note))
    rows += [(item, words.qualities(gear) or tr("Gear")) for item, gear in sheet.gear.items()]
    rows += [(condition, tr("Condition")) for condition in campaign.conditions.get(name, ())]
    rows += [(tr("Character points"), str(sheet.character_points)), (tr("Wealth"), str(sheet.wealth))]
    return Page(tr("{name}'s sheet", name=name), tuple(rows), owner=name)


def _opposition(campaign: Campaign) -> Page:
    rows = []
    for name, foe in campaign.foes.items():
        # Translators: Of a foe: beaten.
        rows.append((name, words.numbers(foe) if foe.hp else tr("Out")))
    for name, task in campaign.tasks.items():
        progress = tr("{value} of {most}", value=task.progress, most=task.points)
        rows.append((name, tr(Message("Done", "task")) if task.done else progress))
    return Page.titled(Message("Foes and tasks"), rows)


def _odds(difficulty: int) -> Page:
    rows = []
    for count in range(1, dice.MOST_DICE + 1):
        chances = odds.chances(count, difficulty)
        success, tie = percent(chances["success"]), percent(chances["tie"])
        rows.append((so_many(count), tr("{success} success, {tie} tie", success=success, tie=tie)))
    return Page(tr("Odds at difficulty {difficulty}", difficulty=difficulty), tuple(rows), kind="odds")


def _cues(campaign: Campaign) -> Page:
    threats = campaign.finishing.items()
    rows = [(foe, tr("One more finishing action kills {name}.", name=who)) for foe, who in threats]
    rows += [(name, cue) for name, sheet in campaign.party.items() for cue in _cues_for(sheet)]
    return Page.titled(Message("Cues"), rows, kind="cues")


def _cues_for(sheet: Character) -> Iterator[str]:
    if sheet.status == "dead":
        yield tr("Needs a new character.")
        return
    if 0 < sheet.stress <= 3:
        yield tr("Down to {stress} stress. One bad exchange could drop them.", stress=sheet.stress)
    if sheet.wounds:
        yield tr("Cannot use {tags} until you lift the wound.", tags=listed(map(words.tag, sheet.wounds)))
    if spent := [item for item, gear in sheet.gear.items() if gear.left == 0]:
        yield tr("Needs a chance to recharge {gear}.", gear=listed(spent))
    if sheet.character_points or sheet.wealth:
        yield tr("Has points to spend. Name a price.")


def _distances(title: Message, rows: Iterable[tuple[Message, Message | int]]) -> Page:
    return Page.titled(title, ((tr(label), _distance(far)) for label, far in rows))


def _distance(metres: Message | int) -> str:
    if isinstance(metres, Message):
        return tr(metres)
    if metres >= 1000:
        return tr("{number} km", number=metres / 1000)
    return tr("{number} m", number=metres) if metres else ""
