"""A last message's process: `python -m votive.sound.microphone FILE` records until its input closes.

Pausing or closing an SDL capture device can hang for ever, so this does neither. It just exits.
"""

import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from votive.core import limits
from votive.sound import wav

NO_MICROPHONE, DISK_REFUSED, SILENT = 3, 4, 5  # Exit statuses.
SYNC_SECONDS = 2.0

_in_use: list[object] = []  # A device that is collected is closed.


def record(path: Path) -> int:
    heard: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_await_the_end, args=(heard,), daemon=True).start()
    if not open_device(heard.put):
        return NO_MICROPHONE
    try:
        _write(heard, path)
        silent = wav.silent(path)
        wav.master(path, path)
    except OSError:
        return DISK_REFUSED
    return SILENT if silent else 0


def _await_the_end(heard: queue.SimpleQueue[bytes]) -> None:
    """Input also closes when Votive dies, so the microphone is never left open."""
    sys.stdin.buffer.read()
    heard.put(b"")


def open_device(heard: Callable[[bytes], None]) -> bool:
    """`heard` is called on SDL's thread, until the process ends."""
    from pygame._sdl2 import audio, sdl2

    def hear(_: object, samples: memoryview) -> None:
        heard(bytes(samples))

    try:
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
    except RuntimeError:
        return False
    # A Pi's default card is its HDMI port, which cannot record. Then any other will do.
    for name in (None, *audio.get_audio_device_names(True)):
        with suppress(RuntimeError, TypeError):  # Upstream pygame has no name for the default.
            device = audio.AudioDevice(name, True, wav.RATE, audio.AUDIO_S16, 1, 1024, 0, hear)
            _in_use.append(device)
            device.pause(0)
            return True
    return False


def _write(heard: queue.SimpleQueue[bytes], path: Path) -> None:
    room, synced = limits.RECORDING_SECONDS * wav.BYTES_A_SECOND, time.monotonic()
    with path.open("wb") as file:
        while room > 0 and (samples := heard.get()):
            wav.extend(file, samples[:room])
            room -= len(samples)
            if time.monotonic() > synced + SYNC_SECONDS:
                os.fsync(file.fileno())
                synced = time.monotonic()


if __name__ == "__main__":
    # Ctrl-C and systemd signal the whole group. Votive then closes our input, which ends the take cleanly.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    os._exit(record(Path(sys.argv[1])))
