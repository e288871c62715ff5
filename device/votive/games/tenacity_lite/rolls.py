"""The rolls: to act, attack, make an advantage, set a condition or heal."""

from typing import NamedTuple

from votive.core import limits
from votive.games.tenacity_lite import dice, odds, words, world
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign
from votive.kit import Move, Refusal, Tally, plural, require, tr

_NO_AID = e.Aid()


class Pool(NamedTuple):
    who: str
    aid: e.Aid
    dice: int


class Obstacle(NamedTuple):
    """What a roll is against. A foe's dice have yet to give the difficulty."""

    difficulty: int
    foe: str = ""
    dice: int = 0


def act(move: Move[Campaign]) -> None:
    who = _ask_roller(move)
    obstacle = _ask_difficulty(move)
    pool = _ask_pool(move, who)
    tasks = move.state.tasks
    done = {name: tr("{name} is done already.", name=name) for name, task in tasks.items() if task.done}
    # Translators: The long task that this roll works on.
    task = move.ask.maybe_one_of("task", tr("Towards"), list(tasks), barred=done)
    _roll(move, pool, e.Act(task or ""), [obstacle], _ask_danger(move, obstacle))


def attack(move: Move[Campaign]) -> None:
    require(move.state.standing_foes, world.NO_FOE)
    who = _ask_roller(move)
    _exchange(move, who, (world.ask_foe(move),))


def blast(move: Move[Campaign]) -> None:
    campaign = move.state
    standing = tuple(campaign.standing_foes)
    if len(standing) < 2:
        raise Refusal(tr("A group attack needs two foes or more in the fight. For one, make a plain attack."))
    who = _ask_roller(move)
    foes = move.ask.many_of("foes", tr("Foes"), [*campaign.foes], start=standing, barred=campaign.beaten_foes)
    require(foes, tr("Choose the foes that it hits."), "Name the foes that it hits, as in foes=A,B.")
    _exchange(move, who, foes)


def advantage(move: Move[Campaign]) -> None:
    who = _ask_roller(move)
    names = move.state.roster.names
    ally = next((name for name in names if name != who and name not in move.state.unable), who)
    to = move.ask.one_of("for", tr("Luck for"), names, start=ally, barred=move.state.dead)
    obstacle = _ask_foe_or_difficulty(move)
    _roll(move, _ask_pool(move, who), e.Advantage(to), [obstacle], _ask_danger(move, obstacle))


def condition(move: Move[Campaign]) -> None:
    who = _ask_roller(move)
    on, name = world.ask_condition(move)
    obstacle = _ask_foe_or_difficulty(move, likely_foe=on)
    _roll(move, _ask_pool(move, who), e.Condition(on, name), [obstacle], _ask_danger(move, obstacle))


def heal(move: Move[Campaign]) -> None:
    who = _ask_roller(move)
    party, dead = move.state.party, move.state.dead
    neediest = min((name for name in party if name not in dead), key=lambda name: party[name].stress)
    # Translators: A field's label, before the name of who is healed.
    target = move.ask.one_of("target", tr("Heals"), move.state.roster.names, start=neediest, barred=dead)
    pool = _ask_pool(move, who)
    bonus = move.ask.integer("bonus", tr("More healing"), 0, MOST_POINTS, default=0, rare=True)
    _roll(move, pool, e.Heal(target, bonus), [], danger=False)


def ask_aid(move: Move[Campaign], who: str, usual: e.Aid = _NO_AID) -> e.Aid:
    """The form starts on the `usual` ones, but never on gear that would be used up."""
    sheet = move.state.party[who]
    crossed = {
        tag: tr("{tag} is crossed off as a wound. Roll without it.", tag=words.tag(tag))
        for tag in sheet.wounds
    }
    used_up = (name for name, gear in sheet.gear.items() if gear.left == 0)
    spent = {name: tr("{item} is spent. Recharge it first.", item=name) for name in used_up}
    sound = tuple(tag for tag in usual.tags if tag in sheet.sound_tags)
    lasting = tuple(name for name in usual.gear if name in sheet.gear and not sheet.gear[name].uses)
    tags = move.ask.many_of("tags", tr("Tags"), words.tags(sheet.tags), start=sound, barred=crossed)
    names = move.ask.many_of("gear", tr("Gear"), list(sheet.gear), start=lasting, barred=spent)
    gear = [sheet.gear[name] for name in names]
    healing = sum(sheet.tags[tag] for tag in tags) + sum(item.healing for item in gear)
    return e.Aid(tags, names, sum(item.damage for item in gear), healing)


