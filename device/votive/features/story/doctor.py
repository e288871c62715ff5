"""The doctor's check of the microphone, and of the model that writes spoken words down."""

from collections.abc import Iterator
from pathlib import Path

from votive.core.refusal import Refusal
from votive.features import machine
from votive.features.checkup import Checkup, Finding, ask_sdl
from votive.features.sound import outputs
from votive.speech import install, models


def microphone(checkup: Checkup) -> Iterator[Finding]:
    if machine.on_the_console() and (cards := _cards(checkup.data)):
        by_eye = "To try it, or to use another, hold OK and choose Device, then Microphone."
        yield Finding("ok", f"The first choice is: {cards[0].name}.", by_eye)
    elif devices := ask_sdl(_devices):
        yield Finding("ok", devices)
    else:
        fix = "To record last messages, plug in a USB microphone; `arecord -l` should list it."
        yield Finding("absent", "There is nothing to record with.", fix)


def _devices() -> str:
    from pygame._sdl2 import audio, sdl2

    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    return "; ".join(audio.get_audio_device_names(True))


def _cards(data: Path) -> list[outputs.SoundCard]:
    speakers = outputs.available(outputs.chosen(data / outputs.CHOICE_FILE))
    return outputs.microphones(outputs.chosen(data / outputs.MICROPHONE_FILE), next(iter(speakers), None))


def model(checkup: Checkup) -> Iterator[Finding]:
    """Only a model that is there and cannot be used is a fault: with none, speech was never wanted."""
    installer = "In Votive's folder, run `sudo systemd/install.sh --speech`."
    file, service = models.installed(), checkup.installed
    try:
        models.check()
    except Refusal as refusal:
        cause = str(refusal)
        fix = installer if service and cause != models.NO_MEMORY else refusal.typed.removeprefix(cause)
        yield Finding("fault" if file else "absent", cause, fix.strip())
        return
    assert file
    if install.loads(file.parent):
        yield Finding("ok", f"The model {file} loads.")
    else:
        fix = f"Delete it. {installer}" if service else "Get it again with `votive speech install`."
        yield Finding("fault", f"The model {file} does not load.", fix)


CHECKS = {"microphone": microphone, "speech": model}
