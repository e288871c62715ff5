"""What comes out of the speaker: music, and what is read aloud. It is checked at every turn of the loop."""

import math
import os
import re
from contextlib import suppress

from tests.support.audio import until
from tests.support.sound import FakeSpeaker
from tests.support.speech import WORDS
from votive.console.main_menu import MainMenu
from votive.core.action import GUEST
from votive.core.part import Part
from votive.features.read_aloud.voice import Voice
from votive.features.sound.music import LOOK_EVERY
from votive.features.story.recorder import Recorder

BAD, GOOD = "1.ogg", "2.ogg"
SECRET = "Quillwort"
OUTCOMES = ("music_heard", "row_read_aloud", "music_stopped_for_a_take", "speech_stopped_for_a_take")


def put_music_in(data):
    with suppress(FileNotFoundError):  # The folder has been deleted, and not yet written again.
        (data / "music").mkdir(exist_ok=True)
        (data / "music" / BAD).write_bytes(b"bad")
        (data / "music" / GOOD).write_bytes(b"")


class Ear(Part):
    """Add it last, so that it hears what the other parts have done in the same turn."""

    def __init__(self, rig, people, send):
        self.rig, self.people, self.send = rig, people, send
        self.speaker, self.microphone = rig.part(FakeSpeaker), rig.part(Recorder).microphone
        self.hushed_since, self.music, self.speech = math.inf, {}, False
        self.said = []
        say = Voice.say
        Voice.say = lambda voice, text: (self.check_words(text), say(voice, text))

    def show(self, display, now):
        hushed = display.paused or display.settings.mute or not display.settings.volume
        self.hushed_since = min(self.hushed_since, now) if hushed else math.inf

    def step(self, now):
        music, speech = self.speaker.heard, self.speaker.streaming
        assert BAD not in music
        assert not music or now < self.hushed_since + 1, "music plays through a pause or a mute"
        if self.microphone.keeping:
            assert not music, "the microphone hears music"
            assert not speech, f"the microphone hears {self.speaker.voices[0][:80]}"
            if self.music:
                self.send(count="music_stopped_for_a_take")
            if self.speech:
                self.send(count="speech_stopped_for_a_take")
        self.music, self.speech = music, speech

    def check_words(self, text):
        table = self.rig.table
        self.said.append(text)
        if not self.rig.device.console.menus.top:  # A page may quote the ritual, and so may a take.
            ritual = (line for line in table.view().ritual_lines if line != WORDS)
            assert not any(line in text for line in ritual), f"a ritual line is read: {text}"
        if SECRET in text:
            assert SECRET in repr((table.view(GUEST), table.pages(GUEST))), f"a secret is read: {text}"

    def listen(self):
        """Whatever has gone before, the music plays and the menu is read. Then someone speaks over both."""
        rig = self.rig
        with self.people.at_the_menu():
            rig.do("set music=yes read_aloud=yes mute=no volume=6")
            if rig.table.game_number:
                who = rig.table.view().seats[0].name
                self.people.attempt("card", "kind=brink", f"who={who}", f"text={SECRET}")
            rig.choose()
            self._wait_for_music()
            if isinstance(rig.device.console.menus.top, MainMenu):
                self._hear_the_next_row()
            self.people.talk()

    def _hear_the_next_row(self):
        rig, before = self.rig, len(self.said)
        rig.press("next")
        menu = rig.display.menu
        first_word = re.search(r"\w+", menu.rows[menu.cursor].label)[0]
        assert first_word in " ".join(self.said[before:]), f"{first_word} is not in {self.said[before:]}"
        until(lambda: self.speaker.voices == [self.said[-1].encode()], lambda: rig.do("show"))
        self.send(count="row_read_aloud")

    def _wait_for_music(self):
        rig = self.rig
        give_up = rig.clock.now() + LOOK_EVERY + 5  # The folder may have been locked at the last look.
        while os.path.exists(rig.options.data / "music" / GOOD) and _has_music(rig.display.view):  # noqa: PTH110
            if self.speaker.heard:
                self.send(count="music_heard")
                return
            assert rig.clock.now() < give_up, "the music never came back"
            rig.do("wait 1")


def _has_music(view):
    return view.stage in ("play", "ritual") and view.lights.lit
