"""Recording a last message: running its process, and watching the file that it writes."""

import math
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

from votive.core import limits
from votive.core.language import Label, Message, tr
from votive.core.part import Part
from votive.core.refusal import Refusal
from votive.sound import microphone, wav

COMMAND = (sys.executable, "-P", "-m", microphone.__name__)
LOOK_EVERY = 0.08
# How long each phase may go without a sign of life. A Pi Zero is slow to start Python.
PATIENCE = {"waking": 20.0, "recording": 5.0, "saving": 20.0}
METER_DECIBELS = 54
METER_FALL = 0.06
FAULTS: dict[int, Label] = {
    0: "",
    microphone.NO_MICROPHONE: Message(
        "No microphone was found. Plug one in, or send the message from a phone."
    ),
    microphone.DISK_REFUSED: Message("The recording stopped: the disk refuses to write. It may be full."),
    microphone.SILENT: Message(
        "That take is silent. Check that the microphone is not muted, and record again."
    ),
}
CUT_OFF = Message("The microphone stopped answering. Whatever it heard is kept.")


class Recorder(Part):
    """Whatever becomes of the process, the file holds all that it had heard."""

    def __init__(self, unable: str = "") -> None:
        self.unable = unable  # Why nothing can be recorded here, if that is so.
        self.phase: Literal["idle", "waking", "recording", "saving"] = "idle"
        self.seconds = self.level = 0.0
        self.fault = ""  # What went wrong with the latest take.
        self._process: subprocess.Popen[bytes] | None = None
        self._path = Path()
        self._now = self._alive_at = 0.0

    def start(self, path: Path) -> None:
        assert self.phase == "idle"
        try:
            self._process = subprocess.Popen(
                [*COMMAND, path], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
            )
        except OSError as error:
            raise Refusal(tr("The recorder cannot start: {cause}.", cause=error.strerror)) from error
        self._path, self._alive_at = path, self._now
        self.phase, self.seconds, self.level, self.fault = "waking", 0.0, 0.0, ""

    def stop(self) -> None:
        if self._process and self._process.stdin and self.phase != "saving":
            self._process.stdin.close()
            self.phase, self.level, self._alive_at = "saving", 0.0, self._now

    def step(self, now: float) -> None:
        self._now = now
        if self._process is None:
            return
        if (status := self._process.poll()) is not None:
            self.stop()
            self._process, self.phase, self.fault = None, "idle", str(FAULTS.get(status, CUT_OFF))
        elif self.phase != "saving" and (seconds := wav.seconds(self._path)) > self.seconds:
            self.phase, self.seconds, self._alive_at = "recording", seconds, now
            self.level = max(on_the_meter(wav.latest_peak(self._path)), self.level - METER_FALL)
            if seconds >= limits.RECORDING_SECONDS:
                self.stop()
        elif now > self._alive_at + PATIENCE[self.phase]:
            self._process.kill()

    def next_deadline(self) -> float | None:
        return self._now + LOOK_EVERY if self._process else None

    def close(self) -> None:
        if process := self._process:
            self.stop()
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=1)
            process.kill()
            process.wait()


def on_the_meter(peak: float) -> float:
    return max(0.0, 1 + 20 * math.log10(peak) / METER_DECIBELS) if peak else 0.0
