"""What a feature's check for `votive doctor` is given, what it reports, and ways of asking the system."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from votive.core.refusal import Refusal
from votive.features.config import Config

STOP_FIRST = "To test it, stop Votive first: sudo systemctl stop votive"


class Checkup(Struct, frozen=True):
    config: Config
    data: Path
    installed: bool = False  # The Pi's service is.
    playing: bool = False  # A running Votive has the data folder, and so the hardware.
    send_a_test: bool = False


class Finding(Struct, frozen=True):
    # absent: an optional part is not there. in-use: a running Votive has it, so it was left alone.
    status: Literal["ok", "simulated", "absent", "in-use", "fault"]
    detail: str
    fix: str = ""


def fault(refusal: Refusal) -> Finding:
    """A Refusal's first sentence is the cause, and the rest is the fix."""
    cause, _, fix = str(refusal).partition(". ")
    return Finding("fault", f"{cause}.", fix)


def answer(*command: str) -> str:
    """What a program prints, or nothing if it is missing or hangs."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=20,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.strip()


def ask_sdl(question: Callable[..., str], *arguments: str | None) -> str:
    """What the function returns, or nothing. It runs in a child process, since SDL can hang or crash."""
    code = f"from {question.__module__} import {question.__name__} as ask; print(ask(*{arguments!r}))"
    return answer(sys.executable, "-P", "-X", "utf8", "-c", code)


def sdl_complaint(trial: Callable[..., str], *arguments: str | None) -> str:
    """Nothing if the function returns "ok"."""
    said = ask_sdl(trial, *arguments) or "SDL crashed or hung"
    return "" if said == "ok" else said
