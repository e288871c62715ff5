"""The parent's side: the kills, the meddling, and what the disk owes."""

import json
import os
import random
import shutil
import signal
import time
import traceback
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.needs import ROOT
from tests.support.tables import on_disk
from tests.support.torture.damage import damage_and_start
from tests.support.torture.ear import put_music_in
from tests.support.torture.life import CATALOG, MESSAGES, OUTCOMES, Life, digest
from votive.cli.backup import backup
from votive.cli.restore import restore
from votive.core.refusal import Refusal
from votive.storage import journal_format
from votive.storage.folder import DataFolder
from votive.storage.journal import Journal
from votive.storage.saved_games import SavedGames
from votive.table.history import History

OLD_GAME = ROOT / "tests/stored/voices-90b1eed/data/games/0002"
NEWEST = "Backup that was checked"
REQUIRED = {"damaged", "migrated", "restarted_in_a_pause", *MESSAGES}.union(*OUTCOMES.values())


class Night:
    """The parent: it starts and kills each life, and holds the disk to what each one said."""

    def __init__(self, props, seed):
        self.props, self.data, self.chance, self.counts = props, props.data, random.Random(seed), Counter()
        self.saved_games = SavedGames(DataFolder(self.data))
        self.acknowledged = {}  # Each game's last step that was called saved.
        self.unchecked = set()
        self.paused = self.last_step = None
        self.voices = {}  # Each finished take's game and checksum, and whether it has words.
        self.waiting = {}  # Those of a deleted folder's open game, which are owed again once it is saved.
        self.old_voices = {}  # As `voices`, for a game in format 1 that has yet to be migrated.
        self.erased = set()  # The takes that someone chose to erase.
        self.backups = []  # Those not yet restored, each with the games and voices that it must hold.

    @property
    def missing(self):
        return [name for name in REQUIRED if not self.counts[name]]

    def one_life(self, steps, overdue=()):
        """Let the device take `steps` steps, and kill it somewhere in the next few."""
        put_music_in(self.data)
        ends_paused = self.chance.random() < (0.5 if "restarted_in_a_pause" in overdue else 0.1)
        child, pipe, answers = self.fork(steps if ends_paused else None, overdue)
        self.paused, goal = None, self.counts["steps"] + steps + 2 * ends_paused
        with pipe, answers:
            try:
                while self.counts["steps"] < goal:
                    message = json.loads(pipe.readline())
                    self.hear(message)
                    if "ask" in message:
                        getattr(self, message["ask"])()
                        answers.write(b".")
                    elif "back_up" in message:
                        self.back_up()
                time.sleep(self.chance.uniform(0, 0.004))
            finally:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                self.unlock()
            for line in pipe:
                if line.endswith("\n"):
                    self.hear(json.loads(line))
        self.counts.update(kills=1)
        self.waiting = {}
        self.check(self.unchecked)
        self.check_the_old_game()
        self.check_small_files()
        self.check_backups()

    def fork(self, pause_after, overdue):
        (reading, writing), (asking, answering), seed = os.pipe(), os.pipe(), self.chance.random()
        if not (child := os.fork()):
            try:
                os.close(reading)
                os.close(answering)
                life = Life(self.props, random.Random(seed), writing, asking, overdue)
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
            case {"voices": checksums}:
                self.voices |= checksums
            case {"erased": name}:
                self.erased.add(name)
            case {"paused": paused}:
                self.paused = paused
            case {"saved": saved, "number": number, "game": game}:
                self.last_step = message
                self.counts.update({"steps": 1, "unsaved": int(not saved), game or "no_game": 1})
                if saved and number:
                    self.acknowledged[number] = message
                    self.unchecked.add(number)
                    self.voices |= self.waiting
                    self.counts.update(voices_written_again=len(self.waiting))
                    self.waiting = {}

    def check(self, numbers):
        """Each game's file must hold the very state that was last acknowledged as saved."""
        for number in numbers:
            assert holds(self.saved_games.path(number), self.acknowledged[number]), (
                f"game {number} lost a move"
            )
        self.unchecked = set()
        self.check_voices(self.data, self.voices)

    def check_voices(self, data, owed):
        """A take is owed until it is erased, or its move can no longer be redone."""
        games = {}
        for name, (number, checksum, by_ear) in owed.items():
            journal = games[number] = games.get(number) or SavedGames(DataFolder(data)).read(number)[0]
            if name not in self.erased and name in reachable_takes(journal):
                assert zlib.crc32(journal.recordings.sound(name)) == checksum, f"{name} is lost from {data}"
                assert journal.recordings[name].words or not by_ear, f"{name} has lost its words in {data}"

    def bring_an_old_game(self):
        """It takes the highest number, so the next life opens it, and begins by migrating it."""
        if self.paused or self.old_voices:
            return
        path = self.saved_games.path(number := self.saved_games.highest() + 1)
        for folder in (".messages", ".voices"):
            shutil.copytree(OLD_GAME.with_suffix(folder), path.with_suffix(folder))
        shutil.copyfile(OLD_GAME.with_suffix(".sqlite3"), path)
        takes = path.with_suffix(".voices").iterdir()
        self.old_voices = {take.stem: (number, zlib.crc32(take.read_bytes()), False) for take in takes}

    def check_the_old_game(self):
        self.check_voices(self.data, self.old_voices)
        if self.old_voices and not any(self.data.glob("games/*.messages")):
            self.old_voices = {}
            self.counts.update(migrated=1)

    def check_small_files(self):
        for path in self.data.glob("*.json"):
            json.loads(path.read_bytes())
        assert not list(self.data.glob("*.damaged*")), "a small file made no sense at a start"

    def back_up(self):
        file = self.props.folder / f"backup-{len(self.backups)}.zip"
        if self.acknowledged:
            try:
                backup.callback(file, self.data)
            except Refusal:  # Some game is damaged, or a voice was erased as it was read.
                file.with_stem(f"{file.stem} (incomplete)").replace(file)
            voices = {name: owed for name, owed in self.voices.items() if owed[0] in self.acknowledged}
            self.backups.append((file, dict(self.acknowledged), voices))
            self.counts.update(backups_in_play=1)

    def check_backups(self):
        """Each must restore, onto an empty device, all that was called saved before it was begun."""
        on_the_stick = [(file, {}, {}) for file in self.props.backups() if file.stem != NEWEST]
        for file, games, voices in self.backups + on_the_stick:
            with TemporaryDirectory(dir=self.props.folder) as folder:
                restore.callback(file, Path(folder))
                restored = SavedGames(DataFolder(Path(folder)))
                for number in restored.numbers():
                    on_disk(Path(folder), number, CATALOG).record()
                for number, last in games.items():
                    assert holds(restored.path(number), last), f"a backup lost a move of game {number}"
                self.check_voices(Path(folder), voices)
            self.counts.update(restored_games=len(games), restored_voices=len(voices))
            file.replace(file.with_stem(NEWEST))  # One stays on the stick, for later lives to restore.
        self.counts.update(backups_on_the_stick=len(on_the_stick))
        self.backups = []

    def delete(self):
        """What this destroys is owed no longer, until the table calls it saved again."""
        self.check(self.acknowledged)
        self.acknowledged.clear()
        open_game = self.last_step["number"]
        self.waiting = {name: owed for name, owed in self.voices.items() if owed[0] == open_game}
        self.voices.clear()
        self.old_voices.clear()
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
            self.old_voices.clear()
            damage_and_start(self.saved_games, number, self.chance)
            del self.acknowledged[number]
            self.voices = {name: owed for name, owed in self.voices.items() if owed[0] != number}
            self.counts.update(damaged=1)


def reachable_takes(journal):
    """Found by redoing every move, so as to share nothing with the code that drops the others."""
    history = History(CATALOG[journal_format.game_info(journal.entries[0]).game], journal.copy())
    while history.can_redo:
        history.redo(0)
    return {history.notes.get(f"table/voice/{line.key}") for line in history.story()}


def holds(path, last):
    """Whether a journal leads through the state of that step."""
    contents = journal_format.read(path)
    assert not contents.damaged, f"{path} is damaged"
    entries = [entry for entry in contents.entries if entry[0] <= last["seq"]]
    return digest(History(CATALOG[last["game"]], Journal(entries)).record()) == last["state"]
