"""Ten Candles, by Stephen Dewey: ten candles, ten scenes, no survivors."""

from functools import partial

from votive.core.corrections import correction, reassigning
from votive.core.roster.ready_made import ReadyMade
from votive.games.ten_candles import (
    buttons,
    cards,
    corrections,
    darkness,
    events,
    odds,
    pages,
    rolls,
    seating,
    setup,
    telling,
    truths,
    view,
)
from votive.games.ten_candles.cards import writing
from votive.games.ten_candles.rules import CANDLES
from votive.games.ten_candles.state import State
from votive.kit import Game, Message, Verb, replace

CARDS = Message("Cards")
_on_cards = partial(Verb[State], by="anyone", group=CARDS, personal=True)

VERBS: tuple[Verb[State], ...] = (
    Verb("end", Message("End the game"), darkness.end),
    Verb("dire", Message("Declare a dire roll"), rolls.declare_dire, urgent=True),
    Verb("wake", Message("Wake the game"), truths.wake, "anyone"),
    # Translators: "The telling" is the right to narrate a roll's result.
    Verb("seize", Message("Seize the telling"), rolls.seize, "anyone"),
    # Translators: A verb: throw the dice.
    Verb("roll", Message("Roll"), rolls.roll, "anyone"),
    Verb("burn", Message("Burn a Virtue or Vice"), rolls.burn, "anyone"),
    Verb("brink", Message("Use the Brink"), rolls.brink, "anyone"),
    Verb("accept", Message("Accept the roll"), rolls.accept, "anyone"),
    Verb("martyr", Message("Die as a martyr"), rolls.martyr, "anyone"),
    Verb("hand-over", Message("Hand the telling over"), rolls.hand_over),
    Verb("truth", Message("Speak a truth"), truths.speak, "anyone"),
    Verb("pass", Message("Pass the turn"), truths.pass_turn, "anyone"),
    Verb("strike", Message("Strike the latest truth"), truths.strike),
    Verb("close", Message("Skip to the closing line"), truths.close),
    Verb("snuff", Message("A candle went out"), darkness.snuff),
    Verb("kill", Message("A character dies"), darkness.kill),
    Verb("reveal", Message("Reveal the unused Brinks"), cards.reveal),
    replace(_on_cards("card", Message("Write on a card"), writing.write_one), section="buttons"),
    _on_cards("cards", Message("Write the cards"), writing.write_hand),
    _on_cards("character", Message("Name a character"), cards.name_character),
    _on_cards("stack", Message("Order a stack"), cards.order_stack),
    _on_cards("restore-card", Message("Put back a replaced card"), writing.restore),
    reassigning(corrections.reassign),
    correction("fix-pool", Message("Set the pool"), corrections.pool),
    correction("fix-candles", Message("Set the candles"), corrections.candles),
    correction("fix-hope", Message("Set a player's hope"), corrections.hope),
    correction("fix-stack", Message("Set a player's stack"), corrections.stack),
    correction("fix-speaker", Message("Set the speaker"), corrections.speaker),
    correction("revive", Message("Bring a character back"), corrections.revive),
    *seating.VERBS,
)

GAME = Game(
    id="ten-candles",
    title=view.TITLE,
    about=Message("Tragic horror, in about four hours. The candles go out one by one, and nobody survives."),
    blank=State(),
    events=events.AnyEvent,
    begin=setup.begin,
    verbs=VERBS,
    apply=events.apply,
    narrate=telling.narrate,
    view=view.view,
    pages=pages.pages,
    facts=view.facts,
    shortcut=buttons.shortcut,
    odds=odds.odds,
    set_up=setup.guide,
    introductions=setup.introductions,
    ready_made=ReadyMade(cards.give_ready_made, group=CARDS),
    scene_lengths=tuple(float(odds.rolls_left(pool)) for pool in range(1, CANDLES + 1)),
    lessons=buttons.LESSONS,
)
