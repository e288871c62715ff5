"""A scene's rolls, the cards that change them, and how they are settled."""

from votive.core.action import TABLE
from votive.core.story import speaker
from votive.core.words import in_quotes
from votive.games.ten_candles import dice, events, quick
from votive.games.ten_candles.darkness import darken, die
from votive.games.ten_candles.state import TRAITS, Roll, State
from votive.games.ten_candles.words import ACTUALLY, DIRE, TITLES
from votive.kit import Move, Refusal, refuse_if, replace, require, required, sentences, tr


def open_roll(state: State) -> Roll:
    state.require_phase("scene")
    return required(state.roll, tr("No roll is open. Roll first."))


def on_top(state: State, who: str, advice: str = "") -> str:
    """Why `who` cannot use some other card."""
    if top := state.characters[who].top:
        return sentences(tr("{name}'s {card} is on top.", name=who, card=TITLES[top]), advice)
    return sentences(tr("{name} has no cards left.", name=who), advice)


def declare_dire(move: Move[State]) -> None:
    move.state.require_phase("scene")
    require(move.state.rules.dire_rolls, tr("These rules have no dire rolls."))
    require(not move.state.last_stand, tr("One candle, one die. Whoever fails now, dies."))
    _close_earlier_roll(move)
    move.ask.label = tr("Take back the dire roll") if move.state.dire else ""
    move.record(events.DireDeclared(not move.state.dire))


def _close_earlier_roll(move: Move[State]) -> None:
    if earlier := move.state.roll:
        failed = tr("{name}'s roll has failed. Change it with a card, or accept it.", name=earlier.who)
        require(earlier.success, failed)
        _accept_success(move, earlier)


def roll(move: Move[State]) -> None:
    move.state.require_phase("scene")
    _close_earlier_roll(move)
    state, rules = move.state, move.state.rules
    who = move.who(tr("Who rolls"), barred=state.unable)
    character = state.characters[who]
    no_moment = "" if character.top == "moment" else on_top(state, who, tr("Roll without the Moment."))
    moment = move.ask.flag("moment", tr("For their Moment"), barred=no_moment)
    no_dire = "" if rules.dire_rolls else tr("These rules have no dire rolls. Roll without it.")
    move.ask.about("", state.dire, tr("The GM has changed whether this roll is dire."))
    if dire := state.dire:
        move.ask.ignore("dire")
        move.ask.remark(tr(DIRE))
    else:
        dire = move.ask.flag("dire", tr("A dire roll"), barred=no_dire)
    throw = quick.roll if move.quick_dice else _throw
    result = throw(move, who, dire=dire and not state.last_stand, card="moment" if moment else "")
    move.record(events.Rolled(result))
    if moment:
        move.record(events.CardSpent(who, "moment"))
        if result.success:
            give_hope(move, who, 1)


def _throw(move: Move[State], who: str, *, dire: bool, card: str) -> Roll:
    state = move.state
    hope = dice.hope_hand(state.characters[who].hope, state.rules)
    thrown = move.throw(dice.pool_hand(state.pool), hope, dice.gm_hand(state))
    return dice.judge(dice.unjudged(who, *thrown, dire=dire, card=card), state.rules)


def why_not_burn(state: State, roll: Roll, who: str) -> str:
    character = state.characters[who]
    if who != roll.who and not state.rules.anyone_burns:
        return tr("Only the roller, {name}, may use a card on this roll.", name=roll.who)
    if reason := _why_no_card(state, roll, who):
        return reason
    if character.top not in TRAITS:
        return on_top(state, who, tr("Only a Virtue or Vice rerolls 1s."))
    if state.rules.one_trait_a_scene and character.trait_scene == state.scene:
        return tr("{name} has already burned a Virtue or Vice in this scene. Accept the roll.", name=who)
    if not dice.may_hold_a_one(roll, state.rules):
        return tr("There is no 1 for the {card} to reroll. Accept the roll.", card=TITLES[character.top])
    return ""


def why_not_brink(state: State, roll: Roll) -> str:
    if reason := _why_no_card(state, roll, roll.who):
        return reason
    if state.characters[roll.who].top != "brink":
        return on_top(state, roll.who, tr("Only the top card can be used."))
    if not roll.pool.count + roll.hope.count:
        return tr("This roll has no dice to throw again. Accept it.")
    if not state.rules.brink_any_roll and roll.narrator_is_a_player:
        return tr(
            "{name} has already won the telling, so the Brink is not needed. Accept the roll.", name=roll.who
        )
    return ""


def _why_no_card(state: State, roll: Roll, who: str) -> str:
    if not state.characters[who].alive:
        return tr("{name}'s character is dead and cannot use a card. Accept the roll.", name=who)
    if roll.card:
        return tr("The {card} was this roll's one card. Accept the roll.", card=TITLES[roll.card])
    return state.roster.absences.get(who, "")


def burn(move: Move[State]) -> None:
    state, roll = move.state, move.on_roll(open_roll(move.state))
    names = (roll.who, *(name for name in state.roster.names if name != roll.who))
    barred = {name: reason for name in names if (reason := why_not_burn(state, roll, name))}
    who = move.who(tr("Whose card"), names, default=roll.who, barred=barred)
    card = state.characters[who].top
    result = quick.burn(move, roll, card) if _goes_by_outcome(move, roll) else _throw_ones(move, roll, card)
    move.record(events.CardSpent(who, card))
    move.record(events.Rerolled(result, who, state.scene))


