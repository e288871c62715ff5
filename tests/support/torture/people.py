"""What people do besides pressing buttons and playing. Each deed is counted only when it has worked."""

import os
import resource
import shlex
import zlib
from contextlib import contextmanager, suppress

from tests.support import pseudo
from tests.support.audio import read_take
from tests.support.rig import Rig
from tests.support.speech import WORDS
from tests.support.torture.props import TAKE_SECONDS
from votive.cli.game.actions import NAMES
from votive.console.double_tap import LOCKOUT, READING_TIME
from votive.console.menus import STEPS
from votive.core import language
from votive.core.buttons import CONSOLE, SEATS, TALK
from votive.core.refusal import Refusal
from votive.core.settings import LANGUAGES
from votive.features.stick.ports import SimulatedPort
from votive.voice import wav

BUTTONS = (*CONSOLE, "ok", "next", "roll", TALK, *SEATS[:6])
TEXTS = ("The well is dry.", "Zoë’s <b>lamp</b> {name} %s", "שלום 🕯", "Long " * 40 + "ago.")


class HurriedRig(Rig):
    def press(self, *buttons):
        """With no more quiet after it than a double tap's guard wants, since simulated time is costly."""
        for button in buttons:
            revision = self.table.revision
            self.do(f"pin {button} down", "wait 0.06", f"pin {button} up")
            self.do(f"wait {0.06 if button in STEPS else READING_TIME}")
            if self.table.revision != revision:
                self.do(f"wait {LOCKOUT}")


