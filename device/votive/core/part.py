"""The shape of everything that the loop drives, and the hooks by which it joins in."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, auto

from msgspec import Struct

from votive.core.display import Display
from votive.core.language import Label


class Change(Enum):
    """What has just happened. Whoever hears of it reads the detail from the table."""

    MOVE = auto()
    REWIND = auto()  # An undo or a redo.
    HANDOVER = auto()  # This group is about to make way for the next table.
    CLOSING = auto()  # Another game is about to replace the open one, which can still take a note.
    GAME = auto()  # Another game is open.
    PRACTICE = auto()  # The practice scene began or ended.
    NOTE = auto()
    SETTING = auto()
    PAUSE = auto()  # It began or ended.
    NOTICE = auto()
    SAVING = auto()  # The disk has begun to refuse writes, or has caught up.
    SEAT = auto()  # A phone asked for a seat, took one or lost one.
    VOICE = auto()  # A take or a last message was finished, given words or erased.

    @property
    def moves_the_game(self) -> bool:
        return self in (Change.MOVE, Change.REWIND, Change.GAME, Change.PRACTICE)


class Layer(IntEnum):
    """The order of overlays. Each is given what the lower ones made, so the higher has the last word."""

    DETAIL = auto()  # A field that no other part sets, such as a guttering candle.
    STAGING = auto()
    LANTERN = auto()
    PROMPTS = auto()  # What the table is invited to do next.
    DARKNESS = auto()  # The last messages and the epilogue.
    TITLE = auto()  # Over a stored game that has yet to be taken up again.
    MICROPHONE = auto()  # That it is open must always show.


class MenuEntry(Struct, frozen=True):
    """A row to choose. One with a `group` stands in the submenu of that title."""

    label: str
    choose: Callable[[], None]
    value: str = ""
    group: Label = ""
    first: bool = False  # It is what the table most likely wants now, so it heads its menu.


class Intent(Struct, frozen=True):
    """What a gesture would do now. The label is for hints: "undo", "burn the Vice"."""

    label: str
    run: Callable[[], None]


class PushToTalk(Struct, frozen=True):
    """A recording that lasts for as long as a button is down. It replaces that button's hold."""

    release: Callable[[], None]
    cancel: Callable[[], None]  # It was only a tap, which is then carried out as usual.


class Part:
    """A feature, an input or an output. Override the hooks that it needs, and no others.

    All of them run on the loop's thread, and never wait. A Refusal from one is shown as a notice.
    """

    layer = Layer.DETAIL  # Of its `overlay`.
    # Its deadlines are only frames, heartbeats and retries. A simulated wait may skip them, so `step`
    # must cope with a jump in time. They do not recompose the Display: that needs a Change.
    polls = False
    # It polls many times a second, so it is stepped between the loop's turns, with nothing else.
    animates = False

    def on_change(self, change: Change) -> None:
        """Take note of what happened. Make no move here: that is for `step`."""

    def on_gesture(self, button: str, held: bool) -> None:
        """Called just before a gesture is carried out."""

    def step(self, now: float) -> None:
        """Do whatever is due. Called after queued input, at its deadline, and otherwise twice a second."""

    def next_deadline(self) -> float | None:
        """When `step` next has something to do."""
        return None

    def menu_entries(self) -> Iterable[MenuEntry]:
        """Its rows in the main menu just now."""
        return ()

    def hardware_settings(self) -> Iterable[str]:
        """The settings that its hardware gives a meaning to. The menu leaves out any that no part names."""
        return ()

    def claim(self, button: str, held: bool) -> Intent | None:
        """Its own meaning for a gesture while no menu is open. Hints ask too, so change nothing here."""
        return None

    def on_press(self, button: str, at: float) -> PushToTalk | None:
        """A button has just gone down. Begin something now, or leave it to become a tap or a hold."""
        return None

    def overlay(self, display: Display) -> Display:
        """The Display with its own additions, before any output sees it."""
        return display

    def wants_quiet(self) -> bool:
        """Whether the table is listening to something, so that no question should open unasked."""
        return False

    def show(self, display: Display, now: float) -> None:
        """Called when the Display has changed."""

    def status(self) -> Mapping[str, object]:
        """Its keys in a headless reply."""
        return {}

    def close(self) -> None:
        """Let go of whatever is held."""
