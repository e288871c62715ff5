"""A seeded night of bad luck: random play while parts fail, disks fill, clocks jump and the power goes.

Each life of the device is a forked process that reports every step on a pipe, and ends by SIGKILL.
The parent meddles with the data folder when a life asks it to, so that no kill can leave that half done.
"""

import argparse
import itertools
import json
import logging
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from tests.support.laws import NAMES, any_action
from tests.support.permissions import obey_modes
from tests.support.rig import Rig
from tests.support.tables import BareTable
from votive import games
from votive.core.action import Action
from votive.core.buttons import CONSOLE, SEATS
from votive.core.refusal import Refusal
from votive.storage import journal_format
from votive.storage.folder import DataFolder
from votive.storage.journal import Journal
from votive.storage.saved_games import SavedGames
from votive.table.history import History

BUTTONS = (*CONSOLE, "ok", "next", "roll", *SEATS[:6])
CATALOG = games.catalog()
LONGER_THAN_A_NIGHT = "wait 4000"


class Life(logging.Handler):
    """One run of the device, in the child. Anything that it logs as an error is a crash."""

    def __init__(self, data, chance, pipe, answers):
        super().__init__(logging.ERROR)
        self.chance, self.pipe, self.answers, self.locked = chance, pipe, answers, False
        obey_modes(True)
        logging.root.handlers = [self]
        self.rig = Rig(data, catalog=CATALOG, seed=chance.random(), bridge="simulated")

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
            seq=record and self.rig.device.saved_games.current.seq,
            state=record and digest(record),
        )

    def live(self, pause_after):
        deeds = {
            self.gesture: 40,
            self.action: 45,
            self.wait: 5,
            self.mishap: 8,
            self.meddle: 1,
            self.escape: 1,
            self.switch: 1,
        }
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

    def meddle(self):
        self.ask("unlock" if self.locked else self.chance.choice(("delete", "swap", "lock")))

    def pause_until_killed(self):
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        if self.locked:
            self.ask("unlock")
        rig = self.rig
        rig.do(*(f"pin {button} up" for button in BUTTONS), "replug bridge", "wait 3")
        rig.do("new ten-candles players=Ann,Bo", "set burn_down=yes night_minutes=30")
        assert rig.do(f"wait {self.chance.randrange(1200)}", "pause", "wait 3")["saved"]
        self.send(paused=[rig.table.game_number, rig.facts["candles"]])
        while True:
            self.report()
            self.wait()

    def wake_in_a_pause(self, number, candles):
        rig = self.rig
        assert rig.table.game_number == number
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
        options = self.chance.choice(("", "rules=published", "guided=yes", "turn_hours=1")) * (
            game == games.HEADLINE
        )
        self.rig.do(f"new {game} players={','.join(NAMES[: self.chance.randint(1, 4)])} {options}")

    def escape(self):
        """There is no dead end: from wherever we are, the buttons reach a new game's form."""
        rig = self.rig
        rig.do(*(f"pin {button} up" for button in BUTTONS), "wait 3")
        for _ in range(5):
            if rig.table.paused:
                rig.hold("ok")
            elif rig.display.menu:
                rig.hold("back")
        if rig.display.lantern:
            rig.hold("ok")  # If a hold lit it, this press only puts it out.
        rig.choose(*["Games"] * (not rig.table.practising), "New game")
        assert rig.display.menu.title == "New game", rig.display.menu


def digest(record):
    return json.dumps([record.length, record.game.facts(record.state), sorted(record.notes.items())])


