"""The round of truths between two scenes."""

from votive.core.action import TABLE
from votive.core.story import speaker
from votive.core.words import duration
from votive.games.ten_candles.events import SceneBegan, TruthSpoken, TruthStruck, TurnMoved, TurnRanOut
from votive.games.ten_candles.state import ANYONE, EVERYONE, GM, Round, State, Truth
from votive.games.ten_candles.words import CLOSING, people, person, short
from votive.kit import Move, Refusal, require, tr

HOUR = 3600
RAN_OUT = "ran_out"


def this_round(state: State) -> Round:
    state.require_phase("truths")
    assert state.round
    return state.round


def speak(move: Move[State]) -> None:
    state = move.state
    this_round(state)
    if state.speaker == EVERYONE:
        move.ask.ignore("who")
        move.ask.label = tr("Say the closing line")
        move.ask.about(EVERYONE, state.scene, tr("The round is full. Only the closing line is left."))
        said = move.ask.text("text", tr("Together"), default=tr(CLOSING))
        move.record(SceneBegan(state.scene, state.candles, CLOSING.text if said == tr(CLOSING) else said))
        return
    who = _speaker(move) if state.in_turns else _next_poster(move)
    if state.in_turns and move.actor.name != who:
        move.ask.remark(tr("It is {name}'s turn.", name=person(who)))
    # By post nobody is there to hear it, unless it is recorded or spoken at the table itself.
    audible = move.spoken or move.actor == TABLE or (state.in_turns and not state.rules.turn_hours)
    text = move.ask.text("text", tr("The truth"), default="" if audible else None)
    move.record(TruthSpoken(Truth(who, text, state.scene, _ask_replaces(move), move.now), state.after(who)))


def pass_turn(move: Move[State]) -> None:
    state = move.state
    this_round(state)
    require(state.speaker != EVERYONE, tr("Only the closing line is left. Say it together."))
    require(state.in_turns, tr("These truths have no turns. Post one, or wait."))
    who = _speaker(move)
    # Only a deadline says this, so no form asks it.
    if move.actor == TABLE and move.ask.given(RAN_OUT) and move.ask.flag(RAN_OUT, tr("The time ran out")):
        rests = this_round(state).silent + 1 >= len(state.present_from(who))
        move.record(TurnRanOut(who, state.after(who), rests))
    else:
        move.record(TurnMoved(state.after(who), passed=who))


def wake(move: Move[State]) -> None:
    require(this_round(move.state).resting, tr("The game is not resting."))
    move.record(TurnMoved(move.state.turn_holder))


def waits(state: State, now: float) -> dict[str, float]:
    """When each who has posted an open truth may post another."""
    if state.speaker != ANYONE:
        return {}
    wait = state.rules.wait_hours * HOUR
    latest = {truth.who: truth.at for truth in state.truths if truth.who in state.circle}
    # A post that lies in the future was dated by a wrong clock, and must not hold anyone up.
    return {who: at + wait for who, at in latest.items() if wait and at < now + wait}


def strike(move: Move[State]) -> None:
    state = move.state
    require(this_round(state).spoken, tr("No truth has been spoken in this round, so none can be struck."))
    who = state.truths[-1].who
    move.record(TruthStruck(who if who in state.circle else state.turn_holder))


def close(move: Move[State]) -> None:
    this_round(move.state)
    line = tr(CLOSING).removesuffix(".")
    move.ask.remark(tr("Everyone says “{line}”, and the next scene begins.", line=line))
    move.record(SceneBegan(move.state.scene, move.state.candles, CLOSING.text))


def _speaker(move: Move[State]) -> str:
    who = move.state.speaker
    assert who
    if not (move.actor.runs_the_game or move.actor.name == who):
        raise Refusal(tr("It is {name}'s turn. Wait for yours.", name=person(who)))
    return who


def _next_poster(move: Move[State]) -> str:
    state = move.state
    left = {who: duration(end - move.now) for who, end in waits(state, move.now).items() if move.now < end}
    waiting = {
        who: tr("{name} may post another truth in {duration}.", name=speaker(who), duration=wait)
        for who, wait in left.items()
    }
    names = state.present_from(this_round(state).turn)
    if move.actor.role == "gm" and GM in waiting:
        # The GM may still post for a player, but only by choosing them.
        if who := move.ask.maybe_one_of("who", tr("Post for"), people(names), barred=waiting):
            return who
        raise Refusal(tr("You may post another truth in {duration}.", duration=left[GM]))
    free = [name for name in names if name not in waiting]
    default = GM if move.actor.role == "gm" else next(iter(free), None)
    return move.who(tr("Who speaks"), names, default=default, barred=waiting)


def _unwritten(truth: Truth) -> str:
    return tr("{name}, before scene {scene}", name=short(truth.who), scene=truth.scene)


def _ask_replaces(move: Move[State]) -> int | None:
    words = {line.truth: line.words for line in move.story()}  # As amended or transcribed since.
    standing, gone = {}, {}
    for number, truth in enumerate(move.state.truths, 1):
        standing[str(number)] = f"{number}. {words.get(number) or _unwritten(truth)}"
        if old := truth.replaces:
            gone[str(old)] = tr("Truth {old} was already replaced. Replace {new}.", old=old, new=number)
    chosen = move.ask.maybe_one_of("replaces", tr("In place of"), standing, barred=gone, rare=True)
    return int(chosen) if chosen else None
