"""Things to look up: sheets, foes, odds, the reference card and the GM's cues."""

import re
from collections.abc import Iterator, Mapping

from votive.core.dice import so_many
from votive.core.words import detailed, labelled
from votive.games.candle_in_the_dark import chances, creation, lore, sheet_file, words
from votive.games.candle_in_the_dark.making import drafts
from votive.games.candle_in_the_dark.sheet import Gear, Sheet
from votive.games.candle_in_the_dark.state import CASTING, Character, State
from votive.kit import Message, Page, Situation, listed, percent, plural, replace, sentences, tr

_POOLS = (1, 2, 3, 4, 5, 6, 8, 10)
_GAPS = (6, 8, 9, 10, 11)
_FOCUS = {
    "tens": Message("Each 10 after the first adds 1."),
    "matches": Message("Each match of the highest adds 1."),
}

_RULES = (
    (Message("Check"), Message("The highest d10 plus the effect must meet the difficulty.")),
    (Message("Dice"), Message("Agility for physical skills, Precision for mental, Charisma for social.")),
    (Message("Athletics", "skill"), Message("Agility dice, plus Strength. Mounted: ride.")),
    (Message("Knowledge", "skill"), Message("Precision dice, plus Intelligence.")),
    (
        Message("Influence", "skill"),
        Message("Charisma dice, plus Will. At court: etiquette. On stage: perform."),
    ),
    (Message("Advantage"), Message("Its score in dice, once a night. A bloodline's has no limit.")),
    (Message("Gear"), Message("1, 2 or 3 dice. A weapon's count only at its own range.")),
    (Message("Flaw"), Message("Takes its score in dice, and gives 1 blood.")),
    (Message("Defence"), Message("6 plus block, dodge, sorcery or resolve.")),
    (Message("Light wound"), Message("A scratch; three cost 1 life. A common foe loses 1 life.")),
    (
        Message("Critical"),
        Message("A hit by 4 or more: 1 life and an effect. An armor point makes it light."),
    ),
)


def pages(situation: Situation[State]) -> list[Page]:
    state, actor = situation.state, situation.actor
    found = [_cues(state)] if actor.role == "gm" else []
    for player in sorted(state.players, key=lambda player: player.name != actor.name):
        draft = drafts.of(state, situation.notes, player)
        if draft and (actor.runs_the_game or actor.name == player.name):
            found.append(_draft(player.name, draft))
        found.append(_character(player, CASTING.names(situation).get(player.name, "")))
    if foes := [(foe.name, _foe(foe)) for foe in state.foes if foe.life]:
        found.append(Page.titled(Message("Foes"), tuple(foes)))
    if situation.show_odds:
        found.append(_odds(state))
    return [*found, _reference(), _weapons()]


def _draft(who: str, sheet: Sheet) -> Page:
    to_do = (("", text) for text in (*creation.faults(sheet), *creation.notices(sheet)))
    return Page(tr("{name}'s draft", name=who), (*to_do, *_sheet_rows(sheet)), owner=who)


def _character(player: Character, called: str) -> Page:
    title, sheet = tr("{name}'s sheet", name=player.name), player.sheet
    now = ((tr("Now"), _scores(player.counters)), (tr("Defences"), _scores(player.defences)))
    if sheet is None:
        return Page(title, (*now, ("", tr("The rest is on paper."))), owner=player.name)
    sheet = replace(sheet, name=called or sheet.name)
    stem = re.sub(r"\W+", "-", (sheet.name or player.name).lower()).strip("-") or "sheet"
    who, *rest = _sheet_rows(sheet, player.used)
    return Page(title, (who, *now, *rest), (f"{stem}.toml", sheet_file.write(sheet)), owner=player.name)


