"""What a game shows, with no layout. A View is built for one audience, and holds only what it may see."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin

from msgspec import Meta, Struct, ValidationError, convert, defstruct
from msgspec.structs import asdict, astuple, force_setattr, replace

from votive.core.dice import Tally
from votive.core.language import Label, Message

Channel: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
Colour: TypeAlias = tuple[Channel, Channel, Channel]
Cue: TypeAlias = Literal[
    "", "roll", "burn", "snuff", "kindle", "death", "truth", "gain", "harm", "scene", "story", "call"
]
# A gesture that the table's own screen explains after the prompt, in the words of the input in use.
Taught: TypeAlias = Literal["seat", "push", "ok", "undo", "menu", "pause"]
LIGHTS = 10
CLOCK_SEGMENTS = range(2, 13)
ABOUT = "about"  # The id of a Card that says who a character is.


class Checked(Struct, frozen=True):
    """A wrong value raises ValueError where it is given, and not later in each output that draws it."""

    def __post_init__(self) -> None:
        try:
            checked = convert(self, _unchecked(type(self)), from_attributes=True)
        except ValidationError as error:
            raise ValueError(_fault(type(self), error)) from None
        if astuple(checked) != astuple(self):  # A list becomes a tuple, which outputs can hash.
            for name, value in asdict(checked).items():
                force_setattr(self, name, value)


@cache
def _unchecked(kind: type[Checked]) -> type[Struct]:
    """A struct with the same fields. msgspec checks values only as it converts from one type to another."""
    return defstruct(kind.__name__, kind.__annotations__.items())


def _fault(kind: type[Checked], error: ValidationError) -> str:
    what, _, place = str(error).removesuffix("`").rpartition(" - at `$.")
    wanted = kind.__annotations__.get(place)
    choices = f" Choose from {get_args(wanted)}." if get_origin(wanted) is Literal else ""
    hint = " `str(message)` gives its text in the table's language." if what.endswith("`Message`") else ""
    return f"{kind.__name__}.{place} is wrong. {what}.{choices}{hint}"


class DieKind(Checked, frozen=True):
    """A kind of die, which a game declares once in its Mood. Every output draws and names it from this."""

    role: str  # What a Die of this kind carries, and scripts read.
    name: Label  # A word to stand before their faces: "hope 5 6". Empty for the ordinary kind.
    body: Colour
    ink: Colour
    edge: Colour
    # Give each of a game's kinds its own, so that colour is never the only difference.
    pip: Literal["round", "star", "square", "sun", "ring"] = "round"
    tone: Literal["pale", "coloured", "dark"] = "pale"  # For outputs that have no colours to spare.


# Kinds that more than one game uses.
PLAIN = DieKind("plain", "", (214, 178, 128), (34, 16, 8), (204, 166, 116))
GM_DIE = DieKind("gm", Message("GM", "dice"), (140, 26, 22), (255, 222, 190), (164, 44, 32), "square", "dark")
DARK_DIE = DieKind(
    "dark", Message("dark", "dice"), (34, 28, 48), (240, 228, 255), (118, 100, 160), "ring", "dark"
)


class Mood(Checked, frozen=True):
    """A game's own look, from the same widgets."""

    accent: Colour = (255, 176, 74)
    flame: Colour = (255, 150, 40)
    wax: Colour = (226, 196, 150)
    air: Literal["still", "snow", "stars", "mist"] = "still"
    dice: tuple[DieKind, ...] = (PLAIN,)  # In the order in which they are listed.

    def die_kind(self, role: str) -> DieKind:
        return next((kind for kind in self.dice if kind.role == role), PLAIN)


class Lights(Checked, frozen=True):
    """How many of the ten lights burn: on the screen, on the LEDs and on the Pico's ring."""

    lit: Annotated[int, Meta(ge=0, le=LIGHTS)] = LIGHTS
    meaning: str = ""  # What they stand for, where they are not simply the game's candles.
    on_out: str = ""  # The verb for a flame that dies by itself now, if that matters.
    on_lit: str = ""  # The verb for the moment when the table has lit this many real flames.


class Die(Checked, frozen=True):
    sides: Annotated[int, Meta(ge=1)]
    face: int | None  # None for a die not thrown yet, or a real one whose face nobody entered.
    role: str = PLAIN.role  # Of one of the Mood's kinds.
    mark: Literal["", "hit", "lost"] = ""  # A hit glows; a lost die falls away.
    kept: bool = False  # It lay still through the latest throw.

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.face is not None and not 1 <= self.face <= self.sides:
            raise ValueError(f"A Die of {self.sides} sides cannot show {self.face}.")


class Meter(Checked, frozen=True):
    label: str
    value: int
    most: int = 0  # 0 for a plain count with no ceiling.
    # pips: dots. bar: a gauge that drains. creep: something that takes the whole seat over.
    # clock: a circle of `most` segments that fill.
    style: Literal["pips", "bar", "clock", "creep", "hearts", "drops", "slashes", "sparks"] = "pips"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.style == "clock":
            if self.most not in CLOCK_SEGMENTS:
                raise ValueError(f"A clock has 2 to 12 segments, so {self.label} cannot have {self.most}.")
            # The roll that fills a clock often overshoots.
            force_setattr(self, "value", max(0, min(self.value, self.most)))


class Card(Checked, frozen=True):
    title: str
    text: str = ""
    spent: bool = False
    secret: bool = False  # The rest of the table may not read it. `text` is empty for them.
    id: str = ""  # For a Told to name it by, where it can burn.


