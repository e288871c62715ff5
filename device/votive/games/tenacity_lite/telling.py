"""Each event in words."""

from msgspec.structs import asdict

from votive.core.corrections import reassigned
from votive.games.tenacity_lite import events as e
from votive.games.tenacity_lite import roll_telling, words
from votive.kit import Message, Names, Told, listed, plural, tell_roster, tr

FALLS = Message("{name} falls unconscious.")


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
    return tell_roster(event, bookkeeping=True)


def _roll(event: e.RollEvent, names: Names) -> Told:
    match event:
        case e.Rolled(who, attempt, tally):
            theirs = (opposition.tally for opposition in attempt.against if opposition.tally)
            return Told(roll_telling.rolled(event, names), "roll", who, thrown=(tally, *theirs))
        case e.LuckSpent(who, tally=tally):
            text = roll_telling.luck_spent(event, names[who])
            return Told(text, "roll", who, thrown=(tally,)) if tally else Told(text, "gain", who)
        case e.DoublesEarned(who, points):
            return Told(tr("Doubles earn {points} luck.", points=points), "gain", who)
        case e.Reassigned(was, who):
            # No mere bookkeeping, or the headline would go on naming the wrong hand.
            return Told(reassigned(names[was], names[who]), who=who)
        case e.NothingCame(who, outcome) if outcome:
            return Told(tr(roll_telling.STANDS[outcome], name=names[who]), who=who, bookkeeping=True)
        case e.NothingCame(who):
            return Told(tr("{name} heals nothing.", name=names[who]), who=who)
        case e.Accepted():
            return Told("")


def _body(event: e.BodyEvent, names: Names) -> Told:
    who, hero = event.who, names[event.who]
    match event:
        case e.AdvantageMade(_, to):
            return Told(tr("{name} gains 1 luck from the advantage.", name=names[to]), "gain", to)
        case e.Hurt(_, 0):
            return Told(tr("{name} has no stress left to lose.", name=hero), who=who, bookkeeping=True)
        case e.Hurt(status="unconscious"):
            return Told(_hurt(event, hero), "harm", who).as_story(tr(FALLS, name=hero))
        case e.Hurt():
            return Told(_hurt(event, hero), "harm", who)
        case e.Healed(_, gained, _, True):
            text = tr("{name} regains {gained} stress and wakes.", name=hero, gained=gained)
            return Told(text, "gain", who).as_story(tr("{name} wakes.", name=hero))
        case e.Healed(_, gained):
            return Told(tr("{name} regains {gained} stress.", name=hero, gained=gained), "gain", who)
        case e.Wounded(_, tag, stress):
            text = tr(
                "{name} crosses off {tag} as a wound, and is back at {stress} stress.",
                name=hero,
                tag=words.tag(tag),
                stress=stress,
            )
            wound = tr("{name} takes a wound, and cannot call on {tag}.", name=hero, tag=tag)
            if words.paper_number(tag):
                wound = tr("{name} takes a wound.", name=hero)
            return Told(text, "burn", who, words.tag(tag), card_id=tag).as_story(wound, teller=who)
        case e.Fainted():
            return Told(tr(FALLS, name=hero), "harm", who).as_story(teller=who)
        case e.Recovered(_, tag):
            text = tr("{name}'s wound heals, and {tag} is theirs again.", name=hero, tag=words.tag(tag))
            return Told(text, "gain", who).as_story()
        case e.Killed(_, foe):
            return Told(tr("{foe} kills {name}.", foe=foe, name=hero), "death", who).as_story(teller=who)
        case e.Adjusted():
            return Told(_adjustment(event, hero), who=who, bookkeeping=True)


def _hurt(event: e.Hurt, name: str) -> str:
    lost, left = event.lost, event.stress
    if event.status == "choosing":
        return tr("{name} loses {lost} stress and must take a wound or faint.", name=name, lost=lost)
    if event.status == "unconscious":
        return tr("{name} loses {lost} stress and falls unconscious.", name=name, lost=lost)
    return tr("{name} loses {lost} stress and has {left} left.", name=name, lost=lost, left=left)


def _adjustment(event: e.Adjusted, hero: str) -> str:
    numbers = (
        (tr("Stress"), event.stress),
        (tr("Maximum stress"), event.most_stress),
        (tr("Luck"), event.luck),
        (tr("Character points"), event.character_points),
        (tr("Wealth"), event.wealth),
    )
    if changes := listed(f"{label} {number}" for label, number in numbers if number is not None):
        # Translators: {numbers} is a list such as "Stress 4 and Luck 2".
        return tr("The Narrator sets {name}'s numbers: {numbers}.", name=hero, numbers=changes)
    return tr("The Narrator leaves {name}'s numbers as they are.", name=hero)