def _sheet_rows(sheet: Sheet, used: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    def marked(name: str, label: str) -> str:
        return tr("{label} (used)", label=label) if name in used else label

    yield tr("Character"), ", ".join(filter(None, (sheet.name, words.bloodline(sheet.bloodline))))
    for master, pair in lore.PAIRS.items():
        yield _scores({master: sheet.score(master)}), _scores({minor: sheet.score(minor) for minor in pair})
    for group, skills in lore.SKILL_GROUPS.items():
        if known := {skill: sheet.skills[skill] for skill in skills if skill in sheet.skills}:
            yield words.term(group), _scores(known)
    advantages = (marked(name, f"{name} {score}") for name, score in sheet.advantages.items())
    rows = [
        (tr("Bloodline"), _named_scores(sheet.bloodline_advantages)),
        (tr("Flaws"), _named_scores(sheet.flaw_scores)),
        (tr("Advantages"), ", ".join(advantages)),
        (tr("School"), words.term(sheet.school)),
        *((words.term(works), ", ".join(names)) for works, names in sheet.magic.items()),
    ]
    yield from ((label, value) for label, value in rows if value)
    for gear in sheet.gear:
        effects = [marked(effect, effect) for effect, owner in sheet.powers if owner is gear]
        kind = detailed(words.term(gear.kind or gear.type), _tier(gear.tier))
        yield words.named(gear.name), ", ".join([kind, *_uses(gear), *effects])


def _tier(tier: lore.Tier) -> str:
    """With its label, since a bare adjective would have to agree with the gear."""
    return labelled(tr("Tier"), words.term(tier))


def _uses(gear: Gear) -> list[str]:
    if gear.type == "weapon":
        return [words.ranges(gear.weapon)]
    if gear.points:
        return [plural(gear.points, "{count} point", "{count} points")]
    return [words.term(gear.skill)] if gear.skill else []


def _foe(foe: Character) -> str:
    numbers = {name: count for name, count in foe.counters.items() if count} | foe.defences
    return f"{words.term(foe.tier)}, {_scores(numbers)}"


def _scores(scores: Mapping[str, int]) -> str:
    return ", ".join(words.scores(scores))


def _named_scores(scores: Mapping[str, int]) -> str:
    return ", ".join(f"{words.named(name)} {score}" for name, score in scores.items())


def _reference() -> Page:
    rules = ((tr(label), tr(rule)) for label, rule in _RULES)
    effects = ((words.term(effect), tr(rule)) for effect, rule in words.EFFECT_RULES.items())
    return Page.titled(Message("Reference card"), (*rules, *effects))


def _odds(state: State) -> Page:
    rows = [(tr("Difficulty less effect"), " · ".join(map(str, _GAPS)))]
    for dice in _POOLS:
        odds = (chances.chance(dice, 0, gap, state.focus) for gap in _GAPS)
        rows.append((so_many(dice), " · ".join(map(percent, odds))))
    return Page.titled(Message("Odds"), (*rows, (tr("Focus"), tr(_FOCUS[state.focus]))), kind="odds")


def _cues(state: State) -> Page:
    rows = [(player.name, cues) for player in state.present if (cues := sentences(*_cues_for(state, player)))]
    return Page.titled(Message("Cues"), rows or [("", tr("Nothing needs a nudge."))], kind="cues")


def _cues_for(state: State, player: Character) -> Iterator[str]:
    if not player.life:
        yield tr("Is down.")
    elif (waited := state.turn - player.habits.turn) > 2 * len(state.roster.names):
        yield plural(waited, "Has not rolled in {count} roll.", "Has not rolled in {count} rolls.")
    if player.blood < lore.BLOOD and (player.sheet is None or player.sheet.flaws):
        yield tr("Has {blood} blood; calling a flaw gives 1.", blood=player.blood)
    if player.sheet and (unused := [name for name in player.sheet.nightly if name not in player.used]):
        yield tr("Unused tonight: {names}.", names=listed(unused))


def _weapons() -> Page:
    kinds: dict[str, list[str]] = {}
    for kind, weapon in lore.WEAPONS.items():
        tier = "" if weapon.tier == "common" else _tier(weapon.tier)
        kinds.setdefault(words.ranges(weapon), []).append(detailed(words.term(kind), tier))
    return Page.titled(Message("Weapons"), ((use, ", ".join(names)) for use, names in kinds.items()))
