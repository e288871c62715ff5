"""Events in words. The story is told of the characters; truths and the telling belong to the players."""

from votive.core import story
from votive.core.corrections import reassigned
from votive.core.roster import CameBack, SteppedAway
from votive.core.view import Said
from votive.core.words import in_quotes, listed, sentences
from votive.games.ten_candles import events
from votive.games.ten_candles.state import GM, TRAITS, Roll
from votive.games.ten_candles.words import DIRE, TITLES, closing, opening, person, titles
from votive.kit import Joined, Message, Names, Tally, Told, plural, replace, tell_roster, tr

ROLL = "roll"  # The topic of the latest one.
BURNS = {
    "virtue": Message("{name}'s Virtue burns."),
    "vice": Message("{name}'s Vice burns."),
    "moment": Message("{name}'s Moment burns."),
    "brink": Message("{name}'s Brink burns."),
}


def outcome(roll: Roll, names: Names) -> str:
    name = names[roll.who]
    if not roll.success:
        return tr("{name} fails.", name=name)
    if roll.sixes is None:
        return tr("{name} succeeds.", name=name)
    if not roll.sixes:
        return tr("{name} succeeds with hope alone.", name=name)
    if against := roll.gm["sixes"]:
        return plural(
            roll.sixes,
            "{name} succeeds with {count:words} six to the GM's {against:words}.",
            "{name} succeeds with {count:words} sixes to the GM's {against:words}.",
            name=name,
            against=against,
        )
    return plural(
        roll.sixes,
        "{name} succeeds with {count:words} six.",
        "{name} succeeds with {count:words} sixes.",
        name=name,
    )


def driven_to_the_brink(name: str) -> str:
    return tr("{name} is driven to the Brink.", name=name)


def finds_hope(name: str) -> str:
    return tr("{name} finds hope.", name=name)


def death(event: events.Died, names: Names) -> str:
    if event.martyr:
        return tr("{name} dies a martyr, so that the others may go on.", name=names[event.who])
    return tr("The dark takes {name}.", name=names[event.who])


def darkening(event: events.Darkened, names: Names) -> str:
    match event.cause:
        case "failure":
            return tr("{name} has failed, and a candle goes out.", name=names[event.who])
        case "seizure":
            return tr("{name} seizes the telling, and a candle goes out.", name=event.who)
        case "itself":
            return tr("A candle goes out.")


def narrate(event: events.AnyEvent, names: Names) -> Told:  # noqa: C901 - one flat case for each event
    match event:
        case events.Began((alone,)):
            return Told(tr("{name} waits in the last of the light.", name=names[alone]), "scene").as_story()
        case events.Began(players):
            everyone = listed(names[who] for who in players)
            return Told(tr("{names} gather in the last of the light.", names=everyone), "scene").as_story()
        case events.SetUp(lit_more=lit_more):
            return Told("", "kindle" if lit_more else "")
        case events.SceneBegan(scene, _, said):
            begins = tr("Scene {scene:words} begins.", scene=scene)
            return Told(sentences(said and in_quotes(closing(said)), begins), "scene", passing=True)
        case events.DireDeclared(dire):
            return Told(tr(DIRE) if dire else tr("The next roll is not dire after all."), bookkeeping=True)
        case events.Rolled(roll):
            return _rolled(roll, names)
        case events.Rerolled(roll, who):
            return _rerolled(roll, who, names)
        case events.CardSpent(who, card):
            burns = Told(tr(BURNS[card], name=names[who]), "burn", who, tr(TITLES[card]), card_id=card)
            # A Moment or a Brink is told with its roll.
            return replace(burns, shows=card).as_story(teller=who) if card in TRAITS else burns
        case events.HopeChanged():
            return _hope(event, names[event.who])
        case events.Reassigned(roll, was):
            # No mere bookkeeping: it takes the place of the result that went to the wrong hand.
            text = sentences(reassigned(names[was], names[roll.who]), outcome(roll, names))
            return Told(text, who=roll.who, topics=(ROLL,), retracts=(ROLL,))
        case events.Darkened(who=who):
            return Told(darkening(event, names), "snuff", who).as_story(teller=who)
        case events.Died(who):
            return Told(death(event, names), "death", who).as_story(teller=who)
        case events.Revived(who):
            return Told(tr("{name} lives after all.", name=names[who]), "gain", who).as_story()
        case events.Ended():
            return Told(opening(), "death", opens_chapter=True).as_story()
        case events.TruthsBegan():
            return Told(in_quotes(opening()), passing=True)
        case events.TruthSpoken(truth):
            return story.told("truth", truth.who, Said(truth.text, truth.replaces))
        case events.TruthStruck():
            return Told(tr("The GM strikes that truth."), bookkeeping=True, strikes=True)
        case Joined() | SteppedAway() | CameBack():
            return tell_roster(event, bookkeeping=True)
        case events.Stacked(who) | events.HandedOver(who) | events.TurnRanOut(who):
            return Told(_bookkeeping(event), who=who, bookkeeping=True)
        case _:
            return Told(_bookkeeping(event), bookkeeping=True)