class Night:
    """The parent: it starts and kills each life, and holds the disk to what each one said."""

    def __init__(self, data, seed):
        self.data, self.chance, self.counts = data, random.Random(seed), Counter()
        self.saved_games = SavedGames(DataFolder(data))
        self.acknowledged = {}  # Each game's last step that was called saved.
        self.unchecked = set()
        self.paused = self.last_step = None

    def one_life(self, steps):
        """Let the device take `steps` steps, and kill it somewhere in the next few."""
        ends_paused = self.chance.random() < 0.1
        child, pipe, answers = self.fork(steps if ends_paused else None)
        self.paused, goal = None, self.counts["steps"] + steps + 2 * ends_paused
        with pipe, answers:
            try:
                while self.counts["steps"] < goal:
                    message = json.loads(pipe.readline())
                    self.hear(message)
                    if "ask" in message:
                        getattr(self, message["ask"])()
                        answers.write(b".")
                time.sleep(self.chance.uniform(0, 0.004))
            finally:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                self.unlock()
            for line in pipe:
                if line.endswith("\n"):
                    self.hear(json.loads(line))
        self.counts.update(kills=1)
        self.check(self.unchecked)

    def fork(self, pause_after):
        (reading, writing), (asking, answering), seed = os.pipe(), os.pipe(), self.chance.random()
        if not (child := os.fork()):
            try:
                os.close(reading)
                os.close(answering)
                life = Life(self.data, random.Random(seed), writing, asking)
                if self.paused:
                    life.wake_in_a_pause(*self.paused)
                life.live(pause_after)
            except BaseException:
                os.write(writing, json.dumps({"fault": traceback.format_exc()}).encode() + b"\n")
            finally:
                os._exit(1)
        os.close(writing)
        os.close(asking)
        return child, os.fdopen(reading), os.fdopen(answering, "wb", buffering=0)

    def hear(self, message):
        match message:
            case {"fault": fault}:
                raise AssertionError(fault)
            case {"count": name}:
                self.counts[name] += 1
            case {"paused": paused}:
                self.paused = paused
            case {"saved": saved, "number": number, "game": game}:
                self.last_step = message
                self.counts.update({"steps": 1, "unsaved": int(not saved), game or "no_game": 1})
                if saved and number:
                    self.acknowledged[number] = message
                    self.unchecked.add(number)

    def check(self, numbers):
        """Each game's file must hold the very state that was last acknowledged as saved."""
        for number in numbers:
            last, contents = self.acknowledged[number], journal_format.read(self.saved_games.path(number))
            assert not contents.damaged, f"game {number} is damaged"
            entries = [entry for entry in contents.entries if entry[0] <= last["seq"]]
            found = digest(History(CATALOG[last["game"]], Journal(entries)).record())
            assert found == last["state"], f"game {number} lost a move"
        self.unchecked = set()

    def delete(self):
        """What this destroys is owed no longer, until the table calls it saved again."""
        self.check(self.acknowledged)
        self.acknowledged.clear()
        self.counts.update(deleted=int(self.data.exists()))
        with suppress(FileNotFoundError):
            shutil.rmtree(self.data)

    def swap(self):
        original = self.data.rename(self.data.with_name("original"))
        shutil.copytree(original, self.data)
        shutil.rmtree(original)
        self.unchecked = set(self.acknowledged)
        self.counts.update(swapped=1)

    def lock(self):
        self.data.chmod(0)
        self.counts.update(locked=1)

    def unlock(self):
        with suppress(FileNotFoundError):
            self.data.chmod(0o700)

    def maybe_damage(self):
        number = self.last_step["number"]
        if self.last_step["saved"] and number in self.acknowledged and not self.paused:
            damage_and_start(self.saved_games, number, self.chance)
            del self.acknowledged[number]
            self.counts.update(damaged=1)


def damage_and_start(saved_games, number, chance):
    """Cut or flip the game's file or WAL. Opening it must say so if anything went, and delete nothing."""
    path = saved_games.path(number)
    whole = journal_format.read(path).entries
    victim = chance.choice(
        [file for file in (path, journal_format.wal_of(path)) if file.exists() and file.stat().st_size]
    )
    content = bytearray(victim.read_bytes())
    place = chance.randrange(len(content))
    content[place:] = b"" if chance.random() < 0.5 else bytes([content[place] ^ 0x10]) + content[place + 1 :]
    victim.write_bytes(content)
    promised = int(journal_format.mark_of(path).read_text() or 0)
    with closing(BareTable(path.parents[1], CATALOG)) as table:
        report = table.notices.text
        try:
            if table.game_number != number and not report:
                table.do(Action("open", {"game": number}))
                report = table.notices.text
        except Refusal as refusal:
            report = str(refusal)
        opened = table.game_number == number
        left = [entry for entry in journal_format.read(path).entries if entry in whole] if opened else []
    assert left == whole[: len(left)]
    if (left[-1][0] if left else 0) < promised:
        assert report, f"game {number} lost moves in silence"
        assert any(
            file.read_bytes() == content for file in path.parent.rglob(f"{path.stem}.*") if file.is_file()
        )


def torture(data, *, steps, kills, seed):
    night = Night(data, seed)
    for _ in range(kills):
        night.one_life(steps // kills)
        if night.chance.random() < 0.1:
            night.maybe_damage()
    night.check(night.acknowledged)
    return night.counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=1)
    logging.root.setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as data:
        with Rig(Path(data) / "warm-up", bridge="simulated"):
            pass  # Its imports are then done once, and not in every child.
        counts = torture(Path(data) / "data", **vars(parser.parse_args()))
    json.dump(counts, sys.stdout, sort_keys=True)
    print()


if __name__ == "__main__":
    main()
