"""The process that holds the microphone open, since opening it for each take would lose a first syllable.

Pausing or closing an SDL capture device can hang for ever, so it does neither. It just exits.
It reads orders and writes reports, each a line of JSON. Times are those of time.monotonic().

    ["keep", DRAFT, SINCE, MOST_SECONDS]   ["finish", UNTIL]   ["discard"]   ["meter", ON]
    ["level", LEVEL]                       ["finished", DRAFT, OUTCOME]   ["opened", CARD]

Its arguments are ALSA's names of the cards to try first.
Between takes it holds only the latest second, in memory, to reach back to the moment of a press.
"""

import json
import os
import queue
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from votive.background import standard_input
from votive.voice import wav
from votive.voice.draft_writer import DraftWriter

NO_MICROPHONE = 3  # An exit status.
REACH = 1.0
TAIL = 0.15  # What was said just before letting go is still on its way through the sound card.
REPORT_IN_A_TAKE, REPORT_BETWEEN_TAKES = 0.1, 1.0


class Capture:
    """What becomes of the samples as they are heard."""

    def __init__(self) -> None:
        self._lately: deque[tuple[float, bytes]] = deque()
        self._writer: DraftWriter | None = None
        self.until: float | None = None  # Set once the speaker has let go.
        self.metering = False
        self._reported_at = 0.0

    def hear(self, at: float, samples: bytes) -> None:
        self._lately.append((at, samples))
        while self._lately[0][0] < at - REACH:
            self._lately.popleft()
        if self._writer:
            self._writer.add(samples)
        watched = self._writer or self.metering
        if at >= self._reported_at + (REPORT_IN_A_TAKE if watched else REPORT_BETWEEN_TAKES):
            self._reported_at = at
            _report("level", wav.level(samples) if watched else 0.0)
        if self.until is not None and at >= self.until:
            self.end()

    def keep(self, draft: str, since: float, most_seconds: int) -> None:
        self.end()
        self._writer = DraftWriter(Path(draft), most_seconds)
        self._writer.add(b"".join(samples for at, samples in self._lately if at >= since))

    def end(self) -> None:
        """A take is kept only if its speaker has let go."""
        if self._writer and self.until is not None:
            _report("finished", str(self._writer.draft), self._writer.finish())
        elif self._writer:
            self._writer.discard()
        self._writer = self.until = None


def listen() -> int:
    inbox: queue.SimpleQueue[list[Any]] = queue.SimpleQueue()
    threading.Thread(target=_read_orders, args=(inbox,), daemon=True).start()
    # SDL closes a device that is garbage-collected, so this name must stay.
    device = _open_device(lambda samples: inbox.put(["hear", time.monotonic(), samples]))
    if device is None:
        return NO_MICROPHONE
    capture = Capture()
    while True:
        try:
            message = inbox.get(timeout=None if capture.until is None else 2 * TAIL)
        except queue.Empty:
            message = ["discard"]  # The speaker has let go, so this keeps all but the tail.
        match message:
            case ["hear", at, samples]:
                capture.hear(at, samples)
            case ["keep", draft, since, most_seconds]:
                capture.keep(draft, since, most_seconds)
            case ["finish", until]:
                capture.until = until + TAIL
            case ["meter", metering]:
                capture.metering = metering
            case ["discard"]:
                capture.end()
            case _:
                os._exit(0)  # Votive has ended. At its next start it decides what to do with the draft.


def _open_device(heard: Callable[[bytes], None]) -> object | None:
    """`heard` is called on SDL's thread, until the process ends."""
    from pygame._sdl2 import audio, sdl2

    def hear(_: object, samples: memoryview) -> None:
        heard(bytes(samples))

    try:
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
    except RuntimeError:
        return None

    def first_of(*names: str | None) -> object | None:
        for name in names:
            with suppress(RuntimeError, TypeError):  # Upstream pygame has no name for the default.
                device = audio.AudioDevice(name, True, wav.RATE, audio.AUDIO_S16, 1, 1024, 0, hear)
                device.pause(0)
                return device
        return None

    default = os.environ.get("AUDIODEV", "default")
    for card in sys.argv[1:]:
        os.environ["AUDIODEV"] = default if card == "default" else card
        if device := first_of(None):
            _report("opened", card)
            return device
    return first_of(None, *audio.get_audio_device_names(True))


def _read_orders(inbox: queue.SimpleQueue[list[Any]]) -> None:
    """Input also closes when Votive dies, so the microphone is never left open."""
    with suppress(ValueError):
        for line in os.fdopen(standard_input.take(), "rb"):
            inbox.put(json.loads(line))
    inbox.put(["stop"])


def _report(*message: object) -> None:
    with suppress(OSError):
        os.write(sys.stdout.fileno(), json.dumps(message).encode() + b"\n")


if __name__ == "__main__":
    for stop in (signal.SIGINT, signal.SIGTERM):  # Votive hears these too, and then ends this process.
        signal.signal(stop, signal.SIG_IGN)
    os._exit(listen())
