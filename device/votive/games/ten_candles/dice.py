"""The pool, hope dice and the GM's dice: what is thrown, and what it comes to."""

from votive.games.ten_candles.rules import CANDLES, Rules
from votive.games.ten_candles.state import GM, Roll, State
from votive.kit import Hand, Message, Tally, plural, replace, showing

SIXES = showing(6, "sixes", Message("Sixes"))
FIVES = showing(5, "fives", Message("Fives"))
ONES = showing(1, "ones", Message("Ones"))


def pool_hand(count: int) -> Hand:
    return Hand(lambda count: plural(count, "{count} pool die", "{count} pool dice"), count, 6, (SIXES, ONES))


def hope_dice(count: int) -> str:
    return plural(count, "{count} hope die", "{count} hope dice")


def hope_hand(count: int, rules: Rules) -> Hand:
    readings = (SIXES, *[FIVES] * rules.hope_fives, *[ONES] * rules.reroll_hope)
    return Hand(hope_dice, count, 6, readings, prefix="hope_")


def gm_hand(state: State) -> Hand:
    count = CANDLES - state.candles if state.rules.gm_dice else 0
    return Hand(lambda count: plural(count, "{count} GM die", "{count} GM dice"), count, 6, (SIXES,), "gm_")


def ones(tally: Tally) -> int:
    """The 1s that matter: none, where the rules never read them or the table has not said."""
    return tally.counts.get("ones", 0)


def may_hold_a_one(roll: Roll, rules: Rules) -> bool:
    """Whether a Virtue or Vice has anything to reroll. Where the table has not said, it is trusted."""
    hands = (roll.pool, roll.hope) if rules.reroll_hope else (roll.pool,)
    return any(hand.counts.get("ones", hand.count) for hand in hands)


def unjudged(who: str, pool: Tally, hope: Tally, gm: Tally, *, dire: bool, card: str) -> Roll:
    return Roll(who, pool, hope, gm, None, False, GM, dire, card)


def judge(roll: Roll, rules: Rules) -> Roll:
    """The roll with the outcome that its dice show."""
    sixes = roll.pool["sixes"] + roll.hope["sixes"]
    success = sixes + roll.hope.counts.get("fives", 0) > 0
    narrator = roll.who if rules.gm_dice and sixes > roll.gm["sixes"] else GM
    return replace(roll, sixes=sixes, success=success, narrator=narrator)


def with_ones_replaced(old: Tally, new: Tally) -> Tally:
    """`old` after its 1s were thrown again and showed `new`."""
    if not new.count:
        return old
    counts = {key: new[key] + (0 if key == "ones" else old[key]) for key in old.counts}
    fresh = iter(new.faces)
    # Faces are kept only when all of them are known: real dice may have come in midway.
    faces = tuple(next(fresh) if face == 1 else face for face in old.faces) if new.faces else ()
    return Tally(old.count, old.sides, counts, faces)


def faces(tally: Tally) -> tuple[int | None, ...]:
    """Each die's face, as far as anyone entered it."""
    if tally.faces:
        return tally.faces
    high = [6] * tally.counts.get("sixes", 0) + [5] * tally.counts.get("fives", 0)
    return (*high, *[None] * (tally.count - len(high) - ones(tally)), *[1] * ones(tally))
