"""Things to look up: the cards, the next roll's odds, and quiet cues for the GM."""

from votive.core.words import duration
from votive.games.ten_candles import cards, odds, rolls, setup
from votive.games.ten_candles.cards.ideas import IDEAS, ideas
from votive.games.ten_candles.state import CARDS, GM, State
from votive.games.ten_candles.words import TITLES, card_of
from votive.kit import Message, Page, Situation, listed, percent, plural, tr

USUAL_SECONDS_A_ROLL = 450  # About 24 rolls in three hours, until this table has a pace of its own.


def pages(situation: Situation[State]) -> list[Page]:
    state = situation.state
    found = [_written(situation)]
    if state.phase == "setup":
        found.insert(0, _ideas(state))
    if state.phase in ("scene", "truths"):
        if situation.show_odds:
            found.append(_next_roll(state))
        if situation.actor.runs_the_game:
            found.append(_cues(state, situation.pace or USUAL_SECONDS_A_ROLL, situation.burns_out_in))
    return [page for page in found if page.rows]


def _ideas(state: State) -> Page:
    """Those for the cards in hand come first."""
    kinds = sorted(IDEAS, key=lambda kind: kind not in setup.cards_asked_for(state))
    rows = [
        (tr(TITLES[kind]), cards.whole_moment(idea) if kind == "moment" else idea)
        for kind in kinds
        for idea in ideas(kind)
    ]
    if state.rules.passing:
        rows += [(tr("About Them"), idea) for idea in ideas("brink", GM)]
    return Page.titled(Message("Ideas for the cards"), rows, kind="cues")


def _written(situation: Situation[State]) -> Page:
    hand = ((who, cards.card(situation, who, kind)) for who in situation.state.circle for kind in CARDS)
    written = [(who, card) for who, card in hand if card.text]
    secret = tuple(place for place, (_, card) in enumerate(written) if card.secret)
    rows = ((card_of(who, card.id), card.text) for who, card in written)
    return Page.titled(Message("Cards"), rows, secret_rows=secret)


def _coming_pool(state: State) -> int:
    roll = state.roll
    return state.pool - (rolls.dice_at_stake(state, roll) if roll and roll.success else 0)


def _next_roll(state: State) -> Page:
    pool, rows = _coming_pool(state), {}
    for name in state.living:
        hope = state.characters[name].hope
        success = percent(odds.success(pool, hope, state.rules))
        if state.rules.gm_dice:
            telling = percent(odds.narrates(pool + hope, state.candles, state.rules))
            rows[name] = tr("{success} to succeed, {telling} to narrate", success=success, telling=telling)
        else:
            rows[name] = tr("{success} to succeed", success=success)
    left = tr("Rolls left in the scene"), tr("about {number:.1f}", number=float(odds.rolls_left(pool)))
    return Page.titled(Message("The next roll"), (*rows.items(), left), kind="odds")


def _cues(state: State, pace: float, burns_out_in: float) -> Page:
    living = {name: state.characters[name] for name in state.living}
    owed = [name for name, character in living.items() if "moment" in character.stack]
    waited = {name: state.rolls - character.latest_roll for name, character in living.items()}
    quiet = [
        plural(count, "{name} ({count} roll)", "{name} ({count} rolls)", name=name)
        for name, count in waited.items()
        if count > len(living)
    ]
    to_come = odds.rolls_left(_coming_pool(state)) + sum(map(odds.rolls_left, range(1, state.candles)))
    seconds = min(round(float(to_come) * pace / 300) * 300, burns_out_in)
    rows = (
        (tr("Moment unplayed"), listed(owed) or tr("Nobody")),
        (tr("Has not rolled lately"), listed(quiet) or tr("Nobody")),
        (tr("The night probably ends in"), duration(int(seconds // 60 * 60))),
    )
    return Page.titled(Message("Cues for the GM"), rows, kind="cues")