def use_gear(move: Move[Campaign], who: str, aid: e.Aid) -> None:
    for name in aid.gear:
        if left := move.state.party[who].gear[name].left:
            move.record(e.UsesSet(who, name, left - 1, "used"))


def earn_luck(move: Move[Campaign], who: str, tally: Tally) -> None:
    if points := dice.luck_earned(tally):
        move.record(e.DoublesEarned(who, points, move.state.party[who].luck + points))


def _exchange(move: Move[Campaign], who: str, foes: tuple[str, ...]) -> None:
    pool = _ask_pool(move, who, move.state.party[who].last_attack)
    override = None
    if move.actor.runs_the_game:
        label, usual = tr("Difficulty, this once"), move.state.foes[foes[0]].rating or None
        override = move.ask.maybe_integer("difficulty", label, 1, dice.SIDES, usual=usual)
    else:
        require(not move.ask.given("difficulty"), tr("Only the Narrator can override a foe's rating."))
    obstacles = [Obstacle(override, foe) if override else _opposing(move.state, foe) for foe in foes]
    danger = _ask_danger(move, obstacles[0])
    bonus = move.ask.integer("bonus", tr("More damage"), 0, MOST_POINTS, default=0, rare=True)
    _roll(move, pool, e.Attack(bonus), obstacles, danger)


def _ask_roller(move: Move[Campaign]) -> str:
    return move.who(tr("Who rolls"), barred=move.state.unable)


def _ask_pool(move: Move[Campaign], who: str, usual: e.Aid = _NO_AID) -> Pool:
    extra = move.ask.integer("extra", tr("Extra dice"), 0, limits.DICE_IN_A_THROW, default=0)
    aid = ask_aid(move, who, usual)
    wanted = 1 + extra + len(aid.tags) + len(aid.gear)
    if wanted > dice.MOST_DICE:
        move.ask.remark(tr("Dice past the fifth are ignored."))
    return Pool(who, aid, min(wanted, dice.MOST_DICE))


def _ask_difficulty(move: Move[Campaign]) -> Obstacle:
    latest = move.state.last_difficulty
    return Obstacle(move.ask.integer("difficulty", tr("Difficulty"), 1, dice.SIDES, start=latest))


def _ask_foe_or_difficulty(move: Move[Campaign], likely_foe: str | None = None) -> Obstacle:
    campaign, beaten = move.state, move.state.beaten_foes
    foe = move.ask.maybe_one_of("foe", tr("Against"), list(campaign.foes), start=likely_foe, barred=beaten)
    if foe is None:
        return _ask_difficulty(move)
    require(move.ask.draft or not move.ask.given("difficulty"), tr("Give a foe or a difficulty, not both."))
    return _opposing(campaign, foe)


def _opposing(campaign: Campaign, name: str) -> Obstacle:
    foe = campaign.foes[name]
    return Obstacle(foe.rating, name, foe.dice)


def _ask_danger(move: Move[Campaign], obstacle: Obstacle) -> bool:
    if obstacle.foe:
        return not move.ask.flag("safe", tr("It cannot strike back"))
    return move.ask.flag("danger", tr("Failing hurts"))


def _roll(move: Move[Campaign], pool: Pool, aim: e.Aim, obstacles: list[Obstacle], danger: bool) -> None:
    _remark_odds(move, pool.dice, obstacles)
    throwers = [obstacle for obstacle in obstacles if obstacle.dice]
    hands = [
        dice.foe_hand(obstacle.foe, obstacle.dice, f"foe{number if len(throwers) > 1 else ''}_")
        for number, obstacle in enumerate(throwers, 1)
    ]
    tally, *theirs = move.throw(dice.hand(pool.dice), *hands)
    thrown = dict(zip(throwers, theirs, strict=True))
    against = tuple(
        e.Opposition(thrown[obstacle]["highest"], obstacle.foe, thrown[obstacle])
        if obstacle.dice
        else e.Opposition(obstacle.difficulty, obstacle.foe)
        for obstacle in obstacles
    )
    attempt = e.Attempt(aim, pool.aid, against, danger)
    move.record(e.Rolled(pool.who, attempt, tally, dice.score(tally, attempt.difficulty)))
    earn_luck(move, pool.who, tally)
    use_gear(move, pool.who, pool.aid)


def _remark_odds(move: Move[Campaign], count: int, obstacles: list[Obstacle]) -> None:
    if not move.show_odds:
        move.ask.remark(plural(count, "This roll throws {count} die.", "This roll throws {count} dice."))
    elif len(obstacles) == 1:
        difficulty, _, foe_dice = obstacles[0]
        chances = odds.chances_against_dice(count, foe_dice) if foe_dice else odds.chances(count, difficulty)
        move.ask.remark(odds.in_words(count, chances))
