"""What the Narrator puts in the party's way: foes, long tasks, conditions, and the ends of things."""

from votive.core.documents.entries import Terms
from votive.core.naming import THINGS_NAME, fresh
from votive.core.roster import default_name, ready_made
from votive.games.tenacity_lite import dice
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign
from votive.kit import Form, Message, Move, Refusal, find, require, tr

MOST = 200  # Of foes, of tasks and of conditions.
FOE = Terms(
    {
        "rating": (1, dice.SIDES),
        "dice": (1, dice.MOST_FOE_DICE),
        "hp": (1, MOST_POINTS),
        "armor": (0, MOST_POINTS),
    },
    labels={
        "rating": Message("Rating"),
        "dice": Message("Dice"),
        "hp": Message("Hit points"),
        "armor": Message("Armor"),
    },
)
# Translators: Ideas for a foe's name.
FOES = (
    Message("Guard"),
    Message("Thug"),
    Message("Beast"),
    Message("Drone"),
    Message("Marksman"),
    Message("Boss"),
)
# Translators: Ideas for a long task's name.
TASKS = (
    Message("The lock"),
    Message("The climb"),
    Message("The repair"),
    Message("The search"),
    Message("The chase"),
    Message("The parley"),
)
# Translators: Ideas for a condition of a person, a thing or a place.
CONDITIONS = (
    Message("Distracted"),
    Message("Pinned"),
    Message("Blinded"),
    Message("Disarmed"),
    Message("Hidden"),
    Message("On fire"),
    Message("Broken"),
    Message("Dark", "condition"),
)
SOMEWHERE = Message("This place")
NO_FOE = Message("No foe is in the fight. The Narrator brings one in first.")


def foe(move: Move[Campaign]) -> None:
    campaign = move.state
    standing = campaign.standing_foes
    entry = ready_made.ask_new_foe(move, FOE, FOES, standing, default_name(tr("Foe"), campaign.foes))
    typed, numbers = entry.name, entry.numbers
    rating, foe_dice = _ask_strength(move.ask, numbers)
    hp = move.ask.integer("hp", tr("Hit points"), *FOE.numbers["hp"], default=numbers.get("hp", 1))
    armor = move.ask.integer("armor", tr("Armor"), *FOE.numbers["armor"], default=numbers.get("armor", 0))
    name = find(typed, campaign.foes) or find(typed, campaign.conditions) or typed
    if name in standing:
        raise Refusal(tr("{name} is in the fight already. Give this one another name.", name=name))
    require(not find(name, campaign.party), tr("{name} is a player. Give the foe another name.", name=name))
    if len(campaign.foes.keys() - {name}) >= MOST:
        raise Refusal(tr("A campaign holds at most {most} foes. Dismiss some first.", most=MOST))
    move.record(e.FoeSet(name, e.Foe(hp, hp, rating, foe_dice, armor)))


def _ask_strength(form: Form, usual: dict[str, int]) -> tuple[int, int]:
    """A rating or a number of dice. The other is 0."""
    start = None if "rating" in usual else usual.get("dice")
    count = form.maybe_integer("dice", tr("Dice in place of a rating"), *FOE.numbers["dice"], start=start)
    if not (form.given("dice") or form.given("rating")):
        count = start
    if count is None:
        rating = usual.get("rating")
        return form.integer("rating", tr("Rating"), 1, dice.SIDES, default=rating, start=rating or 5), 0
    require(form.draft or not form.given("rating"), tr("Give a foe a rating or dice, not both."))
    return 0, count


def ask_foe(move: Move[Campaign], start: str | None = None) -> str:
    campaign = move.state
    require(campaign.foes, NO_FOE)
    start = start or campaign.last_foe
    return move.ask.one_of("foe", tr("Foe"), list(campaign.foes), start=start, barred=campaign.beaten_foes)


