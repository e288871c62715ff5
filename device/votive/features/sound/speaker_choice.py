"""Device, Speaker: choosing by ear where a Pi's sound goes."""

from collections.abc import Iterator
from functools import partial

from votive.console.dialogs import ListDialog
from votive.console.menus import DEVICE
from votive.core.language import Message, tr
from votive.core.part import MenuEntry, Part
from votive.core.refusal import Refusal, require
from votive.features.context import Context
from votive.features.sound import outputs
from votive.features.sound.outputs import Choice, SoundCard
from votive.features.sound.player import asked_for
from votive.features.sound.speaker import Speaker

TEST_SOUND = "gain"
NONE_FOUND = Message("No speaker was found. Plug one in.")
SILENT = Message("That speaker cannot be opened, so the choice stays as it was.")


class SpeakerChoice(Part):
    def __init__(self, context: Context) -> None:
        self._table, self._menus = context.table, context.menus
        self._file = context.data.small_file(outputs.CHOICE_FILE, Choice)
        self._choice = self._file.value or Choice()
        self.speaker = Speaker(context.say, lambda: outputs.available(self._choice.device))

    def menu_entries(self) -> Iterator[MenuEntry]:
        in_use = self.speaker.output
        # Translators: A loudspeaker, here and below.
        yield MenuEntry(tr("Speaker…"), self._open, in_use.label if in_use else "", group=str(DEVICE))

    def _open(self) -> None:
        require(outputs.available(), NONE_FOUND)
        self._menus.open(ListDialog(tr("Speaker"), self._rows, (tr("Choose one to hear a test sound."),)))

    def _rows(self) -> list[MenuEntry]:
        automatic = MenuEntry(
            tr("Automatic"), partial(self._choose, None), "" if self._choice.device else tr("On")
        )
        return [automatic, *map(self._row, outputs.available())]

    def _row(self, output: SoundCard) -> MenuEntry:
        state = tr("In use") if output == self.speaker.output else ""
        return MenuEntry(output.label, partial(self._choose, output), state)

    def _choose(self, output: SoundCard | None) -> None:
        before, self._choice = self._choice, Choice(output.device if output else "")
        self.speaker.move_to_the_best()
        if output and output != self.speaker.output:
            self._choice = before
            self.speaker.move_to_the_best()
            raise Refusal(SILENT)
        self._file.save(self._choice)
        require(self.speaker.ready, NONE_FOUND)
        self.speaker.effect(TEST_SOUND, asked_for(self._table.settings))
