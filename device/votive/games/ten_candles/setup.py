"""Starting a game, and the guided set-up that lights its candles."""

from collections.abc import Callable, Iterator
from functools import partial

from votive.core.language import Label
from votive.core.move import Guide
from votive.core.naming import Introduction
from votive.games.ten_candles import cards
from votive.games.ten_candles.events import Began, SceneBegan, SetUp
from votive.games.ten_candles.rules import CANDLES, PUBLISHED, RULE_SETS, STREAMLINED, Rules
from votive.games.ten_candles.state import CASTING, TRAITS, State
from votive.games.ten_candles.words import short
from votive.kit import Form, Message, Move, Situation, Struct, replace, tr

WEEK_IN_HOURS = 168
DIFFERENCES = {
    STREAMLINED.name: Message("Simpler than the book: the GM throws no dice, and you write your own cards."),
    PUBLISHED.name: Message(
        "The GM throws against you for the telling, and your neighbours write your cards."
    ),
}
_PUBLIC_CARDS = {
    "virtue": Message("{name}, what is your Virtue?"),
    "vice": Message("{name}, what is your Vice?"),
    "moment": Message("{name}, what is your Moment?"),
}
_WRITTEN_AT = {"traits": TRAITS, "moments": ("moment",), "brinks": ("brink",)}


class Step(Struct, frozen=True):
    name: str
    headline: Message
    prompt: Label | Callable[[State], str] = ""
    tip: Label = ""  # For those at the buttons.
    lights: int = 0  # How many more candles are lit at this step.

    @property
    def writing(self) -> bool:
        return self.name in _WRITTEN_AT


def _hands(state: State, kind: str) -> str:
    authors = state.circle if kind == "brink" else state.roster.names
    pairs = ((short(author), short(cards.recipient(state, author, kind))) for author in authors)
    # Translators: One of a list of who hands a card to whom. Either may be "GM". An arrow will do.
    return ", ".join(tr("{name} to {other}", name=giver, other=taker) for giver, taker in pairs)


def _pass_traits(state: State) -> str:
    virtues, vices = _hands(state, "virtue"), _hands(state, "vice")
    return tr("Virtues: {virtues}. Vices: {vices}.", virtues=virtues, vices=vices)


def _pass_brinks(state: State) -> str:
    return tr("{list}. The one handed to the GM is about Them.", list=_hands(state, "brink"))


def _stacks(state: State) -> str:
    return cards.moment_advice(state) or tr("Only the top card can be used, and the Brink goes last.")


STUCK = Message("Stuck? The menu has ideas, under Look up.")
FINISH = Message("Finish the line: “I will find hope when…”")
WRITE_TRAITS = Message("Write a Virtue and a Vice.")
GATHER = Step(
    "gather",
    Message("Take four cards each, and a pen."),
    Message("Sit clockwise in seat order, the GM last."),
    Message("New to Votive? The menu has a one-minute practice."),
)
WORLD = Step(
    "world", Message("The GM sets the scene."), Message("Then name your characters, and say who they are.")
)
STACKS = Step("stacks", Message("Order your stacks."), _stacks)
THREE_MORE = Step("light", Message("Light three more."), lights=3)
MESSAGES = Step(
    "messages",
    Message("Leave a last message."),
    Message("Each character speaks to whoever may find it, long after."),
)
OWN_CARDS = (
    GATHER,
    WORLD,
    Step("traits", WRITE_TRAITS, Message("A word or two each: one that helps you, one that harms."), STUCK),
    Step("moments", Message("Write your Moment."), FINISH, STUCK),
    Step(
        "brinks",
        Message("Write your Brink, and hide it."),
        Message("What you become when there is nothing else left."),
        STUCK,
    ),
    STACKS,
    Step("light", Message("Light all ten candles."), Message("Then put out every other light."), lights=10),
    MESSAGES,
)
PASSING_RITUAL = (
    GATHER,
    Step(
        "light",
        Message("Light three candles."),
        Message("Leave a light to write by, or write by this screen's."),
        lights=3,
    ),
    Step("traits", WRITE_TRAITS, Message("A word or two each. You will not be keeping them."), STUCK),
    Step("passing", Message("Pass them on."), _pass_traits),
    WORLD,
    THREE_MORE,
    Step("moments", Message("Write your own Moment."), FINISH, STUCK),
    THREE_MORE,
    Step("brinks", Message("Write a Brink for the person on your left."), _pass_brinks),
    STACKS,
    Step(
        "light",
        Message("Light the tenth candle."),
        Message("The writing is done. Put out every other light."),
        lights=1,
    ),
    MESSAGES,
)