def _throw_ones(move: Move[State], roll: Roll, card: str) -> Roll:
    rules = move.state.rules
    pool, hope = move.throw(dice.pool_hand(dice.ones(roll.pool)), dice.hope_hand(dice.ones(roll.hope), rules))
    faces = roll.pool.faces + (roll.hope.faces if hope.count else ())
    moved = tuple(place for place, face in enumerate(faces) if face == 1) or None
    pool, hope = dice.with_ones_replaced(roll.pool, pool), dice.with_ones_replaced(roll.hope, hope)
    return dice.judge(replace(roll, pool=pool, hope=hope, card=card, moved=moved), rules)


def brink(move: Move[State]) -> None:
    state, roll = move.state, move.on_roll(open_roll(move.state))
    move.only(roll.who)
    refuse_if(why_not_brink(state, roll))
    warning = tr("Everyone will read {name}'s Brink. Undo cannot hide it again.", name=roll.who)
    _confirm_on_phones(move, warning)
    result = quick.brink(move, roll) if _goes_by_outcome(move, roll) else _throw_all(move, roll)
    move.record(events.Rerolled(result, roll.who, state.scene))
    if not result.success:
        move.record(events.CardSpent(roll.who, "brink"))
        give_hope(move, roll.who, -state.characters[roll.who].hope)


def _throw_all(move: Move[State], roll: Roll) -> Roll:
    rules = move.state.rules
    pool, hope = move.throw(dice.pool_hand(roll.pool.count), dice.hope_hand(roll.hope.count, rules))
    moved = tuple(range(pool.count + hope.count))
    return dice.judge(replace(roll, pool=pool, hope=hope, card="brink", moved=moved), rules)


def _goes_by_outcome(move: Move[State], roll: Roll) -> bool:
    """A roll whose counts nobody entered stays quick, whatever the setting has become."""
    return move.quick_dice or roll.quick


def accept(move: Move[State]) -> None:
    roll = move.on_roll(open_roll(move.state))
    move.only(roll.who)
    if roll.success:
        _accept_success(move, roll)
    elif move.state.last_stand:
        _confirm_on_phones(move, tr("The failure stands, and the dark takes {name}.", name=roll.who))
        move.record(events.Accepted(move.state.pool))
        if move.state.characters[roll.who].alive:
            die(move, events.Died(roll.who))
    else:
        _confirm_on_phones(move, tr("The failure stands, and a candle goes out."))
        darken(move, "failure", roll.who)


def _confirm_on_phones(move: Move[State], warning: str) -> None:
    """A thumb slips more easily than a hand at the table's buttons, in everyone's sight."""
    if move.actor != TABLE:
        move.ask.confirm(warning)


def seize(move: Move[State]) -> None:
    state, roll = move.state, move.on_roll(open_roll(move.state))
    require(roll.success, tr("Only a success can be seized. Use a card, or accept the failure."))
    require(not state.last_stand, tr("Nobody can seize the telling in the last stand. Accept the roll."))
    barred = state.roster.absences
    if state.rules.anyone_seizes:
        move.ask.label = in_quotes(tr(ACTUALLY))
    elif roll.narrator_is_a_player:
        raise Refusal(tr("{name} already narrates this success. Accept the roll.", name=roll.who))
    else:
        only_roller = tr("Only the roller, {name}, may seize under these rules.", name=roll.who)
        barred |= {name: only_roller for name in state.roster.names if name != roll.who}
    move.ask.remark(tr("A candle goes out, and the scene ends."))
    darken(move, "seizure", move.who(tr("Who seizes the telling"), default=roll.who, barred=barred))


def hand_over(move: Move[State]) -> None:
    state, roll = move.state, move.on_roll(open_roll(move.state))
    if state.rules.gm_dice:
        raise Refusal(tr("Under these rules the dice decide who narrates. The roller may seize."))
    already = tr("{name} already narrates.", name=speaker(roll.narrator))
    barred = state.roster.absences | {roll.narrator: already}
    move.record(
        events.HandedOver(move.who(tr("Who narrates"), state.circle, default=roll.who, barred=barred))
    )


def martyr(move: Move[State]) -> None:
    state, roll = move.state, move.on_roll(open_roll(move.state))
    require(not state.last_stand, tr("There is no martyr in the last stand. Accept the roll."))
    require(roll.dire and not roll.success, tr("Only a failed dire roll can have a martyr. Accept the roll."))
    who = move.who(tr("Who dies"), barred=state.unable)
    if state.characters[who].hope:
        no_heirs = state.dead | {who: tr("{name} cannot be their own heir. Choose someone else.", name=who)}
    else:
        hopeless = tr("{name} has no hope die to leave. Name no heir.", name=who)
        no_heirs = dict.fromkeys(state.roster.names, hopeless)
    move.ask.remark(tr("The martyr dies, and the failure stands."))
    if heir := move.ask.maybe_one_of("heir", tr("Heir to a hope die"), state.roster.names, barred=no_heirs):
        give_hope(move, who, -1)
        give_hope(move, heir, 1)
    die(move, events.Died(who, martyr=True))
    if move.state.phase != "ended":
        darken(move, "failure", roll.who)


def give_hope(move: Move[State], who: str, count: int) -> None:
    if count:
        move.record(events.HopeChanged(who, move.state.characters[who].hope + count, count))


def dice_at_stake(state: State, roll: Roll) -> int:
    """How many dice accepting this success takes from the pool."""
    return 0 if state.last_stand else min(state.pool, dice.ones(roll.pool))


def _accept_success(move: Move[State], roll: Roll) -> None:
    lost = dice_at_stake(move.state, roll)
    move.record(events.Accepted(move.state.pool - lost, lost))
