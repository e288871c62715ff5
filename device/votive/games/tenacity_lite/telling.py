"""Each event in words."""

from votive.core import roster
from votive.core.corrections import reassigned
from votive.core.naming import Names
from votive.core.view import Told
from votive.core.words import counted, listed
from votive.games.tenacity_lite import events as e


def narrate(event: e.AnyEvent, names: Names) -> Told:
    if isinstance(event, e.RollEvent):
        return _roll(event, names)
    if isinstance(event, e.BodyEvent):
        return _body(event, names)
    if isinstance(event, e.WorldEvent):
        return _world(event, names)
    if isinstance(event, e.SheetEvent):
        return _sheet(event, names)
    if isinstance(event, e.TimeEvent):
        return _time(event, names)
    return roster.tell(event, bookkeeping=True)


def verdict(score: e.Score) -> str:
    if score.fumble:
        return "Fumble"
    if score.outcome is None:
        return str(score.result)
    return f"{score.outcome.capitalize()} by {abs(score.margin)}" if score.margin else "Tie"


def came_of_it(score: e.Score) -> str:
    return "a tie, which half works" if score.outcome == "tie" else f"a {verdict(score).lower()}"


def strength(foe: e.Foe) -> str:
    fights = counted(foe.dice, "die", "dice") if foe.dice else f"rating {foe.rating}"
    return fights + (f", armor {foe.armor}" if foe.armor else "")


def qualities(gear: e.Gear) -> str:
    notes = (
        _uses(gear.left or 0, gear.uses) if gear.uses else "",
        f"+{gear.damage} damage" if gear.damage else "",
        f"+{gear.healing} healing" if gear.healing else "",
    )
    return ", ".join(filter(None, notes))


def _uses(left: int, uses: int) -> str:
    return counted(uses, "use") if left == uses else f"{left} of {uses} uses" if left else "spent"


def _rolled(who: str, attempt: e.Attempt, score: e.Score, names: Names) -> str:
    hero, foes = names[who], listed(opposition.foe for opposition in attempt.against)
    numbers = f"{score.result} against {listed(str(opposition.difficulty) for opposition in attempt.against)}"
    match attempt.aim:
        case e.Heal(target):
            patient = "themselves" if target == who else names[target]
            if score.fumble:
                return f"{hero} fumbles, trying to heal {patient}."
            return f"{hero} rolls {score.result} to heal {patient}."
        case e.Attack() if len(attempt.against) > 1:
            return f"{hero} attacks {foes}, {numbers}{': a fumble' if score.fumble else ''}."
        case e.Attack():
            doing = f"attacks {foes},"
        case e.Act(task):
            doing = f"works on {task}," if task else "rolls"
        case e.Advantage(to):
            doing = f"seeks an advantage{'' if to == who else f' for {names[to]}'},"
        case e.Condition(on, name):
            doing = f"tries to put {name} on {names[on]},"
    return f"{hero} {doing} {numbers}: {came_of_it(score)}."


def _roll(event: e.RollEvent, names: Names) -> Told:
    match event:
        case e.Rolled(who, attempt, tally, score):
            theirs = (opposition.tally for opposition in attempt.against if opposition.tally)
            return Told(_rolled(who, attempt, score, names), "roll", who, thrown=(tally, *theirs))
        case e.LuckSpent(who, _, score, tally):
            how = f"rerolls for {score.result}" if tally else f"makes it {score.result}"
            ending = f": {came_of_it(score)}" if score.outcome or score.fumble else ""
            text = f"{names[who]} spends luck and {how}{ending}."
            return Told(text, "roll", who, thrown=(tally,)) if tally else Told(text, "gain", who)
        case e.DoublesEarned(who, points):
            return Told(f"Doubles earn {points} luck.", "gain", who)
        case e.Reassigned(was, who):
            # No mere bookkeeping, or the headline would go on naming the wrong hand.
            return Told(reassigned(names[was], names[who]), who=who)
        case e.NothingCame(who, outcome) if outcome:
            return Told(f"{names[who]}'s {outcome} stands.", who=who, bookkeeping=True)
        case e.NothingCame(who):
            return Told(f"{names[who]} heals nothing.", who=who)
        case e.Accepted():
            return Told("")


