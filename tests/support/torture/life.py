"""The child's side: one run of the device, and what befalls it."""

import itertools
import json
import logging
import os
import resource
from contextlib import suppress

import msgspec

from tests.support.audio import until
from tests.support.permissions import obey_modes
from tests.support.rig import as_on_a_table
from tests.support.torture import ear
from tests.support.torture.people import BUTTONS, HurriedRig, People
from votive import games
from votive.cli.game.actions import NAMES, any_action
from votive.core.action import Action
from votive.core.refusal import Refusal
from votive.features import read_aloud, sound

CATALOG = games.catalog()
LONGER_THAN_A_NIGHT = "wait 4000"
PAUSED_GAME = "Interrupted"
HEADLINE_OPTIONS = ("", "rules=published", "guided=yes", "turn_hours=1")
MESSAGES = ("messages_sent", "messages_failed", "rewrote_outbox.json")
# What each deed must bring about at least once in a run.
OUTCOMES = {
    "mishap": ("unsaved",),
    "meddle": (
        *("deleted", "swapped", "locked", "saved_after_delete", "saved_after_swap", "saved_after_unlock"),
        *("rewrote_table.json", "rewrote_outbox.json"),
    ),
    "switch": tuple(CATALOG),
    "back_up": ("backups_in_play", "restored_games", "restored_voices"),
    "touch": ("touched",),
    "type": ("typed",),
    "begin_a_night": ("began_a_night",),
    "listen": ear.OUTCOMES,
    "talk": ("told_lines",),
    "speak": ("takes", "transcribed", "restored_voices"),
    "change_seats": ("join", "leave", "rename", "reseat"),
    "tell": ("remember", "amend"),
    "change_language": ("changed_language",),
    "shelve": ("name-game", "put-away", "bring-back"),
    "use_the_stick": ("brought_in", "backups_on_the_stick", "restores_from_the_stick", "pulled_while_busy"),
}


