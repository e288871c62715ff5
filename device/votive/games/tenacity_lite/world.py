"""What the Narrator puts in the party's way: foes, long tasks, conditions, and the ends of things."""

from votive.core.move import Move
from votive.core.naming import fresh
from votive.core.refusal import require
from votive.core.roster import default_name
from votive.core.words import find
from votive.games.tenacity_lite import dice
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite.state import MOST_POINTS, Campaign

MOST_OF_A_KIND = 200  # Of foes, of tasks and of conditions.
FOES = ("Guard", "Thug", "Beast", "Drone", "Marksman", "Boss")
TASKS = ("The lock", "The climb", "The repair", "The search", "The chase", "The parley")
CONDITIONS = ("Distracted", "Pinned", "Blinded", "Disarmed", "Hidden", "On fire", "Broken", "Dark")
SOMEWHERE = "This place"
NO_FOE = "No foe is in the fight. The Narrator brings one in first."


def foe(move: Move[Campaign]) -> None:
    campaign = move.state
    standing = campaign.standing_foes
    ideas = fresh(FOES, standing, "Foe")
    typed = move.ask.name("name", "Name", stand_in=default_name("Foe", campaign.foes), suggestions=ideas)
    rating, foe_dice = ask_strength(move)
    hp = move.ask.integer("hp", "Hit points", 1, MOST_POINTS, default=1)
    armor = move.ask.integer("armor", "Armor", 0, MOST_POINTS, default=0)
    name = find(typed, campaign.foes) or find(typed, campaign.conditions) or typed
    require(name not in standing, f"{name} is in the fight already. Give this one another name.")
    require(not find(name, campaign.party), f"{name} is a player. Give the foe another name.")
    _require_room(len(campaign.foes.keys() - {name}), "foes", "Dismiss")
    move.record(e.FoeSet(name, e.Foe(hp, hp, rating, foe_dice, armor)))


def ask_strength(move: Move[Campaign]) -> tuple[int, int]:
    """A rating or a number of dice. The other is 0."""
    count = move.ask.maybe_integer("dice", "Dice in place of a rating", 1, dice.MOST_FOE_DICE)
    if count is None:
        return move.ask.integer("rating", "Rating", 1, dice.SIDES, start=5), 0
    require(move.ask.draft or not move.ask.given("rating"), "Give a foe a rating or dice, not both.")
    return 0, count


def ask_foe(move: Move[Campaign], start: str | None = None) -> str:
    campaign = move.state
    require(campaign.foes, NO_FOE)
    start = start or campaign.last_foe
    return move.ask.one_of("foe", "Foe", list(campaign.foes), start=start, barred=campaign.beaten_foes)


def task(move: Move[Campaign]) -> None:
    tasks = move.state.tasks
    under_way = [name for name in tasks if not tasks[name].done]
    ideas = fresh(TASKS, under_way, "Task")
    typed = move.ask.text("name", "Name", stand_in=default_name("Task", tasks), suggestions=ideas)
    points = move.ask.integer("points", "Points needed", 1, MOST_POINTS, start=10)
    name = find(typed, tasks) or typed
    require(name not in under_way, f"{name} is under way already. Give this task another name.")
    _require_room(len(tasks.keys() - {name}), "tasks", "Dismiss")
    move.record(e.TaskSet(name, e.Task(points)))


def dismiss(move: Move[Campaign]) -> None:
    campaign = move.state
    require(campaign.foes or campaign.tasks, "There is no foe or task to dismiss.")
    done = tuple(name for name, task in campaign.tasks.items() if task.done)
    foes = move.ask.many_of("foes", "Foes", list(campaign.foes), start=tuple(campaign.beaten_foes))
    tasks = move.ask.many_of("tasks", "Tasks", list(campaign.tasks), start=done)
    require(
        foes or tasks,
        "Choose what leaves the story.",
        "Name what leaves the story, as in foes=A,B or tasks=A,B.",
    )
    move.record(e.Dismissed(foes, tasks))


def ask_condition(move: Move[Campaign]) -> tuple[str, str]:
    """What a new condition is on, and its name."""
    campaign = move.state
    standing = campaign.standing_foes
    ideas = dict.fromkeys((*standing, SOMEWHERE, *campaign.party, *campaign.conditions))
    start = campaign.last_foe if campaign.last_foe in standing else next(iter(ideas))
    typed = move.ask.text("on", "On", start=start, suggestions=list(ideas))
    on = find(typed, (*campaign.conditions, *campaign.party, *campaign.foes, *campaign.tasks)) or typed
    has = campaign.conditions.get(on, ())
    names = fresh(CONDITIONS, has, "Condition")
    name = move.ask.text("name", "Condition", start=names[0], suggestions=names)
    if known := find(name, has):
        move.ask.remark(f"{on} has that condition already.")
        return on, known
    _require_room(sum(map(len, campaign.conditions.values())), "conditions", "Clear")
    return on, name


def impose(move: Move[Campaign]) -> None:
    move.record(e.ConditionSet(*ask_condition(move)))


def clear(move: Move[Campaign]) -> None:
    conditions = move.state.conditions
    require(conditions, "Nothing has a condition.")
    on = move.ask.one_of("on", "On", list(conditions))
    move.record(e.ConditionCleared(on, move.ask.one_of("name", "Condition", conditions[on])))


def end_scene(move: Move[Campaign]) -> None:
    campaign = move.state
    rested = {name: sheet.most_stress for name, sheet in campaign.party.items() if sheet.status != "dead"}
    move.ask.remark("Stress returns, the unconscious wake, and all luck is lost.")
    move.record(e.SceneEnded(campaign.scene + 1, rested))


def end_expedition(move: Move[Campaign]) -> None:
    campaign = move.state
    points = move.ask.integer("character_points", "Character points each", 0, MOST_POINTS, default=1)
    wealth = move.ask.integer("wealth", "Wealth each", 0, MOST_POINTS, default=1)
    living = [name for name in campaign.party if name not in campaign.dead]
    unpaid = move.ask.many_of("except", "Pay all except", living, rare=True)
    paid = tuple(name for name in living if name not in unpaid)
    move.record(e.ExpeditionEnded(campaign.expedition + 1, paid, points, wealth))
    end_scene(move)


def _require_room(count: int, kind: str, remedy: str) -> None:
    require(count < MOST_OF_A_KIND, f"A campaign holds at most {MOST_OF_A_KIND} {kind}. {remedy} some first.")
