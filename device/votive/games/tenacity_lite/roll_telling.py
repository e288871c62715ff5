"""A roll in words: what was tried, and then what came of it."""

from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite.words import of_score
from votive.kit import Message, Names, listed, sentences, tr

CAME_OF_IT = {
    "success": Message("It is a success by {margin}."),
    "tie": Message("It is a tie, which half works."),
    "failure": Message("It is a failure by {margin}."),
    "fumble": Message("It is a fumble."),
}
IF_NUDGED = {
    "success": Message("Adding 1 makes it a success by {margin}."),
    "tie": Message("Adding 1 makes it a tie, which half works."),
    "failure": Message("Adding 1 makes it a failure by {margin}."),
}
STANDS = {
    "success": Message("{name}'s success stands."),
    "tie": Message("{name}'s tie stands."),
    "failure": Message("{name}'s failure stands."),
    "fumble": Message("{name}'s fumble stands."),
}


def rolled(event: e.Rolled, names: Names) -> str:
    who, attempt, score = event.who, event.attempt, event.score
    if isinstance(attempt.aim, e.Heal):
        return _healing(who, attempt.aim.target, score, names)
    several = len(attempt.against) > 1  # Each foe has an outcome of its own.
    outcome = "" if several and not score.fumble else of_score(CAME_OF_IT, score)
    return sentences(_tried(who, attempt, score.result, names), outcome)


def luck_spent(event: e.LuckSpent, name: str) -> str:
    result = event.score.result
    if event.tally:
        spent = tr("{name} spends luck and rerolls for {result}.", name=name, result=result)
    else:
        spent = tr("{name} spends luck and makes it {result}.", name=name, result=result)
    return sentences(spent, of_score(CAME_OF_IT, event.score))


def if_nudged(score: e.Score) -> str:
    return of_score(IF_NUDGED, score) or tr("Adding 1 makes it {result}.", result=score.result)


def _healing(who: str, target: str, score: e.Score, names: Names) -> str:
    name, other = names[who], names[target]
    if score.fumble and target == who:
        return tr("{name} fumbles, trying to heal themselves.", name=name)
    if score.fumble:
        return tr("{name} fumbles, trying to heal {other}.", name=name, other=other)
    if target == who:
        return tr("{name} rolls {result} to heal themselves.", name=name, result=score.result)
    return tr("{name} rolls {result} to heal {other}.", name=name, result=score.result, other=other)


def _tried(who: str, attempt: e.Attempt, result: int, names: Names) -> str:
    difficulty = listed(str(opposition.difficulty) for opposition in attempt.against)
    roll = {"name": names[who], "result": result, "difficulty": difficulty}
    match attempt.aim:
        case e.Attack():
            foes = listed(opposition.foe for opposition in attempt.against)
            return tr("{name} attacks {foes}, {result} against {difficulty}.", foes=foes, **roll)
        case e.Act(task) if task:
            return tr("{name} works on {task}, {result} against {difficulty}.", task=task, **roll)
        case e.Advantage(to) if to == who:
            return tr("{name} seeks an advantage, {result} against {difficulty}.", **roll)
        case e.Advantage(to):
            roll["other"] = names[to]
            return tr("{name} seeks an advantage for {other}, {result} against {difficulty}.", **roll)
        case e.Condition(on, condition):
            roll |= {"condition": condition, "other": names[on]}
            return tr("{name} tries to put {condition} on {other}, {result} against {difficulty}.", **roll)
        case _:
            return tr("{name} rolls {result} against {difficulty}.", **roll)
