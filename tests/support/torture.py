"""A seeded night of bad luck: random play while parts fail, disks fill, clocks jump and the power goes.

Each life of the device is a forked process that reports every step on a pipe, and ends by SIGKILL.
"""

import argparse
import itertools
import json
import logging
import os
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from tests.support.laws import NAMES, any_action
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


class Life(logging.Handler):
    """One run of the device, in the child. Anything that it logs as an error is a crash."""

    def __init__(self, data, chance, pipe):
        super().__init__(logging.ERROR)
        self.chance, self.pipe = chance, pipe
        logging.root.handlers = [self]
        self.rig = Rig(data, catalog=CATALOG, seed=chance.random(), bridge="simulated")

    def emit(self, record):
        self.send(fault=self.format(record))

    def send(self, **message):
        os.write(self.pipe, json.dumps(message).encode() + b"\n")

    def live(self):
        table = self.rig.table
        deeds = {
            self.gesture: 40,
            self.action: 45,
            self.wait: 5,
            self.mishap: 8,
            self.escape: 1,
            self.switch: 1,
        }
        while True:
            record = table.game_number and table.record()
            self.send(
                saved=table.saved,
                number=table.game_number,
                game=record and record.game.id,
                seq=record and self.rig.device.saved_games.current.seq,
                state=record and digest(record),
                notice=table.notices.text,
            )
            (self.chance.choices(list(deeds), deeds.values())[0] if record else self.switch)()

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
        numbers = self.rig.device.saved_games.numbers()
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
        rig.choose(*["Games"] * (not rig.table.practising), "New game")
        assert rig.display.menu.title == "New game", rig.display.menu


def digest(record):
    return json.dumps([record.length, record.game.facts(record.state), sorted(record.notes.items())])


def one_life(data, chance, steps):
    """Let the device take `steps` steps, kill it somewhere in the next few, and return all that it said."""
    reading, writing = os.pipe()
    seed = chance.random()
    if not (child := os.fork()):
        try:
            os.close(reading)
            Life(data, random.Random(seed), writing).live()
        except BaseException:
            os.write(writing, json.dumps({"fault": traceback.format_exc()}).encode() + b"\n")
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        lines = list(itertools.islice(pipe, steps + 1))
        time.sleep(chance.uniform(0, 0.004))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        said = [json.loads(line) for line in lines + pipe.readlines() if line.endswith("\n")]
    faults = [message["fault"] for message in said if "fault" in message]
    assert not faults, faults[0]
    return said


def check_nothing_lost(saved_games, said):
    """Each game's file must hold the very state that was last acknowledged as saved."""
    for number, last in {step["number"]: step for step in said if step["saved"] and step["number"]}.items():
        contents = journal_format.read(saved_games.path(number))
        assert not contents.damaged, f"a kill damaged game {number}"
        entries = [entry for entry in contents.entries if entry[0] <= last["seq"]]
        assert digest(History(CATALOG[last["game"]], Journal(entries)).record()) == last["state"], (
            f"game {number} lost a move"
        )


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
    chance, saved_games, counts = random.Random(seed), SavedGames(DataFolder(data)), Counter()
    for _ in range(kills):
        said = one_life(data, chance, steps // kills)
        check_nothing_lost(saved_games, said)
        counts.update(step["game"] for step in said[1:] if step["game"])
        counts.update(steps=len(said) - 1, kills=1, unsaved=sum(not step["saved"] for step in said))
        if said[-1]["saved"] and said[-1]["number"] and chance.random() < 0.1:
            damage_and_start(saved_games, said[-1]["number"], chance)
            counts.update(damaged=1)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=1)
    logging.root.setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as data:
        with Rig(Path(data) / "warm-up", bridge="simulated"):
            pass  # Its imports are then done once, and not in every child.
        counts = torture(Path(data), **vars(parser.parse_args()))
    json.dump(counts, sys.stdout, sort_keys=True)
    print()


if __name__ == "__main__":
    main()
