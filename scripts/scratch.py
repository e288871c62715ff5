"""Where the tests keep their files. Each move is synced, so on a disk they would wait for one another."""

import os
import tempfile

MEMORY = "/dev/shm"


def folder() -> str:
    """In memory, unless that is small or may hold no programs, as in many containers."""
    if "TMPDIR" not in os.environ and os.path.ismount(MEMORY):
        room = os.statvfs(MEMORY)
        if room.f_bavail * room.f_frsize > 4 * 2**30 and not room.f_flag & os.ST_NOEXEC:
            return MEMORY
    return tempfile.gettempdir()


if __name__ == "__main__":
    print(folder())
