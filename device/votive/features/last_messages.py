"""Last messages at the table: recording them by buttons, and playing them in the dark."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from votive.console.console import Console
from votive.console.controls import Intent
from votive.console.dialogs import Dialog, Entry, ListDialog, Question
from votive.core import limits
from votive.core.buttons import SEATS
from votive.core.display import Hint, Menu
from votive.core.part import Part
from votive.core.refusal import require
from votive.core.view import Seat
from votive.core.words import minutes

TITLE = "Last messages"
RECORDABLE = ("open", "record")


class Takes(Protocol):
    """One player's recordings: the message, and perhaps a retake that waits for a verdict."""

    @property
    def message(self) -> Path | None: ...
    @property
    def retake(self) -> Path | None: ...
    def seconds(self, take: Path) -> float: ...
    def settle(self) -> None: ...
    def blank(self) -> Path: ...
    def keep(self) -> None: ...
    def discard(self) -> None: ...
    def erase(self) -> None: ...


class Recorder(Protocol):
    unable: str
    seconds: float
    level: float
    fault: str

    @property
    def phase(self) -> str: ...
    def start(self, path: Path) -> None: ...
    def stop(self) -> None: ...


class Player(Protocol):
    playing: bool

    def play(self, takes: Sequence[Path]) -> None: ...
    def stop(self) -> None: ...


