"""The speaker, the microphone and the last messages."""

from collections.abc import Iterator

from votive.app.drivers.setup import Setup
from votive.core.part import Part
from votive.features.last_messages import LastMessages
from votive.sound.music import Music
from votive.sound.player import NoStream, Player, Stream
from votive.sound.recorder import Recorder
from votive.sound.soundscape import Soundscape

NO_RECORDING = "Headless mode records nothing, so that a script can never open a microphone."
NO_PLAYING = "Headless mode makes no sound. The last messages play in the HTML chronicle."


def build(setup: Setup) -> Iterator[Part]:
    headless = setup.options.headless
    recorder = Recorder(unable=NO_RECORDING if headless else "")
    output: Stream = NoStream(NO_PLAYING)
    if not headless:
        from votive.sound.speaker import Speaker

        output = speaker = Speaker(setup.say)
        yield speaker
    player = Player(output, lambda: setup.table.settings)
    if not headless:
        music = Music(setup.data.path / "music", speaker, setup.say)
        yield Soundscape(speaker, lambda: player.playing or recorder.phase != "idle", music)
    yield from (recorder, player, LastMessages(setup, recorder, player))
