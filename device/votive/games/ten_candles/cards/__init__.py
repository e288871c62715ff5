"""What is written on the cards, and who may read it. Texts are notes, not moves."""

import re
from typing import Literal, NamedTuple

import msgspec

from votive.core import limits
from votive.core.documents.entries import Entry
from votive.core.move import Notes
from votive.games.ten_candles.events import Stacked
from votive.games.ten_candles.state import CARDS, CASTING, GM, ORDERABLE, State
from votive.games.ten_candles.words import TITLES, titles
from votive.kit import Card, Message, Move, Situation, listed, require, tr

# Translators: A player finishes this sentence. It must be how "I will find hope when {rest}" begins.
MOMENT_OPENS = Message("I will find hope when")
# Any tail of the opening that someone typed as well: "when…", "I'll find hope when…".
_OPENING_TYPED = re.compile(r"^[.… ]*((I(['’]ll| will)? )?(find )?hope )?when\b[.…, ]*", re.IGNORECASE)
REVEALED = "brinks-revealed"


class CardNotes(NamedTuple):
    """The three notes that keep one card: its text, its author's id, and the texts that it had before."""

    source: Situation[State] | Move[State]
    who: str
    kind: str

    def key(self, part: Literal["card", "author", "replaced"]) -> str:
        return f"{part}/{self.source.state.roster.id_of(self.who)}/{self.kind}"

    @property
    def text(self) -> str:
        return self.source.notes.get(self.key("card"), "")

    @property
    def author(self) -> str:
        return self.source.notes.get(self.key("author"), "")

    @property
    def earlier(self) -> list[tuple[str, str]]:
        """Each text that was written over, with its author's id, the latest last."""
        stored = self.source.notes.get(self.key("replaced"), "[]")
        return msgspec.json.decode(stored, type=list[tuple[str, str]])

    @property
    def is_known(self) -> bool:
        """Whether the actor holds it or wrote it."""
        me = self.source.actor.name
        return bool(me) and (me == self.who or self.source.state.roster.id_of(me) == self.author)

    @property
    def known_text(self) -> str:
        return self.text if self.is_known else ""


def recipient(state: State, author: str, kind: str) -> str:
    """Who gets the card that `author` writes in the passing ritual."""
    if kind == "brink":
        return state.after(author)
    if kind == "moment" or author == GM:
        return author
    players = state.roster.names
    to_the_left = (kind == "virtue") == (state.rules.virtue_goes == "left")
    return players[(players.index(author) + (1 if to_the_left else -1)) % len(players)]


def card(situation: Situation[State], who: str, kind: str) -> Card:
    """One card, with its text only if this audience may read it."""
    state, written = situation.state, CardNotes(situation, who, kind)
    character = state.characters.get(who)
    if kind == "brink":
        secret = REVEALED not in situation.notes and not (character and character.brink_known)
    else:
        secret = state.phase == "setup"
    text = written.known_text if secret else written.text
    return Card(
        tr(TITLES[kind]),
        whole_moment(text) if text and kind == "moment" else text,
        spent=character is not None and kind not in character.stack,
        secret=secret,
        id=kind,
    )


def whole_moment(text: str) -> str:
    """With its opening, unless that was typed too."""
    opens = tr(MOMENT_OPENS)
    if text.casefold().startswith((opens.casefold(), MOMENT_OPENS.text.casefold())):
        return text
    rest = _OPENING_TYPED.sub("", text).removeprefix(opens.split()[-1] + " ")
    return tr("I will find hope when {rest}", rest=rest)


def concept(state: State, notes: Notes, who: str) -> str:
    return notes.get(_concept_key(state, who), "")


def moment_advice(state: State) -> str:
    first = [name for name, character in state.characters.items() if character.top == "moment"]
    if not first[1:]:
        return ""
    return tr("{names} start with the Moment. The night paces better if few do.", names=listed(first))


def name_character(move: Move[State]) -> None:
    who = CASTING.ask_name(move)
    text = move.ask.text("concept", tr("Who they are"), default=concept(move.state, move.notes, who))
    move.write(_concept_key(move.state, who), text)


def give_ready_made(move: Move[State], who: str, entry: Entry) -> None:
    move.write(_concept_key(move.state, who), entry.prose[: limits.TEXT_CHARACTERS])


def order_stack(move: Move[State]) -> None:
    state = move.state
    state.require_phase("setup", "scene", "truths")
    too_late = {
        name: tr("Stacks are ordered before the first roll. The GM can correct one under Corrections.")
        for name, character in state.characters.items()
        if set(character.stack) != set(CARDS)
        or (state.rolls and (character.latest_roll or not character.late))
    }
    who = move.who(tr("Whose stack"), barred=too_late)
    now = titles(kind for kind in state.characters[who].stack if kind in ORDERABLE)
    last = {"brink": tr("The Brink is always last. Leave it out.")}
    order = move.ask.order("order", tr("Top first"), now, barred=last)
    move.record(Stacked(who, (*order, "brink")))
    if advice := moment_advice(move.state):
        move.ask.remark(advice)


def reveal(move: Move[State]) -> None:
    require(move.state.phase == "ended", tr("Brinks stay secret until the game is over."))
    require(REVEALED not in move.notes, tr("The Brinks have been revealed. They are in the chronicle."))
    move.ask.remark(tr("Everyone will be able to read every Brink. This cannot be undone."))
    move.write(REVEALED, "yes")


def _concept_key(state: State, who: str) -> str:
    return f"concept/{state.roster.id_of(who)}"
