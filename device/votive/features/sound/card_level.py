"""Turning a Pi's sound card up to 0 dB. ALSA starts a new one 20 dB down, which Volume cannot make up."""

import logging
import re
import subprocess
from functools import partial

from votive.background.threads import in_thread
from votive.core.part import Part
from votive.features.sound.outputs import Kind, SoundCard
from votive.features.sound.speaker import Speaker

log = logging.getLogger(__name__)

AGAIN_AFTER = 3.0  # udev may not have finished turning a new card down.
# Never Mic, whose playback level would feed the microphone to the speaker.
_LEVEL = re.compile(
    r"^Simple mixer control (?P<control>'(?:Master|PCM|Speaker|Headphone|Line Out)',\d+)\n(?:  .*\n)*?"
    r"  .*Playback -?\d+ \[(?P<percent>\d+)%\](?: \[(?P<decibels>[-.\d]+)dB\])?",
    re.MULTILINE,
)


class CardLevel(Part):
    """It leaves alone a card on the header, which may be a strong amplifier, and an owner's own default."""

    polls = True

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._output: SoundCard | None = None
        self._due: list[float] = []

    def step(self, now: float) -> None:
        if (output := self._speaker.output) != self._output:
            wanted = output and output.kind in (Kind.USB, Kind.JACK)
            self._output, self._due = output, [now, now + AGAIN_AFTER] if wanted else []
        if output and self._due and now >= self._due[0]:
            del self._due[0]
            in_thread(partial(turn_up, output.device))

    def next_deadline(self) -> float | None:
        return min(self._due, default=None)


def turn_up(device: str) -> None:
    """It never turns a level down."""
    for level in _LEVEL.finditer(_amixer(device, "scontents")):
        if level["decibels"] and float(level["decibels"]) < 0:
            _amixer(device, "sset", level["control"], "playback", "0dB", "unmute")
        elif not level["decibels"] or level["percent"] == "0":  # It has no scale, or one that starts at 0 dB.
            _amixer(device, "sset", level["control"], "playback", "100%", "unmute")


def _amixer(device: str, *words: str) -> str:
    command = ("amixer", "-D", device, *words)
    try:
        return subprocess.check_output(command, text=True, errors="replace", timeout=10)
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("The speaker's level could not be set: %s", error)
        return ""
