"""Which of a Pi's microphones listens. A desktop has its own way to choose."""

from collections.abc import Iterator
from functools import partial

from votive.console.menus import DEVICE
from votive.core.language import tr
from votive.core.part import MenuEntry, Part
from votive.features.context import Context
from votive.features.sound import outputs
from votive.features.sound.outputs import Choice, SoundCard
from votive.features.sound.speaker import CHECK_SECONDS, Speaker
from votive.features.story.consent import MicrophoneTest
from votive.voice.microphone import RealMicrophone


class MicrophoneChoice(Part):
    polls = True

    def __init__(self, context: Context, microphone: RealMicrophone) -> None:
        self._menus, self._microphone = context.menus, microphone
        self._speaker: Speaker | None = context.find(Speaker)
        self._file = context.data.small_file(outputs.MICROPHONE_FILE, Choice)
        self._cards: list[SoundCard] = []
        self._due = 0.0

    def step(self, now: float) -> None:
        if now >= self._due:
            self._due = now + CHECK_SECONDS
            self._look()

    def menu_entries(self) -> Iterator[MenuEntry]:
        yield MenuEntry(tr("Microphone…"), self._open, group=str(DEVICE))

    def rows(self) -> list[MenuEntry]:
        """By name, so that choosing one does not move it."""
        return [self._row(card) for card in sorted(self._cards, key=lambda card: (card.label, card.device))]

    def _row(self, card: SoundCard) -> MenuEntry:
        state = tr("In use") if card.device == self._microphone.card else ""
        return MenuEntry(card.label, partial(self._choose, card), state)

    def _open(self) -> None:
        test = MicrophoneTest(self._menus, self._microphone, self.rows, lambda: None)
        test.timeout = 90.0  # The microphone is open meanwhile, even if no voices are kept.
        self._menus.open(test)

    def _choose(self, card: SoundCard) -> None:
        self._file.save(Choice(card.device))
        self._look()

    def _look(self) -> None:
        speaker = self._speaker.output if self._speaker else None
        self._cards = outputs.microphones((self._file.value or Choice()).device, speaker)
        self._microphone.prefer([card.device for card in self._cards])