class LastMessages(Part):
    def __init__(
        self, console: Console, takes: Callable[[int, str], Takes], recorder: Recorder, player: Player
    ) -> None:
        """`takes` finds a player's recordings, given the game's number."""
        self._console, self._table, self._menus = console, console.table, console.menus
        self._find, self._recorder, self._player = takes, recorder, player
        self._recording: tuple[Recording, Seat, Takes] | None = None
        self._listening: Listening | None = None
        self._page: Dialog | None = None
        self._dark_beat: int | None = None  # While the messages play in darkness, the beat they began on.
        self._menus.entries += [
            Entry(f"{TITLE}…", self._open_list, shown=lambda: self._stage in RECORDABLE),
            Entry("Play the last messages", self._play_all, shown=self._can_play_all),
        ]
        console.controls.overrides.append(self._claim)

    def step(self, now: float) -> None:
        menus, player = self._menus, self._player
        if self._recording or self._listening:
            menus.touched_at = now  # Speaking and listening are not leaving the menu alone.
        if self._recording and self._recorder.phase == "idle":
            self._after_take(*self._recording)
        if self._listening and not player.playing:
            menus.dismiss(self._listening)
            self._listening = None
        disturbed = menus.top or self._table.paused or self._table.beat.serial != self._dark_beat
        if self._dark_beat is not None and (disturbed or not player.playing):
            self._end_darkness()

    @property
    def _stage(self) -> str:
        return self._table.view().last_messages

    def _takes(self, seat: Seat) -> Takes:
        assert self._table.number is not None
        return self._find(self._table.number, seat.name)

    def _claim(self, button: str, held: bool) -> Intent | None:
        if self._dark_beat is not None:
            return Intent("stop", self._wake)
        if (button, held) == ("ok", True) and self._can_play_all():
            return Intent("play the last messages", self._play_all)
        if self._stage != "record" or held:
            return None
        seat = dict(zip(SEATS, self._table.view().seats, strict=False)).get(button)
        if button != "roll" and seat is None:
            return None
        require(not self._recorder.unable, self._recorder.unable)
        return Intent("record", partial(self._open_page, seat) if seat else self._open_list)

    # In the dark

    def _messages(self) -> list[Path]:
        return [take for seat in self._table.view().seats if (take := self._takes(seat).message)]

    def _can_play_all(self) -> bool:
        return self._stage == "play" and bool(self._messages())

    def _play_all(self) -> None:
        self._player.play(self._messages())
        self._menus.close()
        self._console.hush()
        self._dark_beat, self._menus.hushed = self._table.beat.serial, True
        self._table.changed()

    def _end_darkness(self) -> None:
        self._player.stop()
        self._dark_beat, self._menus.hushed = None, False
        self._table.changed()

    def _wake(self) -> None:
        self._end_darkness()
        self._console.controls.intent("ok", False).run()

    # In the menu

    def _open_list(self) -> None:
        def rows() -> list[Entry]:
            seats = self._table.view().seats if self._stage in RECORDABLE else ()
            return [Entry(seat.name, partial(self._open_page, seat), self._status(seat)) for seat in seats]

        self._menus.open(ListDialog(TITLE, rows, ("They play in the dark, when the story is over.",)))

    def _status(self, seat: Seat) -> str:
        takes = self._takes(seat)
        if takes.retake:
            return "Two takes"
        return minutes(takes.seconds(message)) if (message := takes.message) else "None yet"

    def _open_page(self, seat: Seat) -> None:
        """Always afresh, so that the cursor never rests on a row that would record over something."""
        if self._page:
            self._menus.dismiss(self._page)
        self._page = ListDialog(_whose(seat), partial(self._choices, seat))
        self._menus.open(self._page)

    def _choices(self, seat: Seat) -> list[Entry]:
        takes = self._takes(seat)
        message, retake = takes.message, takes.retake

        def listen(label: str, take: Path) -> Entry:
            return Entry(label, partial(self._listen, seat, take), minutes(takes.seconds(take)))

        def decide(change: Callable[[], None]) -> None:
            change()
            self._open_page(seat)

        if message is None:
            return [Entry("Record", partial(self._record, seat))]
        again = Entry("Record again", partial(self._record, seat))
        if retake:
            return [
                listen("Listen to the new take", retake),
                Entry("Keep the new take", partial(decide, takes.keep)),
                listen("Listen to the earlier take", message),
                Entry("Keep the earlier take", partial(decide, takes.discard)),
                again,
            ]
        sure = Menu("Erase this message?", ("It cannot be brought back.",))
        erase = partial(self._menus.open, Question(self._menus, sure, partial(decide, takes.erase)))
        return [listen("Listen", message), again, Entry("Erase", erase)]

    def _listen(self, seat: Seat, take: Path) -> None:
        self._player.play([take])
        self._listening = Listening(_whose(seat), self._player)
        self._menus.open(self._listening)

    def _record(self, seat: Seat) -> None:
        recorder, takes = self._recorder, self._takes(seat)
        require(not recorder.unable, recorder.unable)
        require(recorder.phase == "idle", "The last take is still being saved. Try again in a moment.")
        recorder.start(takes.blank())
        dialog = Recording(_whose(seat), recorder)
        self._recording = (dialog, seat, takes)
        self._menus.open(dialog)

    def _after_take(self, dialog: Dialog, seat: Seat, takes: Takes) -> None:
        self._recording = None
        if self._menus.top is dialog:
            self._open_page(seat)
        self._menus.dismiss(dialog)
        self._table.changed()
        if self._recorder.fault:
            self._table.say(self._recorder.fault)
        takes.settle()


class Recording(Dialog):
    """Any button ends the take, and so does whatever closes the menu. Nothing here throws it away."""

    patience, grabs, hints = None, True, (Hint("Any button", "stop"),)

    def __init__(self, title: str, recorder: Recorder) -> None:
        self._title, self._recorder = title, recorder

    def menu(self) -> Menu:
        recorder = self._recorder
        if recorder.phase != "recording":
            return Menu(self._title, ("Wait…" if recorder.phase == "waking" else "Saving…",), level=0.0)
        clock = f"{minutes(recorder.seconds)} of {minutes(limits.RECORDING_SECONDS)}"
        return Menu(self._title, (f"Speak now. {clock}",), level=recorder.level)

    def tap(self, button: str) -> None:
        self._recorder.stop()

    def closed(self) -> None:
        self._recorder.stop()


class Listening(Dialog):
    patience, grabs, hints = None, True, (Hint("Any button", "stop"),)

    def __init__(self, title: str, player: Player) -> None:
        self._title, self._player = title, player

    def menu(self) -> Menu:
        return Menu(self._title, ("Playing…",))

    def tap(self, button: str) -> None:
        self._player.stop()

    def closed(self) -> None:
        self._player.stop()


def _whose(seat: Seat) -> str:
    return f"{seat.character or seat.name}'s last message"
