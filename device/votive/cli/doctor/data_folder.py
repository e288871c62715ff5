"""The doctor's check of the data folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import filelock

from votive.features.checkup import Checkup, Finding

SERVICE_DATA = Path("/var/lib/votive")  # Where systemd/install.sh puts it.
LOW_MEGABYTES = 200


def playing_from(data: Path) -> bool:
    """Whether a running Votive has this folder."""
    if os.path.exists(data / "lock"):  # noqa: PTH110 (Path.exists raises where it may not look.)
        try:
            filelock.FileLock(data / "lock", timeout=0).acquire().lock.release()
        except filelock.Timeout:
            return True
        except OSError:
            pass
    return False


def check(checkup: Checkup) -> Iterator[Finding]:
    data = checkup.data
    try:
        nearest = next(path for path in (data, *data.parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"votive")
            os.fsync(trial.fileno())
    except OSError as error:
        fix = "Free some space, replace a card that has turned read-only, or give another --data-dir."
        if isinstance(error, PermissionError) and data == SERVICE_DATA:
            fix = "Check as the service's user: sudo -u votive votive doctor"
        yield Finding("fault", f"{data} cannot be written: {error.strerror}.", fix)
        return
    free = shutil.disk_usage(nearest).free // 1_000_000
    if free < LOW_MEGABYTES:
        yield Finding(
            "fault", f"{data} has only {free} MB free.", "Free some space, as with `sudo apt clean`."
        )
    else:
        yield Finding("ok", f"{data} can be written, with {free:,} MB free.")


CHECKS = {"data": check}
