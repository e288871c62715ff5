"""What each button does in Ten Candles, and the practice scene that teaches it."""

from functools import partial

from votive.core.game import Lesson
from votive.games.ten_candles import rolls, setup
from votive.games.ten_candles.state import EVERYONE, GM, State
from votive.games.ten_candles.words import TITLES
from votive.kit import Message, Press, Refusal, Shortcut, refuse_if, require, tr

STALE_SECONDS = 60

LESSONS = (
    Lesson(Message("Roll the dice. Any six succeeds."), "roll", (3, 1, 4, 2, 5, 1, 3, 4, 2, 5), "seat"),
    Lesson(Message("No six. Burn a card to throw the 1s again."), "burn", (6, 1), "push"),
    Lesson(Message("A six, though the 1 will cost a die. Accept the roll."), "accept", teaches="ok"),
    Lesson(Message("Anything can be taken back."), "undo", teaches="undo"),
    Lesson(Message("The rest is in the menu, where the practice ends."), "practice", teaches="menu"),
)


def shortcut(state: State, press: Press, who: str) -> Shortcut:
    if state.phase == "setup":
        return _in_setup(state, press, who)
    if state.phase == "truths":
        return _in_truths(state, press, who)
    state.require_phase("scene")
    match press:
        case "seat" | "roll":
            return Shortcut("roll", tr("{name} rolls", name=who), {"who": who})
        case "ok":
            rolls.open_roll(state)
            return Shortcut("accept", tr("accept"))
        case "push":
            return _top_card(state, who, own_seat=True)
        case "burn":
            return _likeliest_card(state, who)


def _in_setup(state: State, press: Press, who: str) -> Shortcut:
    step = setup.this_step(state)
    if press == "ok":
        return Shortcut("next", tr("begin") if step == setup.steps(state)[-1] else tr("next"))
    ordering = press in ("seat", "roll") and step == setup.STACKS
    require(ordering, tr("Nobody rolls yet. Go on to the next step."))
    return Shortcut("stack", tr("order {name}'s stack", name=who), {"who": who}, focus="order")


def _in_truths(state: State, press: Press, who: str) -> Shortcut:
    assert state.speaker
    if state.speaker == EVERYONE:
        require(press == "ok", tr("Say the closing line together, and then begin the scene."))
        return Shortcut("truth", tr("begin the scene"))
    if state.in_turns:
        speaks = press == "ok" or (press == "seat" and who == state.speaker)
        require(speaks, _whose_turn(state.speaker))
        # Translators: A button's hint: the truth has been spoken.
        return Shortcut("truth", tr("spoken"), speaker=state.speaker)
    if press == "seat":
        return Shortcut("truth", tr("{name} has spoken", name=who), {"who": who}, speaker=who)
    require(press == "ok", tr("Anyone may speak a truth, and then tap their seat."))
    return Shortcut("truth", tr("spoken"))


def _whose_turn(who: str) -> str:
    if who == GM:
        return tr("It is the GM's turn to speak.")
    return tr("It is {name}'s turn to speak.", name=who)


def _top_card(state: State, who: str, *, own_seat: bool = False) -> Shortcut:
    roll, top = state.roll, state.characters[who].top
    require(top, rolls.on_top(state, who))
    if top == "moment":
        return Shortcut("roll", tr("{name} rolls for their Moment", name=who), {"who": who, "moment": True})
    if roll is None or (roll.who != who and (top == "brink" or not state.rules.anyone_burns)):
        raise Refusal(rolls.on_top(state, who, tr("It can change a roll of their own, so roll first.")))
    refuse_if(rolls.why_not_brink(state, roll) if top == "brink" else rolls.why_not_burn(state, roll, who))
    # Long after a success, a hold is more likely a hand resting on the button.
    doubt = tr("That roll has already succeeded. Use {name}'s {card} on it?", name=who, card=TITLES[top])
    asking = partial(Shortcut, warning=doubt if own_seat and roll.success else "", warn_after=STALE_SECONDS)
    if top == "brink":
        return asking("brink", tr("use {name}'s Brink", name=who))
    return asking("burn", tr("burn {name}'s {card}", name=who, card=TITLES[top]), {"who": who})


def _likeliest_card(state: State, selected: str) -> Shortcut:
    """The roller's card if it can change the open roll, else the selected player's Moment."""
    roll = state.roll
    if roll and not (rolls.why_not_burn(state, roll, roll.who) and rolls.why_not_brink(state, roll)):
        return _top_card(state, roll.who)
    if roll is None or state.characters[selected].top == "moment":
        return _top_card(state, selected)
    brink = state.characters[roll.who].top == "brink"
    raise Refusal(rolls.why_not_brink(state, roll) if brink else rolls.why_not_burn(state, roll, roll.who))
