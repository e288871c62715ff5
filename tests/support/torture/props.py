"""What lies around the table all night: a stick, a voice, a second language, and a service for messages."""

import importlib
import random
import socket

import pytest

from tests.support import pseudo
from tests.support.audio import tone, write_take
from tests.support.backups import ADVENTURE
from tests.support.rig import Rig
from tests.support.sound import FakeSpeaker, use_a_fake_speaker
from tests.support.speech import StandIn
from votive.app.config import Config
from votive.features.lights.config import RoomLights
from votive.features.notify import sending
from votive.features.notify.config import Notify
from votive.features.read_aloud import voice
from votive.storage.backup.restoring import Restore
from votive.voice.recordings import Recordings

TAKE_SECONDS = 0.6
ON_THE_STICK = {"ferry.md": ADVENTURE, "sheets/Vesna.toml": 'name = "Vesna"', "wind.ogg": "Whoosh"}


class Props:
    def __init__(self, folder):
        self._no_broker = socket.socket()  # It never listens, so the lights' broker is gone all night.
        self._no_broker.bind(("127.0.0.1", 0))
        self.with_messages = Config(
            notify=Notify(table=("nowhere://table",), players={"Ann": ("nowhere://ann",)}),
            lights=RoomLights(f"mqtt://127.0.0.1:{self._no_broker.getsockname()[1]}"),
        )
        self.folder, self.data, self.stick = folder, folder / "data", folder / "stick"
        self.voice = write_take(folder / "said.wav", tone(TAKE_SECONDS))
        (self.stick / "Votive/sheets").mkdir(parents=True)
        for name, text in ON_THE_STICK.items():
            (self.stick / "Votive" / name).write_text(text)
        self._patches = pytest.MonkeyPatch()
        StandIn(folder / "stand-in").install(self._patches)
        pseudo.install(self._patches)
        use_a_fake_speaker(self._patches)
        self._patches.setattr(FakeSpeaker, "polls", True)  # So that a long wait can leap.
        self._patches.setattr(voice, "synthesise", lambda text, language: text.encode())
        self._warm_up()

    def backups(self):
        return sorted(self.stick.glob("Votive/*.zip"))

    def connect(self, chance, send):
        """For one life. Its messages go nowhere and half of them fail. It reports erasures and restores."""

        outcomes = random.Random(chance.random())  # Its own, since messages are sent on threads.

        def send_nowhere(address, title, body):
            kind = outcomes.choice(("sent", "sent", "failed", "rejected"))
            send(count="messages_sent" if kind == "sent" else "messages_failed")
            return sending.Outcome(kind)

        def erase_openly(voices, name, erase=Recordings.erase):
            send(erased=name)
            erase(voices, name)

        def finish_openly(restore, *arguments, finish=Restore.finish):
            restored = finish(restore, *arguments)
            send(count="restores_from_the_stick")
            return restored

        self._patches.setattr(Restore, "finish", finish_openly)
        self._patches.setattr(sending, "send", send_nowhere)
        self._patches.setattr(Recordings, "erase", erase_openly)

    def _warm_up(self):
        """Imports and fonts are then loaded once, and not in every life."""
        importlib.import_module("votive.features.notify.part")
        importlib.import_module("votive.features.lights.room")
        importlib.import_module("natsort")
        with Rig(self.folder / "warm-up", bridge="simulated") as rig:
            rig.do("new ten-candles players=Ann,Bo", "targets", f"hear {self.voice}")
            rig.do(f"stick {self.stick}")
            rig.choose("USB stick", "Save a chronicle", "No. 1")
            rig.do("targets")