def _rolled(roll: Roll, names: Names) -> Told:
    text = sentences(tr("The roll is dire.") if roll.dire else "", outcome(roll, names))
    thrown = (roll.pool, roll.hope, roll.gm)
    told = Told(text, "roll", roll.who, thrown=thrown, topics=(ROLL,), shows=roll.card)
    if roll.card != "moment":
        return told
    name = names[roll.who]
    hope = finds_hope(name) if roll.success else tr("{name}'s Moment comes, and brings no hope.", name=name)
    return told.as_story(hope, teller=roll.who)


def _rerolled(roll: Roll, who: str, names: Names) -> Told:
    if roll.card in TRAITS:
        text = sentences(tr("The 1s are thrown again."), outcome(roll, names))
        return Told(text, "roll", roll.who, thrown=_rethrown(roll))
    name = names[who]
    text = sentences(driven_to_the_brink(name), outcome(roll, names))
    came_of_it = (
        tr("{name} is driven to the Brink, and comes through.", name=name)
        if roll.success
        else tr("{name} is driven to the Brink, and it is not enough.", name=name)
    )
    return Told(text, "roll", who, thrown=_rethrown(roll), shows="brink").as_story(came_of_it, teller=who)


def _bookkeeping(event: events.AnyEvent) -> str:
    match event:
        case events.Stacked(who, ()):
            return tr("{name}'s stack is empty.", name=who)
        case events.Stacked(who, stack):
            return tr("{name}'s stack is {cards}.", name=who, cards=", ".join(titles(stack).values()))
        case events.HandedOver(narrator):
            return tr("The telling goes to {name}.", name=person(narrator))
        case events.Accepted(_, 0):
            return tr("The roll stands.")
        case events.Accepted(pool, lost):
            return plural(
                pool,
                "The pool loses {lost:words}, leaving {count:words} die.",
                "The pool loses {lost:words}, leaving {count:words} dice.",
                lost=lost,
            )
        case events.TurnMoved(turn, ""):
            return tr("The turn goes to {name}.", name=person(turn))
        case events.TurnMoved(_, passed):
            return tr("{name} passes.", name=story.speaker(passed))
        case events.TurnRanOut(who, _, rests):
            ends = tr("The GM's turn runs out.") if who == GM else tr("{name}'s turn runs out.", name=who)
            then = tr("Nobody has spoken for a whole round, so the game rests.") if rests else ""
            return sentences(ends, then)
        case events.Corrected(candles, pool):
            return plural(
                candles,
                "The GM sets {count:words} candle and a pool of {pool}.",
                "The GM sets {count:words} candles and a pool of {pool}.",
                pool=pool,
            )
    return ""  # A TurnKept changes nothing that anyone sees.


def _hope(event: events.HopeChanged, name: str) -> Told:
    by = event.by
    if by > 0:
        text = plural(
            by, "{name} gains {count:words} hope die.", "{name} gains {count:words} hope dice.", name=name
        )
        return Told(text, "gain", event.who, bookkeeping=event.corrected)
    if by < 0:
        text = plural(
            -by, "{name} loses {count:words} hope die.", "{name} loses {count:words} hope dice.", name=name
        )
        return Told(text, "harm", event.who, bookkeeping=event.corrected)
    text = plural(
        event.hope,
        "{name} still has {count:words} hope die.",
        "{name} still has {count:words} hope dice.",
        name=name,
    )
    return Told(text, who=event.who, bookkeeping=True)


def _rethrown(roll: Roll) -> tuple[Tally, ...]:
    faces = roll.pool.faces + roll.hope.faces
    if roll.moved is None or len(faces) < roll.pool.count + roll.hope.count:
        return ()
    return (Tally(len(roll.moved), 6, {}, tuple(faces[place] for place in roll.moved)),)
