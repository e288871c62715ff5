"""What `votive export --format mp3` costs. Linux only: it reads /proc."""

import os
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

from votive.bench import harness, proc
from votive.bench.checks import check
from votive.bench.speech import CLIP
from votive.chronicle.radio.mixer import KILOBITS
from votive.core.action import Action
from votive.voice import codec, recordings, wav

SCENES = 10
TIMES = 5


def measure(folder: Path, takes: int = 60) -> dict[str, float]:
    proc.require_linux()
    sound = codec.message_from(CLIP)
    making, length, usual = _export(folder / "usual", sound, takes)
    *_, long = _export(folder / "long", sound, takes * TIMES)
    return {"making": making, "length": length, "usual": usual, "long": long}


def _export(data: Path, sound: bytes, takes: int) -> tuple[float, float, float]:
    """Its processor time, children included; the piece's length; and its and the mixer's peak memory."""
    _store_a_night(data, sound, takes)
    command = [sys.executable, "-m", "votive", "export", "--format", "mp3", "--data-dir", str(data)]
    began, size, peak = sum(os.times()[2:4]), 0, 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as export:
        assert export.stdout
        tag = export.stdout.read(10)  # The ID3 header ends with the length of the tag, which is no sound.
        export.stdout.read(sum(seven_bits << 7 * place for place, seven_bits in enumerate(tag[:5:-1])))
        while piece := export.stdout.read(16 * 1024):
            size += len(piece)
            with suppress(OSError, IndexError):  # They have just ended.
                statuses = map(proc.status, (export.pid, *proc.children(export.pid)))
                peak = max(peak, sum(map(proc.peak, statuses)))
    length = size * 8 / (KILOBITS * 1000)
    check(not export.returncode and length > takes * wav.seconds(len(sound)), "Not every take was exported.")
    return sum(os.times()[2:4]) - began, length, peak


def _store_a_night(data: Path, sound: bytes, takes: int) -> None:
    with closing(harness.device(data)) as device:
        table, names = device.table, [recordings.new_name() for _ in range(takes)]
        table.do(harness.NEW_GAME)
        with harness.unsaved(device):
            for place, name in enumerate(names):
                if table.view().lights.lit > SCENES - place * SCENES // takes:
                    table.do(Action("snuff"))
                table.do(Action("remember", voice=name))
        with table.editing() as journal:
            for name in names:
                journal.recordings.add_take(name, sound)