class People:
    def __init__(self, rig, props, chance, send):
        self.rig, self.props, self.chance, self.send = rig, props, chance, send

    def attempt(self, *words):
        """A command that may be refused. Its name is counted if it is not."""
        done = self.rig.headless.reply(shlex.join(words))["ok"]
        if done:
            self.send(count=words[0])
        return done

    @contextmanager
    def at_the_menu(self):
        """From wherever we are to where holding OK opens the menu, with its rows in English meanwhile."""
        rig = self.rig
        rig.do(*(f"pin {button} up" for button in BUTTONS), "wait 1")
        spoken = rig.table.settings.language
        if rig.display.typing == "on":
            rig.do("key escape")
        for _ in range(5):
            if rig.table.paused:
                rig.hold("ok")
            elif rig.display.menu:
                rig.hold("back")
        if rig.display.lantern:
            rig.hold("ok")  # If a hold lit it, this press only puts it out.
        rig.do("set language=en")
        yield
        rig.do(f"set language={spoken}")

    def touch(self):
        rig, chance = self.rig, self.chance
        anywhere = {"x": 0, "y": 0, "width": 800, "height": 480}
        area = chance.choice([*rig.do("targets")["targets"], anywhere])
        x, y = area["x"] + chance.randrange(area["width"]), area["y"] + chance.randrange(area["height"])
        before = rig.display.menu
        rig.do(f"touch {x} {y} hold={chance.choice(('yes', 'no', 'no'))}")
        if rig.display.menu and rig.display.menu != before:
            self.send(count="touched")

    def type(self):
        rig, text = self.rig, self.chance.choice(TEXTS)
        if rig.display.typing != "no":
            rig.do(f"type {shlex.quote(text)}", f"key {self.chance.choice(('enter', 'escape', 'backspace'))}")
        elif self._open_remember():
            rig.do(f"type {shlex.quote(text + '?')}", "key backspace", "key enter")
            for _ in range(3):
                if rig.display.menu and not (rig.table.story and rig.table.story[-1].words == text):
                    rig.do("key enter")
            if rig.table.story and rig.table.story[-1].words == text:
                self.send(count="typed")

    def speak(self):
        """A truth if one can be spoken, or else a line to remember."""
        rig = self.rig
        rig.do("set listen=yes")
        if rig.table.view().stage != "ritual" and not self._open_remember():
            return
        self._hold_and_speak("burn")

    def talk(self):
        """At whatever moment this is."""
        self.rig.do("set listen=yes")
        if any(line.kind != "truth" for line in self._hold_and_speak(TALK)):
            self.send(count="told_lines")

    def begin_a_night(self):
        """By the questions, taking what is offered or an answer after it."""
        rig, before = self.rig, self.rig.table.game_key
        with self.at_the_menu():
            if not (self._choose("Begin a night") or self._choose("Games", "Begin a night")):
                return
            for _ in range(20):
                rig.press(self.chance.choice(("ok", "ok", "next")))
                if rig.table.game_key != before:
                    self.send(count="began_a_night")
                    return

    def _hold_and_speak(self, button):
        """The lines that it kept."""
        rig = self.rig
        known = {line.voice for line in rig.table.story}
        rig.do(f"pin {button} up", "wait 0.5", f"pin {button} down", f"hear {self.props.voice}")
        rig.do(f"pin {button} up", "wait 0.1")
        lines = [line for line in rig.table.story if line.voice and line.voice not in known]
        for line in lines:
            if rig.table.saved and _disk_has_room():
                self._owe(line)
        return lines

    def _owe(self, line):
        sound = self.rig.table.recordings.sound(line.voice)
        assert len(read_take(sound)) >= TAKE_SECONDS * wav.RATE - 1, f"{line} is cut short"
        self.send(count="takes")
        if line.by_ear:
            assert line.words == WORDS, line
            self.send(count="transcribed")
        self.send(voices={line.voice: (self.rig.table.game_number, zlib.crc32(sound), line.by_ear)})

    def _open_remember(self):
        with self.at_the_menu():
            return self._choose("Story", "Remember this") and self.rig.display.typing != "no"

    def _choose(self, *labels):
        """Whether the menu had those rows. It has fewer in the practice, or while a page is being read."""
        self.rig.choose()
        for label in labels:
            if not (self.rig.display.menu and self.rig.search(label)):
                return False
            self.rig.choose(label)
        return True

    def change_seats(self):
        chance, seated = self.chance, [seat.name for seat in self.rig.table.view().seats]
        who, name = f"who={chance.choice(seated)}", f"name={chance.choice(NAMES)}"
        after = f"after={chance.choice((*seated, 'GM'))}"
        changes = (("rename", who, name), ("reseat", who, after), ("join", name, after), ("leave", who))
        self.attempt(*chance.choice(changes))

    def tell(self):
        text, story = f"text={self.chance.choice(TEXTS)}", self.rig.table.story
        if story and self.chance.random() < 0.5:
            self.attempt("amend", f"line={self.chance.choice(story).number}", text)
        else:
            self.attempt("remember", text)

    def change_language(self):
        code, before = self.chance.choice((*LANGUAGES, *[pseudo.CODE] * 4)), language.current()
        facts = self.rig.facts
        assert self.rig.do(f"set language={code}")["facts"] == facts, "facts are the same in any language"
        if language.current() != before:
            self.send(count="changed_language")

    def shelve(self):
        stored, number = self.rig.device.saved_games, self.rig.table.game_number
        with suppress(Refusal):  # The folder may be locked.
            number = self.chance.choice(stored.numbers())
        if stored.listing(number).label.put_away:
            self.attempt("bring-back", f"game={number}")
        elif self.chance.random() < 0.3 or not self.attempt("put-away", f"game={number}"):
            self.attempt("name-game", f"game={number}", f"name={self.chance.choice(NAMES)}")

    def use_the_stick(self):
        """A slow one is pulled too soon, or else is left to work while play goes on."""
        rig, chance, port = self.rig, self.chance, self.rig.part(SimulatedPort)
        port.bytes_a_second = type(port).bytes_a_second
        rig.do("stick none", f"stick {self.props.stick}")
        if os.path.exists(self.props.data / "adventures" / "the-ferry.md"):  # noqa: PTH110
            self.send(count="brought_in")
        port.bytes_a_second = chance.choice((port.bytes_a_second, 4_000))
        with self.at_the_menu():
            if not (self.props.backups() and chance.random() < 0.5):
                if chance.random() < 0.2:
                    self._choose("USB stick", "Save a chronicle", "No. ")
                elif self._choose("USB stick", "Save a backup"):
                    rig.press("ok")
            elif self._choose("USB stick", "Restore a backup", "Backup"):
                rig.press("ok")
        if rig.reply["stick"] == "busy" and chance.random() < 0.7:
            rig.do("stick none")
            self.send(count="pulled_while_busy")


def _disk_has_room():
    return resource.getrlimit(resource.RLIMIT_FSIZE)[0] == resource.RLIM_INFINITY
