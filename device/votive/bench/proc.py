"""What Linux's /proc says about a process."""

import os
import re
from pathlib import Path

from votive.bench.checks import Skipped

STATUS = Path("/proc/self/status")


def require_linux() -> None:
    if not STATUS.exists():
        raise Skipped("It needs Linux.")


def status(pid: int) -> str:
    return Path(f"/proc/{pid}/status").read_text()


def resident(status: str) -> int:
    """Its memory now, in bytes."""
    return _bytes("VmRSS", status)


def peak(status: str) -> int:
    """Its most memory so far, in bytes."""
    return _bytes("VmHWM", status)


def children(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def seconds(pid: int) -> tuple[float, float]:
    """The processor time of the process itself, and of those of its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user, system, their_user, their_system = (
        int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in fields[11:15]
    )
    return user + system, their_user + their_system


def _bytes(name: str, status: str) -> int:
    return int(re.findall(rf"{name}:\s*(\d+) kB", status)[0]) * 1024