def steps(state: State) -> tuple[Step, ...]:
    return PASSING_RITUAL if state.rules.passing else OWN_CARDS


def this_step(state: State) -> Step:
    return steps(state)[min(state.step, len(steps(state)) - 1)]


def lit(state: State) -> int:
    """How many candles the steps so far have lit."""
    return sum(step.lights for step in steps(state)[: state.step + 1])


def before_opening(state: State) -> bool:
    """Whether the set-up has yet to reach the step at which the GM sets the scene."""
    return state.step < steps(state).index(WORLD)


def before_stacks(state: State) -> bool:
    """Whether the cards are still to be written and stacked."""
    return state.phase == "setup" and state.step < steps(state).index(STACKS)


def introductions(situation: Situation[State]) -> Iterator[Introduction]:
    """The names once the scene is set, and the public cards once everyone holds their own."""
    state = situation.state
    passed = steps(state)[: state.step] if state.phase == "setup" else ()
    for who in state.roster.names if WORLD in passed else ():
        yield CASTING.introduction(situation, who)
    for who in state.roster.names if STACKS in passed else ():
        for kind, question in _PUBLIC_CARDS.items():
            about = tr(FINISH) if kind == "moment" else tr("Read it from the card that you hold.")
            args, written = {"who": who, "kind": kind}, bool(cards.CardNotes(situation, who, kind).text)
            yield Introduction(tr(question, name=who), "card", args, "text", about, written)


def begin(move: Move[State], players: tuple[str, ...]) -> None:
    rules = ask_rule_set(move.ask)
    move.ask.remark(tr(DIFFERENCES[rules.name]))
    if rules.passing:
        move.ask.remark(tr("These follow public tools for the game, and were not checked against the book."))
    guided = move.ask.flag("guided", tr("Guided set-up"), start=True)
    move.record(Began(players, _ask_post(move.ask, _ask_house_rules(move.ask, rules)), guided))


def ask_rule_set(form: Form) -> Rules:
    # Translators: Two rule sets: a simplified one, and that of the printed book.
    labels = {STREAMLINED.name: tr("Streamlined"), PUBLISHED.name: tr("Published")}
    return RULE_SETS[form.one_of("rules", tr("Rules"), labels, default=STREAMLINED.name)]


def cards_asked_for(state: State) -> tuple[str, ...]:
    return _WRITTEN_AT.get(this_step(state).name, ()) if state.phase == "setup" else ()


def guide(state: State) -> Guide | None:
    def turn_to(number: int) -> SetUp | SceneBegan:
        if number >= len(steps(state)):
            return SceneBegan(1, CANDLES)
        step = steps(state)[number]
        return SetUp(number, step.name, lit_more=number > state.step and step.lights > 0)

    return Guide(state.step, turn_to, len(steps(state))) if state.phase == "setup" else None


def _ask_house_rules(form: Form, rules: Rules) -> Rules:
    if rules.passing:
        # Translators: These answer "Virtue goes": which way the cards are passed round the table.
        ways = {"right": tr("Right, Vice left"), "left": tr("Left, Vice right")}
        way = form.one_of("virtue_goes", tr("Virtue goes"), ways, default="right", rare=True)
        rules = replace(rules, virtue_goes=way)
    else:
        form.ignore("virtue_goes")
    usual = rules.one_trait_a_scene
    limit = form.flag("trait_limit", tr("One Virtue or Vice a scene"), default=usual, rare=True)
    anyone = form.flag("anyone_burns", tr("Burn on anyone's roll"), rare=True)
    return replace(rules, one_trait_a_scene=limit, anyone_burns=anyone)


def _ask_post(form: Form, rules: Rules) -> Rules:
    modes = {"turns": tr("In turns"), "open": tr("Open, for play by post")}
    hours = partial(form.integer, low=0, high=WEEK_IN_HOURS, rare=True)
    if form.one_of("truths", tr("Truths"), modes, default="turns", rare=True) == "open":
        wait = hours("wait_hours", tr("Hours between posts"), default=24)
        return replace(rules, truths="open", wait_hours=wait)
    return replace(rules, turn_hours=hours("turn_hours", tr("Hours a turn (0: no limit)"), default=0))
