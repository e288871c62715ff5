"""Writing on the cards. Undo never touches a text, so one that is replaced is kept, and can be put back."""

import msgspec

from votive.games.ten_candles import setup
from votive.games.ten_candles.cards import MOMENT_OPENS, CardNotes, recipient
from votive.games.ten_candles.cards.ideas import ideas
from votive.games.ten_candles.state import CARDS, EVERYONE, GM, State
from votive.games.ten_candles.words import TITLES, people, person, short, titles
from votive.kit import Message, Move, require, sentences, tr

MOST_KEPT = 8  # Of the texts that one card has had.
_REPLACES = Message("{name}'s {card} is written already, and this replaces it.")
PROMPTS = {
    "virtue": Message("A word or two that helps more than it harms"),
    "vice": Message("A word or two that harms more than it helps"),
    "moment": MOMENT_OPENS,
    "brink": Message("What you have seen them do"),
}


def write_one(move: Move[State]) -> None:
    """For buttons and scripts, which take one text at a time."""
    state, actor = move.state, move.actor
    asked = next(iter(setup.cards_asked_for(state)), None)
    kind = move.ask.one_of("kind", tr("Card"), titles(), start=asked, subject=True)
    names = state.circle if kind == "brink" else state.roster.names
    passed_to = recipient(state, actor.name, kind) if _may_pass(move) else None
    barred = {}
    if actor.role == "player":
        allowed = [passed_to] if _must_pass(move) else [passed_to, actor.name]
        barred = {
            name: tr("{name}'s {card} is not yours to write.", name=short(name), card=TITLES[kind])
            for name in names
            if name not in allowed
        }
    who = move.ask.one_of("who", tr("For"), people(names), start=passed_to, barred=barred)
    card = CardNotes(move, who, kind)
    _write(move, {card: _ask_text(move, "text", card, optional=False)})


def write_hand(move: Move[State]) -> None:
    """For phones: a box for each card, with those that the set-up asks for on top."""
    require(move.actor.name, tr("This form is for phones. Choose Write on a card."))
    holders = _ask_holders(move)
    asked = holders.keys() & setup.cards_asked_for(move.state)
    texts = {}
    for kind, who in holders.items():
        card, mine = CardNotes(move, who, kind), who == move.actor.name
        title = tr(TITLES[kind])
        move.ask.heading(title if mine else tr("{card}, for {name}", card=title, name=person(who)))
        # A written Brink stays folded away from the neighbours' eyes.
        folded = kind not in asked if asked else kind == "brink" and bool(card.known_text)
        texts[card] = _ask_text(move, kind, card, optional=True, rare=folded)
    _write(move, texts)
    require(any(text or card.known_text for card, text in texts.items()), tr("Write on at least one card."))


def restore(move: Move[State]) -> None:
    """The text that it displaces is kept in its turn, so this can be done again to change back."""
    every = (CardNotes(move, who, kind) for who in move.state.circle for kind in CARDS)
    replaced = [card for card in every if card.earlier and (move.actor.runs_the_game or card.is_known)]
    require(replaced, tr("No card of yours has been written over."))
    who = move.ask.one_of("who", tr("Whose"), people(card.who for card in replaced))
    kind = move.ask.one_of("kind", tr("Card"), titles(card.kind for card in replaced if card.who == who))
    card = CardNotes(move, who, kind)
    move.ask.remark(_about(card, Message("{name}'s {card} goes back to the words that it had before.")))
    *others, (text, author) = card.earlier
    _put(move, card, text, author, [(card.text, card.author), *others])


def _may_pass(move: Move[State]) -> bool:
    return bool(move.actor.name) and move.state.rules.passing and not move.state.rolls


def _must_pass(move: Move[State]) -> bool:
    """Once the ritual is over, a player may also copy out the paper cards that they were handed."""
    return _may_pass(move) and move.state.phase == "setup"


def _ask_holders(move: Move[State]) -> dict[str, str]:
    """Who gets each kind of card."""
    state, me = move.state, move.actor.name
    choices = people(state.circle) if move.actor.runs_the_game else {me: tr("Yourself")}
    choices[EVERYONE] = tr("Your neighbours")
    barred = {} if _may_pass(move) else {EVERYONE: tr("The cards are no longer being passed.")}
    if _must_pass(move) and not move.actor.runs_the_game:
        barred[me] = tr("In the set-up, you write for your neighbours.")
    start = EVERYONE if _must_pass(move) else None
    who = move.ask.one_of("who", tr("For"), choices, default=start or next(iter(choices)), barred=barred)
    kinds = ("brink",) if (me if who == EVERYONE else who) == GM else CARDS
    return {kind: recipient(state, me, kind) if who == EVERYONE else who for kind in kinds}


def _ask_text(move: Move[State], key: str, card: CardNotes, *, optional: bool, rare: bool = False) -> str:
    """One card's words, starting from those that the actor may already read."""
    known = card.known_text
    return move.ask.text(
        key,
        tr("What you have seen Them do") if card.who == GM else tr(PROMPTS[card.kind]),
        default=known if optional else None,
        start=known,
        # A page takes a box that holds a suggestion for an empty one.
        suggestions=(idea for idea in ideas(card.kind, card.who) if idea != known),
        rare=rare,
        secret=card.kind == "brink",
    )


def _write(move: Move[State], texts: dict[CardNotes, str]) -> None:
    id_of, warnings = move.state.roster.id_of, []
    for card, text in texts.items():
        earlier = card.earlier
        if text == card.known_text:
            # Rewritten unchanged, so that the move's reach names this card even before it is edited.
            _put(move, card, card.text, card.author, earlier)
            continue
        if card.text:
            if card.author == id_of(card.who):
                move.only(card.who)  # A neighbour could otherwise swap a player's own words unseen.
            warnings.append(_about(card, _REPLACES))
            earlier.append((card.text, card.author))
        _put(move, card, text, id_of(move.actor.name), earlier[-MOST_KEPT:])
    if warnings:
        move.ask.confirm(sentences(*warnings, tr("The earlier words are kept, and can be put back.")))


def _put(move: Move[State], card: CardNotes, text: str, author: str, earlier: list[tuple[str, str]]) -> None:
    move.write(card.key("card"), text)
    move.write(card.key("author"), author)
    move.write(card.key("replaced"), msgspec.json.encode(earlier).decode() if earlier else "")


def _about(card: CardNotes, sentence: Message) -> str:
    return tr(sentence, name=short(card.who), card=TITLES[card.kind])
