"""What the table sees, and the facts that scripts read."""

from msgspec.structs import replace

from votive.core.game import Facts
from votive.core.move import Situation
from votive.core.view import GM_DIE, PLAIN, Card, Die, DieKind, Lights, Meter, Mood, Seat, Timer, View
from votive.core.words import counted
from votive.games.ten_candles import cards, dice, rolls, setup
from votive.games.ten_candles.state import CARDS, EVERYONE, GM, Roll, State
from votive.games.ten_candles.telling import NUMBERS, outcome, person, sentence, spelled
from votive.games.ten_candles.truths import CLOSING, HOUR, OPENING

TITLE = "Ten Candles"
HOPE_DIE = DieKind("hope", "hope", (58, 122, 160), (236, 250, 255), (96, 168, 204), "star", "coloured")
MOOD = Mood(dice=(PLAIN, HOPE_DIE, GM_DIE))


def facts(state: State) -> Facts:
    roll = state.roll
    return {
        "phase": state.phase,
        "rules": state.rules.name,
        "candles": setup.this_step(state).lit if state.phase == "setup" else state.candles,
        "scene": state.scene,
        "pool": state.pool,
        "roll": roll
        and {"who": roll.who, "sixes": roll.sixes, "success": roll.success, "narrator": roll.narrator},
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
        f"Scene {state.scene}",
        mood=MOOD,
        lights=Lights(state.candles, on_out="snuff"),
        meters=(Meter("Pool", state.pool, state.candles),),
        seats=tuple(_seat(situation, name) for name in state.roster.names),
        others=(Seat("Them", cards=(them,)),) if them.text else (),
        last_messages="open",
    )
    match state.phase:
        case "setup":
            return _setup(state, base)
        case "scene":
            return _scene(situation, base)
        case "truths":
            return _truths(state, base)
        case "ended":
            dark = Lights(0)
            return replace(
                base, chapter="The dark", stage="dark", headline=OPENING, lights=dark, last_messages="play"
            )


def _seat(situation: Situation[State], name: str) -> Seat:
    state = situation.state
    character = state.characters[name]
    alive = character.alive and state.phase != "ended"
    kinds = (*character.stack, *(kind for kind in CARDS if kind not in character.stack))
    hand = [cards.card(situation, name, kind) for kind in kinds]
    if concept := cards.concept(situation.notes, name):
        hand.append(Card("Character", concept))
    return Seat(
        name,
        (character.top.capitalize() or "No cards") if alive else "Dead",
        (Meter("Hope", character.hope, style="sparks"),),
        tuple(hand),
        "away" if name in state.roster.away else "in" if alive else "out",
        name == state.roll.who if state.roll else state.in_turns and name == state.speaker,
        cards.character_name(situation.notes, name),
    )


def _setup(state: State, base: View) -> View:
    step = setup.this_step(state)
    return replace(
        base,
        chapter="Before the dark",
        stage="setup",
        headline=step.headline,
        prompt=step.prompt if isinstance(step.prompt, str) else step.prompt(state),
        lights=Lights(step.lit, on_lit="next" if step.name == "light" else ""),
        meters=(),
        last_messages="record" if step.name == "messages" else "open",
    )


def _scene(situation: Situation[State], base: View) -> View:
    state, roll = situation.state, situation.state.roll
    if state.last_stand:
        base = replace(base, chapter="The last stand", stage="finale")
    if roll is None:
        if not set(state.living) - state.roster.away:
            prompt = "Everyone who still lives has stepped away. Bring one back, or let a candle go out."
        elif state.last_stand:
            prompt = "One candle, one die. Whoever fails now, dies."
        else:
            prompt = "" if state.rolls else cards.moment_advice(state)
        return replace(base, prompt=prompt, dice=(Die(6, None, kept=True),) * state.pool)
    verdict = "Failure" if not roll.success else counted(roll.sixes, "six", "sixes") if roll.sixes else "Hope"
    return replace(
        base,
        headline=_result(state, roll),
        prompt=_invitation(situation, roll),
        verdict=verdict,
        dice=_dice(state, roll),
    )


def _result(state: State, roll: Roll) -> str:
    if not roll.success:
        return f"{outcome(roll)}, and {'will die' if state.last_stand else 'a candle will go out'}."
    lost = rolls.dice_at_stake(state, roll)
    cost = f", and {spelled(lost, 'die is', 'dice are')} lost" if lost else ""
    if roll.narrator == roll.who:
        return f"{outcome(roll)} and narrates{cost}."
    return f"{outcome(roll)}; {person(roll.narrator)} narrates{cost}."


def _invitation(situation: Situation[State], roll: Roll) -> str:
    state = situation.state
    top = state.characters[roll.who].top
    if roll.card:
        # Under a house rule the card may be someone else's, so quote it only when it cannot be.
        text = "" if state.rules.anyone_burns else cards.card(situation, roll.who, roll.card).text
        named = f"The {roll.card.capitalize()}{f': “{text}”' if text else '.'}"
        if roll.card == "moment":
            return f"{named} {'It earns a hope die.' if roll.success else 'It passes, and brings no hope.'}"
        if roll.card == "brink" and not roll.success:
            return f"{named} It burns, and all {roll.who}'s hope with it."
        return f"{named} Say how it shows." if text else f"Say how the {roll.card.capitalize()} shows."
    if not rolls.why_not_burn(state, roll, roll.who):
        return f"{roll.who} may burn their {top.capitalize()} to throw the 1s again."
    if not rolls.why_not_brink(state, roll):
        return f"{roll.who} may go to the Brink and throw everything again."
    if roll.success and state.rules.anyone_seizes:
        return f"Anyone may say “{rolls.ACTUALLY}” and seize the telling, for a candle."
    return "It was a dire roll. Someone may die a martyr." if roll.dire and not roll.success else ""


def _dice(state: State, roll: Roll) -> tuple[Die, ...]:
    hands = ((PLAIN, roll.pool), (HOPE_DIE, roll.hope), (GM_DIE, roll.gm))
    shown = []
    for place, (kind, face) in enumerate((kind, face) for kind, hand in hands for face in dice.faces(hand)):
        hit = face == 6 or (face == 5 and kind is HOPE_DIE and state.rules.hope_fives)
        lost = face == 1 and kind is PLAIN and not state.last_stand
        kept = roll.moved is not None and place not in roll.moved
        shown.append(Die(6, face, kind.role, "hit" if hit else "lost" if lost else "", kept))
    return tuple(shown)


def _truths(state: State, base: View) -> View:
    assert state.round
    assert state.speaker
    timer = None
    if state.speaker == EVERYONE:
        headline = f"Together: “{CLOSING}”"
    elif not state.in_turns:
        headline = "Anyone may speak a truth."
    else:
        headline = sentence(f"{person(state.speaker)} speaks a truth.")
        if state.rules.turn_hours:
            timer = Timer(f"{state.scene}/{state.round.turns}", state.rules.turn_hours * HOUR, "pass")
    if not state.round.spoken:
        prompt = f"First, {person(state.round.opener)} says: “{OPENING}”"
    elif state.truths[-1].text:
        prompt = f"“{state.truths[-1].text}”"
    else:
        more = state.truths_left - 1
        prompt = f"{NUMBERS[more].capitalize()} more, then the closing line." if more else ""
    return replace(
        base,
        chapter=f"Truths before scene {state.scene}",
        stage="ritual",
        headline=headline,
        prompt=prompt,
        verdict=state.speaker if state.in_turns else state.speaker.capitalize(),
        meters=(Meter("Truths left", state.truths_left, state.candles),),
        timer=timer,
    )
