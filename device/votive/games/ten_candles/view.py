"""What the table sees, and the facts that scripts read."""

from votive.core.game import Facts
from votive.core.story import speaker
from votive.core.view import ABOUT, GM_DIE, PLAIN, Card, Die, DieKind, Lights, Meter, Mood, Seat, Timer, View
from votive.core.words import in_quotes, labelled
from votive.games.ten_candles import cards, dice, rolls, setup, words
from votive.games.ten_candles.events import Corrected
from votive.games.ten_candles.interludes import interludes
from votive.games.ten_candles.state import CARDS, CASTING, EVERYONE, GM, Roll, State
from votive.games.ten_candles.telling import outcome
from votive.games.ten_candles.truths import HOUR, RAN_OUT, waits
from votive.kit import Message, Names, Situation, plural, replace, sentences, tr

TITLE = "Ten Candles"
HOPE_DIE = DieKind(
    "hope", Message("hope", "dice"), (58, 122, 160), (236, 250, 255), (96, 168, 204), "star", "coloured"
)
MOOD = Mood(dice=(PLAIN, HOPE_DIE, GM_DIE))


def facts(state: State) -> Facts:
    roll = state.roll
    return {
        "phase": state.phase,
        "rules": state.rules.name,
        "candles": setup.lit(state) if state.phase == "setup" else state.candles,
        "scene": state.scene,
        "pool": state.pool,
        "roll": roll
        and {
            "who": roll.who,
            "sixes": roll.sixes,
            "success": roll.success,
            "narrator": roll.narrator or None,
        },
        "truths_left": state.truths_left,
        "speaker": state.speaker,
        "players": {
            name: {
                "stack": list(character.stack),
                "hope": character.hope,
                "alive": character.alive and state.phase != "ended",
                "away": name in state.roster.away,
            }
            for name, character in state.characters.items()
        },
    }


def view(situation: Situation[State]) -> View:
    state = situation.state
    them = cards.card(situation, GM, "brink")
    base = View(
        TITLE,
        tr("Scene {scene}", scene=state.scene),
        mood=MOOD,
        lights=Lights(state.candles, on_out="snuff"),
        meters=(Meter(tr("Pool"), state.pool, state.candles),),
        seats=tuple(_seat(situation, name) for name in state.roster.names),
        others=(Seat(tr(words.THEM), cards=(them,)),) if them.text else (),
        last_messages="open",
        scene=str(state.scene),  # A round of truths has the number of the scene that it opens.
        interludes=interludes(situation),
        ritual_lines=tuple(map(tr, (*words.OPENING_LINES, words.CLOSING))),
    )
    match state.phase:
        case "setup":
            return _setup(situation, base)
        case "scene":
            return _scene(situation, base)
        case "truths":
            return _truths(situation, base)
        case "ended":
            return replace(
                base,
                chapter=tr("The dark"),
                scene="dark",
                stage="dark",
                headline=words.opening(),
                lights=Lights(0),
                last_messages="play",
            )


def _seat(situation: Situation[State], name: str) -> Seat:
    state = situation.state
    character = state.characters[name]
    alive = character.alive and state.phase != "ended"
    kinds = (*character.stack, *(kind for kind in CARDS if kind not in character.stack))
    hand = [cards.card(situation, name, kind) for kind in kinds]
    top = hand[0] if alive and character.stack else None
    if concept := cards.concept(state, situation.notes, name):
        hand.append(Card(tr("Character"), concept, id=ABOUT))
    caption = (tr(words.TITLES[character.top]) if character.top else tr("No cards")) if alive else tr("Dead")
    return Seat(
        name,
        "" if alive and setup.before_stacks(state) else caption,
        (Meter(tr("Hope"), character.hope, style="sparks"),),
        tuple(hand),
        "away" if name in state.roster.away else "in" if alive else "out",
        name == state.roll.who if state.roll else state.in_turns and name == state.speaker,
        detail=top.text if top and not top.secret else "",
    )


def _setup(situation: Situation[State], base: View) -> View:
    state = situation.state
    step = setup.this_step(state)
    prompt = step.prompt(state) if callable(step.prompt) else str(step.prompt)
    return replace(
        base,
        chapter=tr("Before the dark"),
        stage="setup",
        headline=tr(step.headline),
        prompt=sentences(prompt, str(step.tip)) if situation.at_the_buttons else prompt,
        lights=Lights(setup.lit(state), on_lit="next" if step.lights else ""),
        meters=(),
        last_messages="record" if step.name == "messages" else "open",
        writing=step.writing,
        before_opening=setup.before_opening(state),
    )


def _scene(situation: Situation[State], base: View) -> View:
    state, roll = situation.state, situation.state.roll
    if state.last_stand:
        base = replace(base, chapter=tr("The last stand"), stage="finale")
    if roll is None:
        if state.deserted and state.living:
            prompt = tr("Everyone who still lives has stepped away. Bring one back, or choose End the game.")
        elif state.deserted:
            prompt = tr("Nobody at the table is alive. Seat a new player, or choose End the game.")
        elif state.last_stand:
            prompt = tr("One candle, one die. Whoever fails now, dies.")
        elif state.dire:
            prompt = tr("A life hangs on it.")
        else:
            prompt = "" if state.rolls else cards.moment_advice(state)
        # After a correction, the story's latest words may be about a scene that is gone.
        corrected = any(isinstance(event, Corrected) for event in situation.latest)
        burning = plural(state.candles, "{count:Words} candle burns.", "{count:Words} candles burn.")
        return replace(
            base,
            headline=tr(words.DIRE) if state.dire else burning if corrected else "",
            prompt=prompt,
            dice=(Die(6, None, kept=True),) * state.pool,
        )
    return replace(
        base,
        headline=_result(state, roll, CASTING.names(situation)),
        prompt=_card_in_play(situation, roll) if roll.card else _invitation(situation, roll),
        verdict=_verdict(roll),
        dice=_dice(state, roll),
    )