class Life(logging.Handler):
    """One run of the device, in the child. Anything that it logs as an error is a crash."""

    def __init__(self, props, chance, pipe, answers, overdue):
        """`overdue` names what has yet to happen tonight. It is tried far more often."""
        super().__init__(logging.ERROR)
        self.chance, self.pipe, self.answers, self.locked = chance, pipe, answers, False
        self.overdue = set(overdue)
        obey_modes(True)
        logging.root.handlers = [self]
        props.connect(chance, self.send)
        config = props.with_messages if chance.random() < 0.3 or self.overdue.intersection(MESSAGES) else None
        loud = chance.random() < 0.15 or bool(self.overdue.intersection(ear.OUTCOMES))
        features = as_on_a_table(*(sound, read_aloud) if loud else ())
        self.rig = HurriedRig(
            props.data,
            config=config,
            catalog=CATALOG,
            seed=chance.random(),
            features=features,
            bridge="simulated",
        )
        self.people = People(self.rig, props, chance, self.send)
        self.ear = ear.Ear(self.rig, self.people, self.send) if loud else None
        if self.ear:
            self.rig.device.loop.add(self.ear)

    def emit(self, record):
        self.send(fault=self.format(record))

    def send(self, **message):
        os.write(self.pipe, json.dumps(message).encode() + b"\n")

    def report(self):
        table = self.rig.table
        record = table.game_number and table.record()
        self.send(
            saved=table.saved,
            number=table.game_number,
            game=record and record.game.id,
            seq=record and self.rig.device.saved_games.current.journal.seq,
            state=record and digest(record),
        )

    def live(self, pause_after):
        people = self.people
        deeds = {
            self.gesture: 30,
            self.action: 35,
            self.wait: 5,
            self.mishap: 8,
            self.meddle: 1.5,
            self.escape: 0.7,
            self.switch: 1.5,
            self.back_up: 0.5,
            people.touch: 5,
            people.type: 0.7,
            people.speak: 1.2,
            people.talk: 1.2,
            people.begin_a_night: 0.5,
            people.change_seats: 4,
            people.tell: 3,
            people.change_language: 1,
            people.shelve: 2,
            people.use_the_stick: 0.6,
        }
        if self.ear:
            deeds[self.ear.listen] = 6
        for deed in deeds:
            deeds[deed] += 6 * bool(self.overdue.intersection(OUTCOMES.get(deed.__name__, ())))
        for step in itertools.count():
            self.report()
            if step == pause_after:
                self.pause_until_killed()
            elif not self.rig.table.game_number:
                self.switch()
            elif self.locked and self.chance.random() < 0.15:
                self.ask("unlock")
            else:
                self.chance.choices(list(deeds), deeds.values())[0]()

    def ask(self, meddling):
        self.send(ask=meddling)
        os.read(self.answers, 1)
        self.locked = meddling == "lock"
        if self.rig.do("show")["saved"] and self.rig.table.game_number:
            assert not self.locked, "a locked folder was said to hold the game"
            self.send(count=f"saved_after_{meddling}")
            self.check_small_files()

    def check_small_files(self):
        """Whatever became of the folder, each is soon on the disk again, as it is in memory."""
        self.rig.do("wait 3")
        for name, file in self.rig.device.context.data._small_files.items():
            if file.value is not None and not file.fault:
                assert (self.rig.options.data / name).read_bytes() == encoded(file.value), f"{name} is stale"
                self.send(count=f"rewrote_{name}")

    def back_up(self):
        """The parent makes it, and this life does not wait."""
        if not self.locked:
            self.send(back_up=True)

    def meddle(self):
        self.ask("unlock" if self.locked else self.chance.choice(("delete", "swap", "lock")))

    def pause_until_killed(self):
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        if self.locked:
            self.ask("unlock")
        rig = self.rig
        rig.do(*(f"pin {button} up" for button in BUTTONS), "replug bridge", "wait 3")
        rig.do("new ten-candles players=Ann,Bo", "set burn_down=yes night_minutes=30")
        rig.do(f"name-game name={PAUSED_GAME}")
        rig.do(f"wait {self.chance.randrange(1200)}", "pause")
        # The parent may be making a backup, whose lock on a file lasts for real time, not simulated time.
        until(lambda: rig.do("wait 3")["saved"])
        self.send(paused=[rig.table.game_number, rig.facts["candles"]])
        while True:
            self.report()
            self.wait()

    def wake_in_a_pause(self, number, candles):
        rig = self.rig
        assert rig.table.game_number == number
        assert rig.device.saved_games.listing(number).label.name == PAUSED_GAME
        rig.do(LONGER_THAN_A_NIGHT)
        rig.expect(f"paused=true candles={candles}")
        assert rig.do("resume", LONGER_THAN_A_NIGHT)["facts"]["candles"] < candles, "no candle could burn"
        self.send(count="restarted_in_a_pause")

    def gesture(self):
        button = self.chance.choice(BUTTONS)
        edge = f"pin {button} {self.chance.choice(('down', 'up'))}"
        self.rig.do(self.chance.choices((f"press {button}", f"hold {button}", edge), (6, 2, 1))[0])

    def action(self):
        verb = self.chance.choices(("undo", "redo", "resume", ""), (2, 1, 3, 20))[0]
        with suppress(Refusal):
            table = self.rig.table
            table.do(
                Action("practice")
                if table.practising
                else Action(verb)
                if verb
                else any_action(table, self.chance)
            )
        self.rig.do("show")

    def wait(self):
        self.rig.do(f"wait {self.chance.choice((0.01, 0.6, 3, 70, 4000))}")

    def mishap(self):
        chance, kind = self.chance, self.chance.randrange(5)
        if kind == 0:
            self.rig.do(f"{chance.choice(('unplug', 'replug'))} {chance.choice(('oled', 'bridge'))}")
        elif kind == 1:
            self.rig.do(f"flame {chance.randint(1, 10)} {chance.choice(('out', 'lit'))}")
        elif kind == 2:
            room = chance.choice((0, chance.randrange(60_000), *[resource.RLIM_INFINITY] * 4))
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        elif kind == 3:
            self.rig.clock.wall_at_start += chance.uniform(-30, 30) * 86_400
        else:
            setting = chance.choice(("real_dice", "burn_down", "call_rolls", "confirm_flames"))
            self.rig.do(f"set {setting}={chance.choice(('yes', 'no', 'no'))}")

    def switch(self):
        numbers = [] if self.locked else self.rig.device.saved_games.numbers()
        if numbers and self.chance.random() < 0.3:
            self.rig.headless.reply(f"open {self.chance.choice(numbers)}")
            return
        game = self.chance.choice(list(CATALOG))
        options = self.chance.choice(HEADLINE_OPTIONS) * (game == games.HEADLINE)
        self.rig.do(f"new {game} players={','.join(NAMES[: self.chance.randint(1, 4)])} {options}")

    def escape(self):
        """There is no dead end: from wherever we are, the buttons reach a new game's form."""
        rig = self.rig
        with self.people.at_the_menu():
            rig.choose("Games", "New game")
            assert rig.display.menu.title == "New game", rig.display.menu


def digest(record):
    return json.dumps([record.length, record.game.facts(record.state), sorted(record.notes.items())])


def encoded(value):
    return msgspec.json.format(msgspec.json.encode(value))
