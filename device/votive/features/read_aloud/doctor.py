"""The doctor's check of the system's speech."""

from collections.abc import Iterator

from votive.core.refusal import Refusal
from votive.features.checkup import Checkup, Finding
from votive.features.read_aloud.voice import PROGRAM, synthesise


def check(checkup: Checkup) -> Iterator[Finding]:
    try:
        synthesise("Votive", checkup.config.settings.language)
    except Refusal as refusal:
        fix = "Run: sudo apt install espeak-ng" if PROGRAM == "espeak-ng" else "Add a voice to the system."
        yield Finding("absent", str(refusal), fix)
    else:
        yield Finding("ok", f"{PROGRAM} speaks.")


CHECKS = {"aloud": check}