def _verdict(roll: Roll) -> str:
    if not roll.success:
        return tr("Failure")
    if roll.sixes is None:
        return tr("Success")
    return plural(roll.sixes, "{count} six", "{count} sixes") if roll.sixes else tr("Hope")


def _result(state: State, roll: Roll, names: Names) -> str:
    if not roll.success and state.last_stand:
        return tr("{name} fails, and will die.", name=names[roll.who])
    if not roll.success:
        return tr("{name} fails, and a candle will go out.", name=names[roll.who])
    lost = rolls.dice_at_stake(state, roll)
    return sentences(
        outcome(roll, names),
        roll.narrator and tr("{name} narrates.", name=speaker(roll.narrator)),
        plural(lost, "{count:Words} die is lost.", "{count:Words} dice are lost.") if lost else "",
    )


def _card_in_play(situation: Situation[State], roll: Roll) -> str:
    # Under a house rule the card may be someone else's, so quote it only when it cannot be.
    text = "" if situation.state.rules.anyone_burns else cards.card(situation, roll.who, roll.card).text
    title = words.TITLES[roll.card]
    stop = "" if text.endswith((".", "!", "?", "…")) else "."
    quote = text and tr("The {card}: “{text}”", card=title, text=text) + stop
    if roll.card == "moment" and roll.success:
        then = tr("The Moment earns a hope die.")
    elif roll.card == "moment":
        then = tr("The Moment passes, and brings no hope.")
    elif roll.card == "brink" and not roll.success:
        then = tr("The Brink burns, and all {name}'s hope with it.", name=CASTING.names(situation)[roll.who])
    else:
        then = tr("Say how it shows.") if text else tr("Say how the {card} shows.", card=title)
    return sentences(quote, then)


def _invitation(situation: Situation[State], roll: Roll) -> str:
    state, who = situation.state, roll.who
    if not rolls.why_not_burn(state, roll, who):
        title = words.TITLES[state.characters[who].top]
        return tr("{name} may burn their {card} to throw the 1s again.", name=who, card=title)
    if not rolls.why_not_brink(state, roll):
        return tr("{name} may go to the Brink and throw everything again.", name=who)
    if roll.success and state.rules.anyone_seizes:
        return tr("Anyone may say “{words}” and seize the telling, for a candle.", words=words.ACTUALLY)
    return tr("It was a dire roll. Someone may die a martyr.") if roll.dire and not roll.success else ""


def _dice(state: State, roll: Roll) -> tuple[Die, ...]:
    hands = ((PLAIN, roll.pool), (HOPE_DIE, roll.hope), (GM_DIE, roll.gm))
    shown = []
    for place, (kind, face) in enumerate((kind, face) for kind, hand in hands for face in dice.faces(hand)):
        hit = face == 6 or (face == 5 and kind is HOPE_DIE and state.rules.hope_fives)
        lost = face == 1 and kind is PLAIN and not state.last_stand
        kept = roll.moved is not None and place not in roll.moved
        shown.append(Die(6, face, kind.role, "hit" if hit else "lost" if lost else "", kept))
    return tuple(shown)


def _latest_truth(situation: Situation[State]) -> str:
    lines = (line for line in situation.story() if line.truth == len(situation.state.truths))
    if (line := next(lines, None)) is None or not line.words:
        return ""
    name = speaker(line.who)
    if line.by_ear:
        # Translators: A machine listened, and wrote these words down.
        return tr("{name}, by ear: “{words}”", name=name, words=line.words)
    return tr("{name}: “{words}”", name=name, words=line.words)


def _still_to_come(more: int) -> str:
    if not more:
        return ""
    return plural(
        more, "{count:Words} more, then the closing line.", "{count:Words} more, then the closing line."
    )


def _truths(situation: Situation[State], base: View) -> View:
    state = situation.state
    assert state.round
    assert state.speaker
    timer, latest = None, _latest_truth(situation) if state.round.spoken else ""
    if state.speaker == EVERYONE:
        headline, verdict = labelled(tr("Together"), in_quotes(tr(words.CLOSING))), tr("All")
    elif not state.in_turns:
        headline, verdict = tr("Anyone may speak a truth."), tr("Anyone")
    else:
        # Over another's words, the usual headline would seem to introduce them.
        # Translators: Begin with {name}, which may be "The GM".
        turn = Message("{name} is next.") if latest else Message("{name} speaks a truth.")
        headline, verdict = tr(turn, name=speaker(state.speaker)), words.short(state.speaker)
        if state.rules.turn_hours and not state.round.resting:
            key = f"{state.scene}/{state.round.turns}"
            timer = Timer(key, state.rules.turn_hours * HOUR, "pass", ((RAN_OUT, "yes"),))
    if state.round.resting:
        prompt = tr("The game rests after a silent round. A truth, a pass or Wake the game sets it going.")
    elif not state.round.spoken:
        prompt = tr("{name} opens: {line}", name=speaker(state.round.opener), line=in_quotes(words.opening()))
    else:
        prompt = latest or _still_to_come(state.truths_left - 1)
    return replace(
        base,
        chapter=tr("Truths before scene {scene}", scene=state.scene),
        stage="ritual",
        headline=headline,
        prompt=prompt,
        verdict=verdict,
        meters=(Meter(tr("Truths left"), state.truths_left, state.candles),),
        timer=timer,
        speaker=state.speaker if state.in_turns else "",
        waits=waits(state, situation.now),
    )
