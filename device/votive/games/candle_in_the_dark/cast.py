"""Who is in the story: players and their sheets, foes, blood, and the turn of the nights."""

from typing import cast

from votive.core import limits, roster
from votive.core.documents.entries import Terms
from votive.core.roster import ready_made
from votive.games.candle_in_the_dark import chances, events, lore, sheet_file, words
from votive.games.candle_in_the_dark.making import drafts
from votive.games.candle_in_the_dark.sheet import Sheet
from votive.games.candle_in_the_dark.state import State
from votive.games.candle_in_the_dark.wounds import settle
from votive.kit import Form, Message, Move, Refusal, find, listed, require, tr

MOST_FOES = 30
MOST_LIFE = 99
FOE = Terms(
    {"life": (1, MOST_LIFE)}
    | dict.fromkeys(("dice", *lore.MINORS), (1, lore.TOP_SCORE))
    | dict.fromkeys(lore.SKILLS, (0, chances.MOST_EFFECT)),
    words={"tier": lore.TIER_DICE},
    labels=words.IN_ADVENTURES,
)
_POTENTIALS = [potential for potential, _ in lore.PAIRS.values()]
# Translators: Ideas for a foe's name.
_FOE_NAMES = (
    Message("Guard"),
    Message("Hunter"),
    Message("Inquisitor"),
    Message("Cultist"),
    Message("Ghoul"),
    Message("Wolf"),
    Message("Priest"),
    Message("Mob"),
)


def begin(move: Move[State], players: tuple[str, ...]) -> None:
    move.record(events.Began(players, chances.ask_focus(move.ask)))


def load_sheet(move: Move[State]) -> None:
    who = move.who(tr("Player"))
    text = move.ask.document("file", tr("Sheet (TOML)"))
    if not move.ask.draft:
        require(text.strip(), tr("Choose a file."))
        take_sheet(move, who, sheet_file.read(text))
        drafts.forget_finished(move, who)


def take_sheet(move: Move[State], who: str, sheet: Sheet) -> None:
    """Give a player this legal sheet. Wounds, lost armor and spent advantages stay as they are."""
    roll = move.state.roll
    # Players work on their sheets unseen, and must not close someone else's roll by it.
    if move.actor.runs_the_game or (roll and who in (roll.who, roll.target)):
        settle(move)
    character = move.state.cast[who]
    before = character.sheet or Sheet()
    gifts = listed(gear.name for gear in sheet.gear if gear.tier == "epic" and gear not in before.gear)
    why = tr("Epic gear is the GM's to give. Ask the GM to load this sheet, or leave out {gear}.", gear=gifts)
    require(move.actor.runs_the_game or not gifts, why)
    armor = max(0, character.armor + sheet.armor - before.armor) if character.sheet else sheet.armor
    used = tuple(name for name in sheet.nightly if find(name, character.used))
    move.record(events.SheetTaken(who, sheet, armor, used))


def foe(move: Move[State]) -> None:
    settle(move)
    state, ask = move.state, move.ask
    standing = [*state.roster.names, *(foe.name for foe in state.foes if foe.life)]
    stand_in = roster.default_name(tr("Foe"), state.names)
    entry = ready_made.ask_new_foe(move, FOE, _FOE_NAMES, standing, stand_in)
    name, numbers, tiers = entry.name, entry.numbers, words.terms(lore.TIER_DICE)
    tier = cast(lore.Tier, ask.one_of("tier", tr("Tier"), tiers, default=entry.words.get("tier", "common")))
    usual = numbers.get("life", 1 if tier == "common" else lore.LIFE)
    default = usual if entry.words or numbers else 1
    life = ask.integer("life", tr("Life"), 1, MOST_LIFE, default=default, start=usual)
    skills = dict.fromkeys(_POTENTIALS, numbers["dice"]) if "dice" in numbers else {}
    skills |= {trait: score for trait, score in numbers.items() if trait not in ("life", "dice")}
    skills |= ask_defences(ask, skills)
    require(not find(name, roster.RESERVED), tr("The name {name} is reserved. Choose another.", name=name))
    if find(name, standing):
        raise Refusal(tr("{name} is already here. Names must differ in more than case.", name=name))
    fallen = [foe.name for foe in state.foes if not foe.life]
    if namesake := find(name, fallen):
        move.record(events.FoeLeft(namesake))
    elif len(state.foes) >= MOST_FOES:
        require(fallen, tr("A scene has at most {most} foes. Send one away first.", most=MOST_FOES))
        move.record(events.FoeLeft(fallen[0]))
    move.record(events.FoeEntered(name, tier, life, skills))


def ask_defences(form: Form, skills: dict[str, int]) -> dict[str, int]:
    return {
        skill: form.integer(skill, words.term(skill), 0, chances.MOST_EFFECT, default=skills.get(skill, 0))
        for skill in lore.DEFENCES
    }


def dismiss(move: Move[State]) -> None:
    settle(move)
    foes = [foe.name for foe in move.state.foes]
    require(foes, tr("There is no foe to send away."))
    name = move.ask.one_of("who", tr("Foe"), {foe: foe for foe in foes} | {"all": tr(Message("All", "foes"))})
    move.ask.remark(
        tr("Every foe leaves the scene.") if name == "all" else tr("{name} leaves the scene.", name=name)
    )
    for leaving in foes if name == "all" else [name]:
        move.record(events.FoeLeft(leaving))


def release(move: Move[State], who: str) -> None:
    """Before a player leaves, a roll that they made or that is aimed at them is accepted."""
    if (roll := move.state.roll) and who in (roll.who, roll.target):
        move.ask.remark(tr("This accepts {name}'s open roll as it stands.", name=roll.who))
        settle(move)


def spend_blood(move: Move[State]) -> None:
    settle(move)
    state = move.state
    dry = (player.name for player in state.players if not player.blood)
    barred = {
        name: tr("{name} has no blood left. A called flaw brings a point back.", name=name) for name in dry
    }
    who = move.who(tr("Who"), barred=barred | state.sidelined)
    favour = tr(words.FAVOUR)
    ideas = (favour, tr("bonus dice"), tr("healing"), tr("a feat of the blood"))
    label = tr(Message("For", "what purpose"))
    typed = move.ask.text("for", label, default=favour, suggestions=ideas, most=2 * limits.NAME_CHARACTERS)
    purpose = words.FAVOUR.text if typed == favour else typed
    move.record(events.BloodSpent(who, state.cast[who].blood - 1, purpose))


def new_night(move: Move[State]) -> None:
    settle(move)
    move.ask.remark(tr("Every advantage and trinket comes back. Life, blood and armor stay as they are."))
    move.record(events.NightBegan(move.state.night + 1))
