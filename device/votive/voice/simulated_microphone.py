"""The microphone of headless mode, which hears files in simulated time, and silence between them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from votive.core import limits
from votive.core.part import Part
from votive.core.refusal import Refusal, require
from votive.voice import codec, wav
from votive.voice.draft_writer import DraftWriter
from votive.voice.microphone import Done


class SimulatedMicrophone(Part):
    ready, missing, metering = True, False, False

    def __init__(self, now: Callable[[], float], put: Callable[[Callable[[], object]], None]) -> None:
        self.level = 0.0
        self._now, self._put = now, put
        self._writer: DraftWriter | None = None
        self._kept_until = 0  # In bytes of sound since the clock began, as `_sound_at` is.
        self._sound, self._sound_at = b"", 0

    @property
    def keeping(self) -> bool:
        return self._writer is not None

    def hear(self, path: Path) -> float:
        """The file's sound fills the time that is about to pass. Returns its length."""
        sound = _decoded(path)
        self._catch_up()
        self._sound, self._sound_at = sound, _bytes(self._now())
        self._kept_until = self._sound_at
        return len(sound) / wav.BYTES_A_SECOND

    def want(self, wanted: bool) -> None:
        self._catch_up()

    def keep(self, draft: Path, since: float, most_seconds: int) -> None:
        self._writer, self._kept_until, self.level = DraftWriter(draft, most_seconds), _bytes(since), 0.0

    def finish(self, done: Done) -> None:
        self._catch_up()
        writer, self._writer = self._writer, None
        self._put(partial(done, writer.finish() if writer else "cut off"))

    def discard(self) -> None:
        if self._writer:
            self._writer.discard()
        self._writer = None

    def _catch_up(self) -> None:
        start, end = self._kept_until, _bytes(self._now())
        if (self._writer or self.metering) and end > start:
            length = min(end - start, limits.RECORDING_SECONDS * wav.BYTES_A_SECOND)
            offset = max(0, start - self._sound_at)
            heard = self._sound[offset : offset + length].ljust(length, b"\0")
            if self._writer:
                self._writer.add(heard)
            self._kept_until, self.level = end, wav.level(heard)


def _bytes(seconds: float) -> int:
    return 2 * round(seconds * wav.RATE)


def _decoded(path: Path) -> bytes:
    require(path.is_file(), f"There is no file {path}. Name a recording.")
    most = limits.RECORDING_BYTES
    require(path.stat().st_size <= most, f"A recording has at most {most // 2**20} MB. Name a smaller one.")
    try:
        return codec.samples_from(path)
    except Exception as error:
        raise Refusal(f"{path} holds no sound that Votive can read. Name a WAV or MP3 file.") from error