def _world(event: e.WorldEvent, names: Names) -> Told:
    match event:
        case e.Progressed(who, name, gained, task):
            done = tr("{name} sees it through: {task}.", name=names[who], task=name) if task.done else ""
            return Told(_progress(name, gained, task), "gain", who, story=done)
        case e.Struck(who, foe, damage, left):
            felled = "" if left else tr("{name} defeats {foe}.", name=names[who], foe=foe)
            return Told(_blow(foe, damage, left), "harm", who, story=felled)
        case e.Threatened(who, foe):
            text = tr("{foe} moves to finish {name}; once more will kill.", foe=foe, name=names[who])
            story = tr("{foe} moves to finish {name}.", foe=foe, name=names[who])
            return Told(text, "harm", who).as_story(story)
        case e.Interrupted(foe):
            return Told(tr("{foe} is stopped short of the killing blow.", foe=foe), "gain").as_story()
        case e.FoeSet(name, corrected=corrected):
            enters = "" if corrected else tr("{foe} enters the fight.", foe=name)
            return Told(_foe(event), bookkeeping=corrected, story=enters)
        case e.TaskSet(name, task, True):
            text = tr("The Narrator sets {task} to {progress} of {points}.", task=name, **asdict(task))
            return Told(text, bookkeeping=True)
        case e.TaskSet(name, task):
            text = plural(
                task.points,
                "A long task begins: {task}, which needs {count} point.",
                "A long task begins: {task}, which needs {count} points.",
                task=name,
            )
            return Told(text).as_story(tr("A long task begins: {task}.", task=name))
        case e.Dismissed(foes, tasks):
            return Told(tr("The story leaves {names} behind.", names=listed((*foes, *tasks))), passing=True)
        case e.ConditionSet(on, condition):
            text = tr("{name} has a condition: {condition}.", name=names[on], condition=condition)
            return Told(text, "harm")
        case e.ConditionCleared(on, condition):
            text = tr("{name} is rid of a condition: {condition}.", name=names[on], condition=condition)
            return Told(text, "gain")


def _progress(name: str, gained: int, task: e.Task) -> str:
    if task.done:
        return tr("{task} gains {gained}, and it is done.", task=name, gained=gained)
    return tr(
        "{task} gains {gained}, and is at {progress} of {points}.", task=name, gained=gained, **asdict(task)
    )


def _blow(foe: str, damage: int, left: int) -> str:
    if not damage:
        return tr("{foe}'s armor takes the whole blow.", foe=foe)
    if left:
        return tr("{foe} takes {damage} damage and has {left} left.", foe=foe, damage=damage, left=left)
    return tr("{foe} takes {damage} damage and is out.", foe=foe, damage=damage)


def _foe(event: e.FoeSet) -> str:
    numbers = words.numbers(event.foe)
    if event.corrected:
        return tr("The Narrator corrects {foe}: {numbers}.", foe=event.name, numbers=numbers)
    return tr("{foe} enters the fight: {numbers}.", foe=event.name, numbers=numbers)


def _paid(name: str, points: int, wealth: int) -> str:
    if wealth:
        return plural(
            wealth, "{name} spends {count} wealth point.", "{name} spends {count} wealth points.", name=name
        )
    return plural(
        points, "{name} spends {count} character point.", "{name} spends {count} character points.", name=name
    )


def _sheet(event: e.SheetEvent, names: Names) -> Told:
    who, hero = event.who, names[event.who]
    match event:
        case e.Paid(_, points, wealth):
            text = _paid(hero, points, wealth)
        case e.TagGiven():
            text = tr("{name} has a new tag: {item}.", name=hero, item=words.item(event))
        case e.GearGiven():
            text = tr("{name} has new gear: {item}.", name=hero, item=words.item(event))
        case e.UsesSet(_, name, left, "recharged"):
            text = plural(
                left,
                "{name}'s {item} has {count} use now.",
                "{name}'s {item} has {count} uses now.",
                name=hero,
                item=name,
            )
        case e.UsesSet(_, name, left):
            text = "" if left else tr("{item} is spent.", item=name)
        case e.Toughened(_, most):
            text = tr("{name}'s maximum stress rises to {most}.", name=hero, most=most)
        case e.Dropped(_, name):
            text = tr("{name} no longer has {item}.", name=hero, item=words.tag(name))
        case e.Asked(_, purchase):
            text = tr("{name} asks the Narrator's price for {item}.", name=who, item=words.purchase(purchase))
        case e.Answered(_, purchase, "declined"):
            text = tr("The Narrator declines to sell {name} {item}.", name=who, item=words.purchase(purchase))
        case e.Answered(_, purchase, "withdrawn"):
            text = tr("{name} no longer asks for {item}.", name=who, item=words.purchase(purchase))
        case e.Answered():
            text = ""
        case e.Cast(_, name):
            text = tr("{name} plays {character}.", name=who, character=name)
        case e.Recast():
            text = tr("A new character joins the party, played by {name}.", name=who)
            joins = tr("{character} joins the party.", character=hero) if hero != who else ""
            return Told(text, "kindle", who).as_story(joins)
    return Told(text, who=who, bookkeeping=True)


def _time(event: e.TimeEvent, names: Names) -> Told:
    match event:
        case e.Began(players):
            party = listed(names[who] for who in players)
            return Told(tr("The first expedition begins, with {names}.", names=party), "scene").as_story()
        case e.SceneEnded(scene):
            text = tr("Scene {scene} begins: stress is restored, and luck is gone.", scene=scene)
            return Told(text, "scene", passing=True)
        case e.ExpeditionEnded():
            over = tr("Expedition {number} is over.", number=event.expedition - 1)
            return Told(_payday(event, names) if event.paid else over, "gain").as_story(over)
        case e.TimeSet():
            text = tr("The Narrator makes this scene {scene}, in expedition {expedition}.", **asdict(event))
            return Told(text, bookkeeping=True)


def _payday(event: e.ExpeditionEnded, names: Names) -> str:
    number, earners = event.expedition - 1, listed(names[who] for who in event.paid)
    points = plural(event.character_points, "{count} character point", "{count} character points")
    pay = listed((points, plural(event.wealth, "{count} wealth point", "{count} wealth points")))
    if len(event.paid) > 1:
        return tr(
            "Expedition {number} is over, with {pay} each for {names}.", number=number, pay=pay, names=earners
        )
    return tr("Expedition {number} is over, with {pay} for {name}.", number=number, pay=pay, name=earners)
