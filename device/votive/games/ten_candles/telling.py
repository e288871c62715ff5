"""Events in words."""

from votive.core import roster
from votive.core.corrections import reassigned
from votive.core.dice import Tally
from votive.core.view import Told
from votive.core.words import counted, listed
from votive.games.ten_candles import events
from votive.games.ten_candles.state import GM, TRAITS, Roll, Truth
from votive.games.ten_candles.truths import OPENING

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spelled(number: int, one: str, many: str = "") -> str:
    """`counted`, with small numbers as words."""
    text = counted(number, one, many)
    return text.replace(str(number), NUMBERS[number], 1) if number < len(NUMBERS) else text


def person(name: str) -> str:
    return "the GM" if name == GM else name


def sentence(text: str) -> str:
    """Capitalise our own first word, and leave a player's name as they wrote it."""
    return text.replace("the GM", "The GM", 1) if text.startswith("the GM") else text


def outcome(roll: Roll) -> str:
    if not roll.success:
        return f"{roll.who} fails"
    means = spelled(roll.sixes, "six", "sixes") if roll.sixes else "hope alone"
    against = f" to the GM's {NUMBERS[roll.gm['sixes']]}" if roll.gm["sixes"] and roll.sixes else ""
    return f"{roll.who} succeeds with {means}{against}"


def tell(event: events.AnyEvent) -> Told:  # noqa: C901 - one flat case for each event
    match event:
        case events.Began(players):
            return Told(
                f"{listed(players)} gather{'s' * (len(players) == 1)} in the last of the light.", "scene"
            )
        case events.SetUp(lit_more=lit_more):
            return Told("", "kindle" if lit_more else "")
        case events.SceneBegan(scene, _, closing):
            return Told(f"{f'“{closing}” ' if closing else ''}Scene {NUMBERS[scene]} begins.", "scene")
        case events.Stacked(who, stack):
            return Told(f"{who}'s stack is {', '.join(map(str.capitalize, stack)) or 'empty'}.", who=who)
        case events.Rolled(roll):
            dire = " on a dire roll" * roll.dire
            return Told(f"{outcome(roll)}{dire}.", "roll", roll.who, thrown=(roll.pool, roll.hope, roll.gm))
        case events.Rerolled(roll, who):
            lead = "The 1s are thrown again" if roll.card in TRAITS else f"{who} is driven to the Brink"
            return Told(f"{lead}, and {outcome(roll)}.", "roll", roll.who, thrown=_rethrown(roll))
        case events.CardSpent(who, card):
            return Told(f"{who}'s {card.capitalize()} burns.", "burn", who, card.capitalize(), card_id=card)
        case events.HopeChanged(who, hope, 0):
            return Told(f"{who} still has {spelled(hope, 'hope die', 'hope dice')}.", who=who)
        case events.HopeChanged(who, _, by):
            dice = spelled(abs(by), "hope die", "hope dice")
            return Told(f"{who} {'gains' if by > 0 else 'loses'} {dice}.", "gain" if by > 0 else "harm", who)
        case events.Reassigned(roll, was):
            return Told(f"{reassigned(was, roll.who)}: {outcome(roll)}.", who=roll.who)
        case events.HandedOver(narrator):
            return Told(f"The telling goes to {person(narrator)}.", who=narrator)
        case events.Accepted(pool, lost):
            left = spelled(pool, "die", "dice")
            return Told(
                f"The pool loses {NUMBERS[lost]}, leaving {left}." if lost else "The roll is accepted."
            )
        case events.Darkened(_, cause, who):
            leads = {
                "failure": f"{who}'s failure stands, and a",
                "seizure": f"{who} seizes the telling, and a",
            }
            return Told(f"{leads.get(cause, 'A')} candle goes out.", "snuff", who)
        case events.Died(who, martyr):
            return Told(f"{who} dies{' a martyr' * martyr}.", "death", who)
        case events.Revived(who):
            return Told(f"{who} lives after all.", "gain", who)
        case events.Ended():
            return Told(OPENING, "death", opens_chapter=True)
        case events.TruthsBegan():
            return Told(f"“{OPENING}”")
        case events.TruthSpoken(truth):
            return Told(_spoken(truth), "truth", truth.who)
        case events.TruthStruck():
            return Told("The GM strikes that truth.")
        case events.TurnMoved(turn, passed):
            return Told(
                sentence(f"{person(passed)} passes.") if passed else f"The turn goes to {person(turn)}."
            )
        case events.Corrected(candles, pool):
            return Told(f"The GM sets {spelled(candles, 'candle')} and a pool of {pool}.")
        case _:
            return roster.tell(event)


def _spoken(truth: Truth) -> str:
    instead = f", in place of truth {truth.replaces}" if truth.replaces else ""
    words = f"{instead}: “{truth.text}”" if truth.text else f" speaks a truth{instead}."
    return sentence(person(truth.who) + words)


def _rethrown(roll: Roll) -> tuple[Tally, ...]:
    faces = roll.pool.faces + roll.hope.faces
    if roll.moved is None or len(faces) < roll.pool.count + roll.hope.count:
        return ()
    return (Tally(len(roll.moved), 6, {}, tuple(faces[place] for place in roll.moved)),)
