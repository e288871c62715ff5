"""Last messages at the table: the set-up's round of them, and each player's page in the menu."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from votive.console.dialogs import ListDialog, Question, ask_first
from votive.console.menus import PEOPLE, Dialog
from votive.core.action import Action
from votive.core.display import Display, Menu
from votive.core.language import Message, tr
from votive.core.part import Change, Intent, Layer, MenuEntry, Part
from votive.core.refusal import require
from votive.core.words import minutes
from votive.features.context import Context
from votive.features.sound.player import Player
from votive.features.story.listening import player_at
from votive.features.story.message_dialogs import Playback, Recording
from votive.features.story.recorder import Recorder
from votive.voice.recordings import new_name, owner_key

TITLE = Message("Last messages")
NO_MICROPHONE = Message("No microphone was found. Plug one in, or send the message from a phone.")
RECORDABLE = ("open", "record")


class LastMessages(Part):
    """Everyone who has played has a page here, even if they have left."""

    layer = Layer.DARKNESS

    def __init__(self, context: Context, recorder: Recorder, player: Player) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._recorder, self._player = recorder, player
        self._recording: Recording | None = None
        self._playback: Playback | None = None
        self._page: Dialog | None = None
        self._page_of = ("", "")  # That player's name and id.
        self._passed: set[str] = set()  # Those whom the set-up's round has asked.

    def on_change(self, change: Change) -> None:
        if self._page and (change is Change.GAME or self._page_of not in self._table.people.items()):
            self._menus.dismiss(self._page)  # Its name may now be somebody else's.
        if self._stage != "record":
            self._passed.clear()

    def step(self, now: float) -> None:
        menus = self._menus
        if self._recording or self._playback:
            menus.touch(now)  # Speaking and listening are not leaving the menu alone.
        if self._recording:
            self._recording.step(now)
        if self._playback and not self._player.playing:
            menus.dismiss(self._playback)
            self._playback = None

    def next_deadline(self) -> float | None:
        return self._recording.ends_at if self._recording else None

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._listed():
            yield MenuEntry(f"{tr(TITLE)}…", self._open_list, group=PEOPLE)

    def claim(self, button: str, held: bool) -> Intent | None:
        if self._stage != "record" or held:
            return None
        if button == "ok":
            return self._go_round()
        name = player_at(button, self._table.view())
        if button != "roll" and not name:
            return None
        # Translators: A button's hint: record a last message.
        return Intent(tr("record"), partial(self._open_page, name) if name else self._open_list)

    def overlay(self, display: Display) -> Display:
        if display.view.last_messages != "record":
            return display
        seats = (replace(seat, caption=self._status(seat.name), meters=()) for seat in display.view.seats)
        return replace(display, view=replace(display.view, seats=tuple(seats)))

    @property
    def _stage(self) -> str:
        return self._table.view().last_messages

    def _messages(self, name: str) -> list[str]:
        return self._table.recordings.messages(owner_key(self._table.people[name]))

    def _may_record(self, name: str) -> bool:
        return self._stage in RECORDABLE and any(seat.name == name for seat in self._table.view().seats)

    # In the set-up

    def _next_speaker(self) -> str | None:
        """A table that keeps no voices is not asked round, though anyone may still record one."""
        seats = self._table.view().seats if self._stage == "record" and self._table.settings.listen else ()
        waiting = (seat.name for seat in seats if seat.standing == "in" and not self._messages(seat.name))
        return next((name for name in waiting if name not in self._passed), None)

    def _go_round(self) -> Intent | None:
        """What OK does until the step may be left."""

        def open_next() -> None:
            self._menus.double_tap.check()
            self._pass_on("")

        if self._next_speaker():
            return Intent(tr("record"), open_next)
        if self._table.recordings.last_messages(self._table.people):
            return None
        return Intent(tr("begin"), self._ask_to_begin)

    def _pass_on(self, name: str) -> None:
        self._passed.add(name)
        self._menus.close()
        if speaker := self._next_speaker():
            self._open_page(speaker)
        else:
            self._menus.double_tap.note_move()  # A second tap must not begin the first scene.

    def _ask_to_begin(self) -> None:
        self._menus.double_tap.check()
        asking = Menu(
            tr("Begin with no last messages?"), (tr("They would play in the dark, at the very end."),)
        )
        ask_first(self._menus, asking, partial(self._menus.play, Action("next")))

    # In the menu

    def _listed(self) -> list[str]:
        people = self._table.people if self._stage else ()
        return [name for name in people if self._may_record(name) or self._messages(name)]

    def _open_list(self) -> None:
        def rows() -> list[MenuEntry]:
            return [
                MenuEntry(name, partial(self._open_page, name), self._status(name)) for name in self._listed()
            ]

        self._menus.open(ListDialog(tr(TITLE), rows, (tr("They play in the dark, when the story is over."),)))

    def _status(self, name: str) -> str:
        messages = self._messages(name)
        if messages[1:]:
            # Translators: A take is one recording. The player has yet to choose between them.
            return tr("Two takes")
        # Translators: This player has recorded no last message yet.
        return self._length(messages[0]) if messages else tr("No message")

    def _length(self, message: str) -> str:
        return minutes(self._table.recordings[message].seconds)

    def _title(self, name: str) -> str:
        character = next((seat.character for seat in self._table.view().seats if seat.name == name), "")
        return tr("{name}'s last message", name=character or name)

    def _open_page(self, name: str) -> None:
        """Always afresh, so that the cursor never rests on a row that would record over something."""
        if self._page:
            self._menus.dismiss(self._page)
        if name in self._listed():
            # Nothing is read aloud once the microphone is open, so this has to come before.
            how = tr("Choose Record, wait a second, and speak. Any button stops it.")
            lines = (how,) if self._table.settings.read_aloud and self._may_record(name) else ()
            self._page = ListDialog(self._title(name), partial(self._choices, name), lines)
            self._page_of = (name, self._table.people[name])
            self._menus.open(self._page)

    def _choices(self, name: str) -> list[MenuEntry]:
        def listen(label: str, message: str) -> MenuEntry:
            return MenuEntry(label, partial(self._listen, name, message), self._length(message))

        messages = self._messages(name)
        # Translators: A menu row: record a voice.
        label = tr("Record again") if messages else tr("Record")
        record = [MenuEntry(label, partial(self._record, name))] if self._may_record(name) else []
        # Translators: Menu rows that end a player's turn: with their last message kept, or with none.
        onward = MenuEntry(tr("Keep it") if messages else tr("Skip this one"), partial(self._pass_on, name))
        in_the_round = [onward] if self._stage == "record" else []
        match messages:
            case [_, _, *_]:
                earlier, *_, new = sorted(messages, key=lambda message: self._table.recordings[message].made)
                return [
                    listen(tr("Listen to the new take"), new),
                    MenuEntry(tr("Keep the new take"), partial(self._keep, name, new)),
                    listen(tr("Listen to the earlier take"), earlier),
                    MenuEntry(tr("Keep the earlier take"), partial(self._keep, name, earlier)),
                    *record,
                ]
            case [message]:
                sure = Menu(tr("Erase this message?"), (tr("It cannot be brought back."),))
                question = Question(self._menus, sure, partial(self._erase, name, message))
                return [
                    *in_the_round,
                    listen(tr("Listen"), message),
                    *record,
                    MenuEntry(tr("Erase"), partial(self._menus.open, question)),
                ]
        return [*record, *in_the_round]

    def _keep(self, name: str, message: str) -> None:
        sound, now = self._table.recordings.sound(message), self._context.clock.wall()
        require(sound, tr("A recording is damaged, and cannot be played."))
        with self._table.editing() as journal:
            journal.recordings.add_message(new_name(), journal.recordings[message].owner, sound, now)
        self._open_page(name)

    def _erase(self, name: str, message: str) -> None:
        self._table.erase(message)
        self._open_page(name)

    def _listen(self, name: str, message: str) -> None:
        self._player.play(self._table.recordings, [message])
        self._playback = Playback(self._title(name), self._player)
        self._menus.open(self._playback)

    def _record(self, name: str) -> None:
        require(not self._recording, tr("The last take is still being saved. Try again in a moment."))
        player_id = self._table.people[name]
        ended = partial(self._ended, player_id)
        self._recording = Recording(self._title(name), self._recorder, owner_key(player_id), ended)
        self._recorder.for_a_message = True
        self._menus.open(self._recording)

    def _ended(self, player_id: str) -> None:
        dialog, self._recording = self._recording, None
        assert dialog
        self._recorder.for_a_message = False
        watched = self._menus.top is dialog
        self._menus.dismiss(dialog)
        if self._recorder.microphone.missing:
            self._context.say(tr(NO_MICROPHONE))
        for name, each_id in self._table.people.items():
            if watched and each_id == player_id:
                self._open_page(name)
