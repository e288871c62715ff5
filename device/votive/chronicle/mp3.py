"""Takes as MP3, which every phone plays and whose size is known beforehand. It blocks, so use a thread."""

import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# Kilobits a second, each with a sample rate that so few bits can fill.
SAMPLE_RATES = {48: 22_050, 40: 22_050, 32: 22_050, 24: 16_000, 16: 16_000, 8: 8_000}
PATIENCE_SECONDS = 300


def compress(take: Path, kilobits: int) -> bytes | None:
    """None if the take has gone, or ffmpeg is missing or fails."""
    return compress_together({take: kilobits}).get(take)


def compress_together(takes: Mapping[Path, int]) -> dict[Path, bytes]:
    """All of them or none, in one run: ffmpeg takes longer to start than to compress a sentence."""
    ffmpeg = shutil.which("ffmpeg")
    if not (ffmpeg and takes):
        return {}
    # Someone is waiting for this, and at a low priority a busy machine lets their download time out.
    command = [ffmpeg, "-nostdin", "-loglevel", "error"]
    for take in takes:
        command += ["-f", "wav", "-i", f"file:{take}"]
    with suppress(subprocess.SubprocessError, OSError), TemporaryDirectory() as folder:
        made = {take: Path(folder, f"{place}.mp3") for place, take in enumerate(takes)}
        for place, (take, kilobits) in enumerate(takes.items()):
            command += ["-map", f"{place}:a", "-ar", str(SAMPLE_RATES[kilobits]), "-b:a", f"{kilobits}k"]
            command.append(f"file:{made[take]}")
        subprocess.run(command, capture_output=True, check=True, timeout=PATIENCE_SECONDS)
        return {take: file.read_bytes() for take, file in made.items()}
    return {}
