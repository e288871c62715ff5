"""Last messages at the table: recording them by buttons, and playing them in the dark."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from votive.console.dialogs import ListDialog, Question
from votive.console.menus import Dialog
from votive.core import limits
from votive.core.buttons import SEATS
from votive.core.display import Display, Hint, Menu
from votive.core.language import Message, tr
from votive.core.part import Change, Intent, MenuEntry, Part
from votive.core.refusal import refuse_if, require
from votive.core.view import Seat
from votive.core.words import minutes
from votive.features.context import Context
from votive.sound import wav
from votive.sound.messages import Takes, folder_for
from votive.sound.player import Player
from votive.sound.recorder import Recorder

TITLE = Message("Last messages")
RECORDABLE = ("open", "record")


class LastMessages(Part):
    def __init__(self, context: Context, recorder: Recorder, player: Player) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._recorder, self._player = recorder, player
        self._recording: tuple[Recording, str, Takes] | None = None
        self._playback: Playback | None = None
        self._page: Dialog | None = None
        self._page_of = ("", "")  # That player's name and id.
        self._found: list[Path] | None = None  # Every message. Hints ask often, so it is kept.
        self._darkened = False  # For the messages, and after them until someone stirs.

    def on_change(self, change: Change) -> None:
        self._found = None
        if change.moves_the_game and self._page and self._page_of not in self._seated():
            self._menus.dismiss(self._page)  # Its name may now be somebody else's.
        if change.moves_the_game or change is Change.PAUSE:
            self._end_darkness()

    def step(self, now: float) -> None:
        menus = self._menus
        if self._recording or self._playback:
            menus.touch(now)  # Speaking and listening are not leaving the menu alone.
        if self._recording and self._recorder.phase == "idle":
            self._after_take(*self._recording)
        if self._playback and not self._player.playing:
            menus.dismiss(self._playback)
            self._playback = None
        if menus.top:
            self._end_darkness()

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._stage in RECORDABLE:
            yield MenuEntry(f"{tr(TITLE)}…", self._open_list)
        if self._can_play_all():
            yield MenuEntry(tr("Play the last messages"), self._play_all, first=True)

    def claim(self, button: str, held: bool) -> Intent | None:
        if self.wants_quiet():
            # Translators: A button's hint: stop playing or recording a sound.
            return Intent(tr("stop"), self._wake)
        if (button, held) == ("ok", True) and self._can_play_all():
            return Intent(tr("play the last messages"), self._play_all)
        if self._stage != "record" or held:
            return None
        seat = dict(zip(SEATS, self._table.view().seats, strict=False)).get(button)
        if button != "roll" and seat is None:
            return None
        refuse_if(self._recorder.unable)
        # Translators: A button's hint: record a last message.
        return Intent(tr("record"), partial(self._open_page, seat) if seat else self._open_list)

    def overlay(self, display: Display) -> Display:
        return replace(display, blackout=not (display.menu or display.holding)) if self._darkened else display

    def wants_quiet(self) -> bool:
        return self._darkened and self._player.playing

    @property
    def _stage(self) -> str:
        return self._table.view().last_messages

    def _seated(self) -> list[tuple[str, str]]:
        return [(seat.name, self._table.player_id(seat.name)) for seat in self._table.view().seats]

    def _takes(self, seat: Seat) -> Takes:
        assert self._table.game_number is not None
        folder = folder_for(self._context.data.path, self._table.game_number)
        return Takes(folder, self._table.player_id(seat.name))

    # In the dark

    def _messages(self) -> list[Path]:
        if self._found is None:
            self._found = [take for seat in self._table.view().seats if (take := self._takes(seat).message)]
        return self._found

    def _can_play_all(self) -> bool:
        return self._stage == "play" and bool(self._messages())

    def _play_all(self) -> None:
        self._menus.close()
        self._player.play(self._messages())
        self._darkened = True

    def _end_darkness(self) -> None:
        if self._darkened:
            self._darkened = False
            self._player.stop()

    def _wake(self) -> None:
        self._end_darkness()
        self._context.open_menu()

    # In the menu

    def _open_list(self) -> None:
        def rows() -> list[MenuEntry]:
            seats = self._table.view().seats if self._stage in RECORDABLE else ()
            return [
                MenuEntry(seat.name, partial(self._open_page, seat), self._status(seat)) for seat in seats
            ]

        self._menus.open(ListDialog(tr(TITLE), rows, (tr("They play in the dark, when the story is over."),)))

    def _status(self, seat: Seat) -> str:
        takes = self._takes(seat)
        if takes.retake:
            # Translators: A take is one recording. The player has yet to choose between them.
            return tr("Two takes")
        # Translators: This player has recorded no last message yet.
        return minutes(wav.seconds(message)) if (message := takes.message) else tr("None yet")

    def _open_page(self, seat: Seat) -> None:
        """Always afresh, so that the cursor never rests on a row that would record over something."""
        if self._page:
            self._menus.dismiss(self._page)
        self._page = ListDialog(_whose(seat), partial(self._choices, seat))
        self._page_of = (seat.name, self._table.player_id(seat.name))
        self._menus.open(self._page)

    def _choices(self, seat: Seat) -> list[MenuEntry]:
        takes = self._takes(seat)
        message, retake = takes.message, takes.retake

        def listen(label: str, take: Path) -> MenuEntry:
            return MenuEntry(label, partial(self._listen, seat, take), minutes(wav.seconds(take)))

        def decide(change: Callable[[], None]) -> None:
            change()
            self._context.announce(Change.MESSAGE)
            self._open_page(seat)

        if message is None:
            # Translators: A menu row: record a voice.
            return [MenuEntry(tr("Record"), partial(self._record, seat))]
        again = MenuEntry(tr("Record again"), partial(self._record, seat))
        if retake:
            return [
                listen(tr("Listen to the new take"), retake),
                MenuEntry(tr("Keep the new take"), partial(decide, takes.keep)),
                listen(tr("Listen to the earlier take"), message),
                MenuEntry(tr("Keep the earlier take"), partial(decide, takes.discard)),
                again,
            ]
        sure = Menu(tr("Erase this message?"), (tr("It cannot be brought back."),))
        erase = partial(self._menus.open, Question(self._menus, sure, partial(decide, takes.erase)))
        return [listen(tr("Listen"), message), again, MenuEntry(tr("Erase"), erase)]

    def _listen(self, seat: Seat, take: Path) -> None:
        self._player.play([take])
        self._playback = Playback(_whose(seat), self._player)
        self._menus.open(self._playback)

    def _record(self, seat: Seat) -> None:
        recorder, takes = self._recorder, self._takes(seat)
        refuse_if(recorder.unable)
        require(recorder.phase == "idle", tr("The last take is still being saved. Try again in a moment."))
        recorder.start(takes.blank())
        dialog = Recording(_whose(seat), recorder)
        self._recording = (dialog, self._table.player_id(seat.name), takes)
        self._menus.open(dialog)

    def _after_take(self, dialog: Dialog, player_id: str, takes: Takes) -> None:
        self._recording = None
        for seat in self._table.view().seats if self._menus.top is dialog else ():
            if self._table.player_id(seat.name) == player_id:
                self._open_page(seat)
        self._menus.dismiss(dialog)
        if self._recorder.fault:
            self._context.say(self._recorder.fault)
        takes.settle()
        self._context.announce(Change.MESSAGE)


class Recording(Dialog):
    """Any button ends the take, and so does whatever closes the menu. Nothing here throws it away."""

    patience, grabs = None, True

    def __init__(self, title: str, recorder: Recorder) -> None:
        self._title, self._recorder = title, recorder

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.any_button(tr("stop")),)

    def menu(self) -> Menu:
        recorder = self._recorder
        if recorder.phase != "recording":
            return Menu(
                self._title, (tr("Wait…") if recorder.phase == "waking" else tr("Saving…"),), level=0.0
            )
        time, most = minutes(recorder.seconds), minutes(limits.RECORDING_SECONDS)
        # Translators: Both are times, as in 0:12 of 3:00.
        prompt = tr("Speak now. {time} of {most}", time=time, most=most)
        return Menu(self._title, (prompt,), level=recorder.level)

    def tap(self, button: str) -> None:
        self._recorder.stop()

    def closed(self) -> None:
        self._recorder.stop()


class Playback(Dialog):
    patience, grabs = None, True

    def __init__(self, title: str, player: Player) -> None:
        self._title, self._player = title, player

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.any_button(tr("stop")),)

    def menu(self) -> Menu:
        # Translators: A recording is being played.
        return Menu(self._title, (tr("Playing…"),))

    def tap(self, button: str) -> None:
        self._player.stop()

    def closed(self) -> None:
        self._player.stop()


def _whose(seat: Seat) -> str:
    return tr("{name}'s last message", name=seat.character or seat.name)