class Seat(Checked, frozen=True):
    """A player, or something else with numbers of its own, such as a foe or a long task."""

    name: str
    caption: str = ""  # A few words under the name: the top card, a status.
    meters: tuple[Meter, ...] = ()
    cards: tuple[Card, ...] = ()  # For phones and the chronicle; the table screen has no room.
    standing: Literal["in", "away", "out"] = "in"
    spotlit: bool = False  # Rolling or speaking now.
    character: str = ""  # Their character's name, where it is known.
    detail: str = ""  # Words that anyone may read: what is on their top card, or their Trouble.


class Timer(Checked, frozen=True):
    """A wall-clock limit. It starts when `key` first appears, and then plays `verb`."""

    key: str
    seconds: float
    verb: str
    args: tuple[tuple[str, str], ...] = ()


class Interlude(Checked, frozen=True):
    """Words that have the whole screen just after a move: a big moment, or a line of the ritual."""

    kind: Literal["ritual", "hope", "brink", "martyr", "death", "last-candle", "reveal"]
    headline: str
    lines: tuple[str, ...] = ()  # They appear under it, one at a time.


class View(Checked, frozen=True):
    title: str  # The game's.
    chapter: str = ""  # Such as "Scene 3". The chronicle starts a section when it changes.
    # setup: an instruction to read. play: dice. ritual: one speaker, large. finale: play, at the
    # very edge. dark: it is over.
    stage: Literal["setup", "play", "ritual", "finale", "dark"] = "play"
    headline: str = ""  # Left empty, the table puts in what the latest move did.
    prompt: str = ""  # A quieter invitation: what to do or say next.
    teaches: Taught | None = None
    verdict: str = ""  # The open roll in a word or three, for the smallest screens.
    mood: Mood = Mood()
    lights: Lights = Lights()
    dice: tuple[Die, ...] = ()
    meters: tuple[Meter, ...] = ()  # The table's own. The chronicle charts the first.
    seats: tuple[Seat, ...] = ()  # The players, in seat order.
    others: tuple[Seat, ...] = ()  # Foes and tasks that matter now.
    last_messages: Literal["", "open", "record", "play"] = ""  # "open": allowed. "record": asked for now.
    timer: Timer | None = None
    title_page: bool = False  # The headline is the title, to be drawn as one.
    aside: str = ""  # The latest move's bookkeeping, which the table puts in. It is small, if shown at all.
    scene: str = ""  # Tells this scene from the others, so that it can have a title.
    scene_title: str = ""  # The GM's, which the table puts in.
    interludes: tuple[Interlude, ...] = ()  # For the latest move, in order.
    ritual_lines: tuple[str, ...] = ()  # They are the players' to say, and are never read aloud.
    writing: bool = False  # People are writing on paper now, and need light.
    before_opening: bool = False  # An adventure's opening should not be read out yet.
    speaker: str = ""  # Whose turn it is to speak: a player, GM, or nobody's.
    # While anyone may post: the wall-clock time from which each who has posted may again. It may be past.
    waits: dict[str, float] = {}


class Page(Checked, frozen=True):
    """Something to look up: a sheet, the truths so far, a reference card."""

    title: str
    rows: tuple[tuple[str, str], ...]  # A label and a value; either may be empty.
    download: tuple[str, str] | None = None  # A file name and its text.
    kind: Literal["record", "story", "odds", "cues", "gm"] = "record"  # The chronicle keeps the first two.
    owner: str = ""  # The player whose own page this is.
    secret_rows: tuple[int, ...] = ()  # Those that a phone keeps face down, by their place from 0.
    id: str = ""  # What `read` and `save` know it by in every language, besides its title.

    @classmethod
    def titled(cls, title: Label, rows: Iterable[tuple[str, str]], **rest: Any) -> "Page":
        """A page whose title is translated, if it is a Message, and whose id is that title in English."""
        return cls(str(title), tuple(rows), id=title.text if isinstance(title, Message) else "", **rest)


class Said(Struct, frozen=True):
    """What makes a Told a line of the story: something that can have a voice, and be amended."""

    words: str = ""  # Empty when it was only spoken.
    replaces: int | None = None  # The truth whose place it takes, counting truths alone.
    beat: int | None = None  # It was told of this one of its move's Tolds, counting from 0.


class Told(Checked, frozen=True):
    """An event in words that anyone may read, for headlines, undo labels and the chronicle."""

    text: str  # Whole sentences, or nothing for mere bookkeeping.
    cue: Cue = ""
    who: str = ""
    card: str = ""  # The title of the card that a "burn" cue sets alight.
    thrown: tuple[Tally, ...] = ()  # Dice newly thrown in this event.
    card_id: str = ""  # That card, among those of `who`'s Seat.
    opens_chapter: bool = False  # As a "scene" cue does: in the chronicle, it begins the next section.
    bookkeeping: bool = False  # It is kept in the record, but is never a headline.
    said: Said | None = None
    strikes: bool = False  # It strikes out the latest truth that stands.
    story: str = ""  # How the chronicle's story tells it. Any other `text` goes among the scene's rolls...
    passing: bool = False  # ...unless it matters only at the time, as an offer or a scene's opening does.
    teller: str = ""  # The player whom the table invites to tell what happened.
    shows: str = ""  # The id of a card of `who`'s which the story quotes.
    topics: tuple[str, ...] = ()  # Such as "twist 2": what a later Told can take it back by.
    retracts: tuple[str, ...] = ()  # The latest Told on each of these topics leaves the story.

    def as_story(self, words: str = "", *, teller: str = "") -> "Told":
        """Make it a beat of the story. Give `words` where its own are about dice and numbers."""
        return replace(self, story=words or self.text, teller=teller)
