"""What is written on a servant's sheet: Spirit, Troubles and skills."""

from collections.abc import Iterator

from votive.core.corrections import ask_number
from votive.core.documents.entries import Entry, Terms, item
from votive.core.naming import Introduction, fresh
from votive.core.roster.ready_made import ReadyMade
from votive.core.words import labelled
from votive.games.claus_manor import events as e
from votive.games.claus_manor.state import CASTING, FOLK_TALE, Manor
from votive.kit import Message, Move, Refusal, Situation, find, listed, require, tr

MOST_SKILLS = 12
# Translators: Ideas for a Trouble: how the season shows on a servant.
TROUBLES = (
    Message("Hums carols"),
    Message("Smells of cloves"),
    Message("Jingles faintly"),
    Message("Frosted breath"),
    Message("Craves sugarplums"),
    Message("Pointed ears"),
    Message("Cannot stop smiling"),
    Message("Keeps a list"),
)
# Translators: Ideas for what a servant is good at.
SKILLS = (
    Message("Cooking"),
    Message("Mending"),
    Message("Eavesdropping"),
    Message("Etiquette"),
    Message("Flattery"),
    Message("Locks"),
    Message("Reindeer"),
    Message("Sneaking"),
)


def begin(move: Move[Manor], players: tuple[str, ...]) -> None:
    spirit = move.ask.integer("spirit", tr("Starting Spirit"), 1, FOLK_TALE - 1, default=1)
    move.record(e.Opened(players, spirit))


def introductions(situation: Situation[Manor]) -> Iterator[Introduction]:
    for who, servant in situation.state.staff.items():
        yield CASTING.introduction(situation, who)
        questions = (tr("{name}, what are you good at?", name=who), tr("{name}, and what else?", name=who))
        for question in () if servant.persona and servant.skills else questions[len(servant.skills) :][:1]:
            yield Introduction(question, "skill", {"who": who}, "name", tr("A skill that helps adds a die."))


def _give(move: Move[Manor], who: str, entry: Entry) -> None:
    servant = move.state.staff[who]
    skills = tuple(item(each, Terms()).name for each in entry.lists.get("skills", ()))
    if skills:
        move.ask.remark(labelled(tr("Skills"), listed(skills)) + ".")
    move.record(e.Cast(who, entry.name, skills if skills or servant.persona else servant.skills))


READY_MADE = ReadyMade(_give, Terms(lists=("skills",)), Terms(), CASTING, lambda manor: manor.folk_tales)


def trouble(move: Move[Manor]) -> None:
    manor = move.state
    require(not manor.over, tr("The story is over, so no Trouble is owed."))
    clear = {who: tr("{name} owes no Trouble.", name=who) for who in manor.staff if not manor.staff[who].owed}
    who = move.who(tr("Who"), start=next(iter(manor.debtors), None), barred=clear)
    servant = manor.staff[who]
    ideas = fresh(TROUBLES, servant.troubles, tr("Trouble"))
    typed = move.ask.text("name", tr("Trouble"), start=ideas[0], suggestions=(*servant.troubles, *ideas))
    name = find(typed, servant.troubles) or typed
    tier = servant.troubles.get(name, 0) + 1
    deepens = tr("{trouble} goes up to tier {tier}.", trouble=name, tier=tier)
    move.ask.remark(deepens if tier > 1 else tr("A new Trouble starts at tier 1."))
    move.record(e.TroubleTaken(who, name, tier, servant.owed - 1))


def skill(move: Move[Manor]) -> None:
    who = move.who(tr("Who"), barred=move.state.folk_tales)
    skills = move.state.staff[who].skills
    ideas = fresh(SKILLS, skills, tr("Skill"))
    name = move.ask.name("name", tr("Skill"), start=ideas[0], suggestions=ideas)
    require(not find(name, skills), tr("{name} has {item} already.", name=who, item=name))
    if len(skills) >= MOST_SKILLS:
        raise Refusal(tr("A servant has at most {most} skills. Drop one first.", most=MOST_SKILLS))
    move.record(e.SkillNamed(who, name))


def drop_skill(move: Move[Manor]) -> None:
    staff = move.state.staff
    unskilled = {who: tr("{name} has no named skill.", name=who) for who in staff if not staff[who].skills}
    who = move.who(tr("Who"), barred=unskilled)
    name = move.ask.one_of("name", tr("Skill"), staff[who].skills)
    move.ask.remark(tr("{item} comes off {name}'s sheet.", item=name, name=who))
    move.record(e.SkillDropped(who, name))


def recast(move: Move[Manor]) -> None:
    staff = move.state.staff
    serving = {name: tr("{name} is still in play.", name=name) for name in staff if staff[name].in_play}
    who = move.who(tr("For"), barred=serving)
    move.ask.remark(tr("{name} starts again with a blank sheet.", name=who))
    move.record(e.Recast(who))


def adjust(move: Move[Manor]) -> None:
    who = move.who(tr("Who"))
    servant = move.state.staff[who]
    spirit = move.ask.integer("spirit", tr("Spirit"), 1, FOLK_TALE, default=servant.spirit)
    owed = ask_number(move, "owed", tr("Troubles owed"), 0, FOLK_TALE, servant.owed)
    move.record(e.Adjusted(who, spirit, owed, revives=spirit < FOLK_TALE and not servant.in_play))


def fix_trouble(move: Move[Manor]) -> None:
    staff = move.state.staff
    untroubled = {name: tr("{name} has no Trouble.", name=name) for name in staff if not staff[name].troubles}
    who = move.who(tr("Who"), barred=untroubled)
    troubles = staff[who].troubles
    name = move.ask.one_of("name", tr("Trouble"), list(troubles), subject=True)
    tier = troubles[name]
    tier = move.ask.integer("tier", tr("Tier (0 removes it)"), 0, max(tier, FOLK_TALE), start=tier)
    move.record(e.TroubleAdjusted(who, name, tier))


def release(move: Move[Manor], who: str) -> None:
    """A player who leaves lets their roll stand, and declines their Twists."""
    if (roll := move.state.roll) and roll.who == who:
        move.record(e.Stood(who))
    for number in move.state.twists_for(who):
        move.record(e.TwistDeclined(number, who))