def task(move: Move[Campaign]) -> None:
    tasks = move.state.tasks
    under_way = [name for name in tasks if not tasks[name].done]
    ideas = fresh(TASKS, under_way, tr("Task"))
    stand_in = default_name(tr("Task"), tasks)
    typed = move.ask.text("name", tr(THINGS_NAME), stand_in=stand_in, suggestions=ideas)
    points = move.ask.integer("points", tr("Points needed"), 1, MOST_POINTS, start=10)
    name = find(typed, tasks) or typed
    require(name not in under_way, tr("{name} is under way already. Give this task another name.", name=name))
    if len(tasks.keys() - {name}) >= MOST:
        raise Refusal(tr("A campaign holds at most {most} tasks. Dismiss some first.", most=MOST))
    move.record(e.TaskSet(name, e.Task(points)))


def dismiss(move: Move[Campaign]) -> None:
    campaign = move.state
    require(campaign.foes or campaign.tasks, tr("There is no foe or task to dismiss."))
    done = tuple(name for name, task in campaign.tasks.items() if task.done)
    foes = move.ask.many_of("foes", tr("Foes"), list(campaign.foes), start=tuple(campaign.beaten_foes))
    tasks = move.ask.many_of("tasks", tr("Tasks"), list(campaign.tasks), start=done)
    typed = "Name what leaves the story, as in foes=A,B or tasks=A,B."
    require(foes or tasks, tr("Choose what leaves the story."), typed)
    move.record(e.Dismissed(foes, tasks))


def ask_condition(move: Move[Campaign]) -> tuple[str, str]:
    """What a new condition is on, and its name."""
    campaign = move.state
    standing = campaign.standing_foes
    ideas = dict.fromkeys((*standing, tr(SOMEWHERE), *campaign.roster.names, *campaign.conditions))
    start = campaign.last_foe if campaign.last_foe in standing else next(iter(ideas))
    # Translators: Who or what has the condition.
    typed = move.ask.text("on", tr(Message("On", "whom")), start=start, suggestions=list(ideas))
    on = find(typed, (*campaign.conditions, *campaign.party, *campaign.foes, *campaign.tasks)) or typed
    has = campaign.conditions.get(on, ())
    names = fresh(CONDITIONS, has, tr("Condition"))
    name = move.ask.text("name", tr("Condition"), start=names[0], suggestions=names)
    if known := find(name, has):
        move.ask.remark(tr("{name} has that condition already.", name=on))
        return on, known
    if sum(map(len, campaign.conditions.values())) >= MOST:
        raise Refusal(tr("A campaign holds at most {most} conditions. Clear some first.", most=MOST))
    return on, name


def impose(move: Move[Campaign]) -> None:
    move.record(e.ConditionSet(*ask_condition(move)))


def clear(move: Move[Campaign]) -> None:
    conditions = move.state.conditions
    require(conditions, tr("Nothing has a condition."))
    on = move.ask.one_of("on", tr(Message("On", "whom")), list(conditions))
    move.record(e.ConditionCleared(on, move.ask.one_of("name", tr("Condition"), conditions[on])))


def end_scene(move: Move[Campaign]) -> None:
    campaign = move.state
    rested = {name: sheet.most_stress for name, sheet in campaign.party.items() if sheet.status != "dead"}
    move.ask.remark(tr("Stress returns, the unconscious wake, and all luck is lost."))
    move.record(e.SceneEnded(campaign.scene + 1, rested))


def end_expedition(move: Move[Campaign]) -> None:
    campaign = move.state
    points = move.ask.integer("character_points", tr("Character points each"), 0, MOST_POINTS, default=1)
    wealth = move.ask.integer("wealth", tr("Wealth each"), 0, MOST_POINTS, default=1)
    living = [name for name in campaign.roster.names if name not in campaign.dead]
    unpaid = move.ask.many_of("except", tr("Pay all except"), living, rare=True)
    paid = tuple(name for name in living if name not in unpaid)
    move.record(e.ExpeditionEnded(campaign.expedition + 1, paid, points, wealth))
    end_scene(move)