def _body(event: e.BodyEvent, names: Names) -> Told:
    who, hero = event.who, names[event.who]
    match event:
        case e.AdvantageMade(_, to):
            return Told(f"{names[to]} gains 1 luck from the advantage.", "gain", to)
        case e.Hurt(_, 0):
            return Told(f"{hero} has no stress left to lose.", who=who)
        case e.Hurt(_, lost, stress, status):
            texts = {
                "choosing": f"{hero} loses {lost} stress and must take a wound or faint.",
                "unconscious": f"{hero} loses {lost} stress and falls unconscious.",
            }
            return Told(texts.get(status, f"{hero} loses {lost} stress and has {stress} left."), "harm", who)
        case e.Healed(_, gained, _, woke):
            return Told(f"{hero} regains {gained} stress{' and wakes' if woke else ''}.", "gain", who)
        case e.Wounded(_, tag, stress):
            text = f"{hero} crosses off {tag} as a wound, and is back at {stress} stress."
            return Told(text, "burn", who, tag, card_id=tag)
        case e.Fainted():
            return Told(f"{hero} falls unconscious.", "harm", who)
        case e.Recovered(_, tag):
            return Told(f"{hero}'s wound heals, and {tag} is theirs again.", "gain", who)
        case e.Killed(_, foe):
            return Told(f"{foe} kills {hero}.", "death", who)
        case e.Adjusted():
            return Told(_adjustment(event, hero), who=who, bookkeeping=True)


def _adjustment(event: e.Adjusted, hero: str) -> str:
    numbers = {
        "stress": event.stress,
        "maximum stress": event.most_stress,
        "luck": event.luck,
        "character points": event.character_points,
        "wealth": event.wealth,
    }
    if changes := listed(f"{label} to {number}" for label, number in numbers.items() if number is not None):
        return f"The Narrator sets {hero}'s {changes}."
    return f"The Narrator leaves {hero}'s numbers as they are."


def _world(event: e.WorldEvent, names: Names) -> Told:
    match event:
        case e.Progressed(who, name, gained, task):
            ending = "it is done" if task.done else f"is at {task.progress} of {task.points}"
            return Told(f"{name} gains {gained}, and {ending}.", "gain", who)
        case e.Struck(who, name, 0):
            return Told(f"{name}'s armor takes the whole blow.", who=who)
        case e.Struck(who, name, damage, hp):
            return Told(
                f"{name} takes {damage} damage and {f'has {hp} left' if hp else 'is out'}.", "harm", who
            )
        case e.Threatened(who, name):
            return Told(f"{name} moves to finish {names[who]}; once more will kill.", "harm", who)
        case e.Interrupted(name):
            return Told(f"{name} is stopped short of the killing blow.")
        case e.FoeSet(name, foe, corrected):
            lead = f"The Narrator corrects {name}" if corrected else f"{name} enters the fight"
            return Told(f"{lead}: {strength(foe)}, {counted(foe.hp, 'hit point')}.", bookkeeping=corrected)
        case e.TaskSet(name, task, True):
            return Told(f"The Narrator sets {name} to {task.progress} of {task.points}.", bookkeeping=True)
        case e.TaskSet(name, task):
            return Told(f"A long task begins: {name}, which needs {counted(task.points, 'point')}.")
        case e.Dismissed(foes, tasks):
            return Told(f"The story leaves {listed((*foes, *tasks))} behind.")
        case e.ConditionSet(on, name):
            return Told(f"{names[on]} has a condition: {name}.")
        case e.ConditionCleared(on, name):
            return Told(f"{names[on]} is rid of a condition: {name}.")


def _sheet(event: e.SheetEvent, names: Names) -> Told:
    who, hero = event.who, names[event.who]
    match event:
        case e.Paid(_, points, wealth):
            price = counted(wealth, "wealth point") if wealth else counted(points, "character point")
            text = f"{hero} spends {price}."
        case e.TagGiven(_, name, healing):
            text = f"{hero} has a new tag: {name}{f' (+{healing} healing)' if healing else ''}."
        case e.GearGiven(_, name, gear):
            text = f"{hero} has new gear: {name}{f' ({qualities(gear)})' if qualities(gear) else ''}."
        case e.UsesSet(_, name, left, "recharged"):
            text = f"{hero}'s {name} has {counted(left, 'use')} now."
        case e.UsesSet(_, name, left):
            text = "" if left else f"{name} is spent."
        case e.Toughened(_, most):
            text = f"{hero}'s maximum stress rises to {most}."
        case e.Dropped(_, name):
            text = f"{hero} no longer has {name}."
        case e.Recast():
            return Told(f"A new character joins the party, played by {who}.", "kindle", who)
    return Told(text, who=who, bookkeeping=True)


def _time(event: e.TimeEvent, names: Names) -> Told:
    match event:
        case e.Began(players):
            return Told(
                f"The first expedition begins, with {listed(names[who] for who in players)}.", "scene"
            )
        case e.SceneEnded(scene):
            return Told(f"Scene {scene} begins: stress is restored, and luck is gone.", "scene")
        case e.ExpeditionEnded(expedition, paid, points, wealth):
            pay = f"{counted(points, 'character point')} and {counted(wealth, 'wealth point')}"
            earners = listed(names[who] for who in paid)
            ending = f", with {pay}{' each' if len(paid) > 1 else ''} for {earners}" if paid else ""
            return Told(f"Expedition {expedition - 1} is over{ending}.", "gain")
        case e.TimeSet(scene, expedition):
            return Told(
                f"The Narrator makes this scene {scene}, in expedition {expedition}.", bookkeeping=True
            )
