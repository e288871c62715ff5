"""Connecting the speaker, the microphone and the last messages."""

from votive.app.device import Device
from votive.features.last_messages import LastMessages
from votive.sound.messages import Takes, folder_for
from votive.sound.player import NoStream, Player, Stream
from votive.sound.recorder import Recorder
from votive.sound.soundscape import Soundscape

NO_RECORDING = "Headless mode records nothing, so that a script can never open a microphone."
NO_PLAYING = "Headless mode makes no sound. The last messages play in the HTML chronicle."


def connect(device: Device) -> None:
    table, loop, headless = device.table, device.loop, device.options.headless
    recorder = Recorder(unable=NO_RECORDING if headless else "")
    output: Stream = NoStream(NO_PLAYING)
    if not headless:
        from votive.sound.speaker import Speaker

        output = speaker = Speaker(table.say)
        loop.add(speaker)
        loop.add(Soundscape(speaker, voices=lambda: player.playing or recorder.phase != "idle"))
    player = Player(output, lambda: table.settings)

    def takes(number: int, name: str) -> Takes:
        return Takes(folder_for(table.data, number), name)

    for part in (recorder, player, LastMessages(device.console, takes, recorder, player)):
        loop.add(part)
    table.changed()
