"""Quick real dice: the table reads its own dice, and tells only the outcome."""

from votive.core.dice import FAILURE, SUCCESS, so_many
from votive.games.ten_candles import dice
from votive.games.ten_candles.state import GM, Roll, State
from votive.kit import Move, Tally, listed, plural, replace, sentences, tr


def roll(move: Move[State], who: str, *, dire: bool, card: str) -> Roll:
    state = move.state
    counts = (state.pool, state.characters[who].hope, dice.gm_hand(state).count)
    pool, hope, gm = (Tally(count, 6, {}) for count in counts)
    unread = dice.unjudged(who, pool, hope, gm, dire=dire, card=card)
    # Translators: {dice} is such as "5 dice and 1 hope die".
    call = tr("{name}, throw {dice}.", name=who, dice=_in_hand(unread))
    if gm.count:
        call = sentences(call, plural(gm.count, "The GM throws {count} die.", "The GM throws {count} dice."))
    return _read(move, unread, call, pool.count, hope.count)


def burn(move: Move[State], before: Roll, card: str) -> Roll:
    """Only the 1s are thrown again, so no six is lost and no 1 is gained."""
    ones = before.pool.counts.get("ones", before.pool.count)
    hope = before.hope.counts.get("ones", before.hope.count) if move.state.rules.reroll_hope else 0
    call = tr("{name}, throw the 1s again.", name=before.who)
    return _read(move, replace(before, card=card, moved=None), call, ones, hope)


def brink(move: Move[State], before: Roll) -> Roll:
    unread = replace(before, success=False, narrator=GM, card="brink", moved=None)
    call = tr("{name}, throw {dice} again.", name=before.who, dice=_in_hand(before))
    return _read(move, unread, call, before.pool.count, before.hope.count)


def handed_to(before: Roll, who: str, hope: int) -> Roll:
    """The outcome stands as the table told it."""
    narrator = who if before.narrator == before.who else before.narrator
    return replace(before, who=who, hope=Tally(hope, 6, {}), narrator=narrator, card="")


def _in_hand(roll: Roll) -> str:
    hope = [dice.hope_dice(roll.hope.count)] if roll.hope.count else []
    return listed([so_many(roll.pool.count), *hope])


def _read(move: Move[State], before: Roll, call: str, pool: int, hope: int) -> Roll:
    """What `before` comes to, once this many of its pool dice and hope dice have been thrown."""
    barred = {}
    if before.success:
        barred[FAILURE] = tr("This roll has succeeded, and throwing its 1s again cannot change that.")
    elif not pool + hope:
        barred[SUCCESS] = tr("With no dice to throw, the roll fails.")
    success = move.outcome(call, barred)
    # A new success that no hope die can have won took a six from the pool.
    most_ones = pool - 1 if success and not before.success and not hope else pool
    ones = _ask_ones(move, most_ones)
    counts = {} if ones is None and not success else {"ones": ones or 0}
    return replace(
        before,
        pool=Tally(before.pool.count, 6, counts),
        hope=Tally(before.hope.count, 6, {}),
        sixes=None,
        success=success,
        narrator=_ask_narrator(move, before, success=success),
    )


def _ask_ones(move: Move[State], most: int) -> int | None:
    label = tr("1s in the pool")
    if most:
        return move.ask.maybe_integer("lost", label, 0, most)
    return move.ask.integer("lost", label, 0, 0, default=0)


def _ask_narrator(move: Move[State], before: Roll, *, success: bool) -> str:
    if not move.state.rules.gm_dice or not (success or move.ask.given("narrator")):
        return GM
    barred = {} if success else {"roller": tr("The GM narrates a failure.")}
    narrators = {"roller": tr("The roller"), "gm": tr("The GM")}
    said = move.ask.maybe_one_of("narrator", tr("Who narrates"), narrators, barred=barred)
    if said == "gm" or not success:
        return GM
    return before.who if said or before.narrator == before.who else ""
