"""Candle in the Dark: gothic fantasy in which the players are the monsters."""

from votive.core.corrections import correction, reassigning
from votive.games.candle_in_the_dark import (
    buttons,
    cast,
    chances,
    checks,
    combat,
    corrections,
    events,
    lore,
    pages,
    state,
    telling,
    view,
    wounds,
)
from votive.games.candle_in_the_dark.making import builder, ready_made
from votive.kit import Game, Message, Verb, character_verb, replace, seat_verbs

STORY = Message("Foes and nights")

VERBS: tuple[Verb[state.State], ...] = (
    Verb("absorb", Message("Spend an armor point"), wounds.absorb, "anyone"),
    Verb("accept", Message("Accept the roll"), combat.accept, "anyone"),
    # Translators: A roll of the dice against a difficulty.
    Verb("check", Message("Check"), checks.check, "anyone"),
    Verb("attack", Message("Attack"), combat.attack, "anyone"),
    Verb("trinket", Message("Use a trinket"), checks.trinket, "anyone"),
    Verb("spend-blood", Message("Spend blood"), cast.spend_blood, "anyone"),
    Verb("foe", Message("Bring in a foe"), cast.foe, group=STORY),
    Verb("surprise", Message("Surprise"), checks.surprise, group=STORY),
    Verb("dismiss", Message("Send a foe away"), cast.dismiss, group=STORY),
    Verb("new-night", Message("Begin a new night"), cast.new_night, group=STORY),
    *builder.VERBS,
    replace(character_verb(), run=builder.name_character),
    reassigning(corrections.reassign),
    correction("fix-counters", Message("Set the counters"), corrections.counters),
    correction("fix-defences", Message("Set defending skills"), corrections.defences),
    correction("fix-used", Message("Set what is used tonight"), corrections.used),
    *seat_verbs(lambda campaign: [foe.name for foe in campaign.foes], cast.release),
)

GAME = Game(
    id="candle-in-the-dark",
    title=lore.TITLE,
    about=Message("Gothic fantasy, for many nights. You are the monsters, each with a full character sheet."),
    blank=state.State(),
    events=events.AnyEvent,
    begin=cast.begin,
    verbs=VERBS,
    apply=state.apply,
    narrate=telling.narrate,
    characters=state.CASTING,
    view=view.view,
    pages=pages.pages,
    facts=state.facts,
    shortcut=buttons.shortcut,
    introductions=builder.introductions,
    ready_made=ready_made.READY_MADE,
    odds=chances.odds,
)
