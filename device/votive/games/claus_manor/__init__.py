"""The Wassailing of Claus Manor: light and dark dice, and a Holiday Spirit that takes the staff over."""

from votive.core.corrections import correction, reassigning
from votive.games.claus_manor import buttons, events, odds, pages, rolls, sheets, state, telling, twists, view
from votive.kit import Game, Message, Verb, character_verb, seat_verbs

TWISTS = Message("Twists")
# Translators: A submenu: the servants.
STAFF = Message("Staff")

GAME: Game[state.Manor] = Game(
    id="claus-manor",
    title=view.TITLE,
    about=Message(
        "Festive horror, in one evening. You serve at the manor, and the season is taking you over."
    ),
    blank=state.Manor(),
    events=events.ManorEvent,
    begin=sheets.begin,
    verbs=(
        # Translators: Spirit is the Holiday Spirit, which slowly takes a servant over.
        Verb("spirit", Message("Spirit roll"), rolls.spirit, "anyone"),
        Verb("risk", Message("Risk roll"), rolls.risk, "anyone"),
        Verb("reroll", Message("Reroll"), rolls.reroll, "anyone"),
        Verb("accept", Message("Let the roll stand"), rolls.accept, "anyone"),
        # Translators: A Trouble is a lasting sign of the season on a servant.
        Verb("trouble", Message("Take a Trouble"), sheets.trouble, "anyone", personal=True),
        # Translators: A Twist is a complication that a player takes on, for one more die.
        Verb("accept-twist", Message("Accept a Twist"), twists.accept, "anyone"),
        Verb("decline-twist", Message("Decline a Twist"), twists.decline, "anyone"),
        Verb("offer-twist", Message("Offer a Twist"), twists.offer, "anyone", TWISTS),
        Verb("reword-twist", Message("Reword a Twist"), twists.reword, "anyone", TWISTS),
        Verb("veto-twist", Message("Veto a Twist"), twists.veto, "anyone", TWISTS),
        Verb("skill", Message("Name a skill"), sheets.skill, "anyone", STAFF, personal=True),
        Verb("drop-skill", Message("Drop a skill"), sheets.drop_skill, "anyone", STAFF, personal=True),
        character_verb(state.CASTING),
        Verb("recast", Message("A new servant"), sheets.recast, group=STAFF),
        reassigning(rolls.reassign),
        correction("adjust", Message("Set a servant's Spirit"), sheets.adjust),
        correction("fix-trouble", Message("Set a Trouble's tier"), sheets.fix_trouble),
        *seat_verbs(release=sheets.release),
    ),
    apply=state.apply,
    narrate=telling.narrate,
    characters=state.CASTING,
    view=view.view,
    pages=pages.pages,
    facts=state.facts,
    shortcut=buttons.shortcut,
    introductions=sheets.introductions,
    ready_made=sheets.READY_MADE,
    odds=odds.ask,
)
