"""The doctor's check of the speaker."""

from collections.abc import Iterator
from pathlib import Path

from votive.features import machine
from votive.features.checkup import Checkup, Finding, ask_sdl, sdl_complaint
from votive.features.sound import outputs


def check(checkup: Checkup) -> Iterator[Finding]:
    if machine.on_the_console():
        yield from _speakers(checkup.data, checkup.playing)
    elif devices := ask_sdl(_devices):
        yield Finding("ok", devices)
    else:
        fix = "Plug in a speaker. If `aplay -l` lists it, make its card the default in /etc/asound.conf."
        yield Finding("absent", "The default sound device does not open.", fix)


def _speakers(data: Path, playing: bool) -> Iterator[Finding]:
    """Try them as Votive would, and name the one that it would use."""
    by_ear = "To hear it, or to use another, hold OK and choose Device, then Speaker."
    for output in outputs.available(outputs.chosen(data / outputs.CHOICE_FILE)):
        if playing:
            yield Finding("in-use", f"Votive is running, and its first choice is: {output.name}.", by_ear)
            return
        if not (complaint := sdl_complaint(_open_speaker, output.device)):
            yield Finding("ok", f"Sound goes to: {output.name}.", by_ear)
            return
        if output.kind is not outputs.Kind.HDMI:  # Many a monitor has no speakers.
            fix = "Stop whatever else plays through it, or plug it in again."
            yield Finding("fault", f"{output.name} does not open: {complaint}.", fix)
    fix = "Plug in a USB speaker. If one is in, check as the service's user: sudo -u votive votive doctor"
    yield Finding("absent", "There is no speaker to play through.", fix)


def _devices() -> str:
    import pygame
    from pygame._sdl2 import audio

    pygame.mixer.init()
    return "; ".join(audio.get_audio_device_names(False))


def _open_speaker(device: str) -> str:
    from votive.features.sound.speaker import open_mixer

    return open_mixer(outputs.DEFAULT._replace(device=device)) or "ok"


CHECKS = {"sound": check}
