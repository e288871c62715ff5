"""A panel's backlight, where the system exposes one. An LCD's black still glows without this."""

import logging
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

log = logging.getLogger(__name__)

_POWER_ON, _POWER_OFF = 0, 4  # The kernel's FB_BLANK_UNBLANK and FB_BLANK_POWERDOWN.


class _Lamp(Struct, frozen=True):
    folder: Path
    most: int
    found_at: int


class Backlight:
    def __init__(self, root: Path = Path("/sys/class/backlight")) -> None:
        self._root = root
        self._lamps: dict[Path, _Lamp] = {}
        self._level: float | None = None
        self._complained = False

    def find(self) -> None:
        """Look for panels. One that is switched on late brings its backlight with it."""
        self._level = None
        with suppress(OSError):
            for folder in set(self._root.iterdir()) - set(self._lamps):
                with suppress(OSError, ValueError):
                    most, now = (
                        int((folder / name).read_text()) for name in ("max_brightness", "brightness")
                    )
                    # Found dark, it was left so by a power cut, and that is nothing to go back to.
                    self._lamps[folder] = _Lamp(folder, most, now or most)

    def set(self, level: float) -> None:
        """From 0, which is off, to 1."""
        if self._level is None:
            self.find()
        if level != self._level:
            self._level = level
            for lamp in self._lamps.values():
                self._write(lamp, max(1, round(level * lamp.most)) if level > 0 else 0)

    def close(self) -> None:
        for lamp in self._lamps.values():
            self._write(lamp, lamp.found_at)
        self._lamps.clear()
        self._level = None

    def _write(self, lamp: _Lamp, brightness: int) -> None:
        for name, value in (
            ("brightness", brightness),
            ("bl_power", _POWER_ON if brightness else _POWER_OFF),
        ):
            try:
                if (lamp.folder / name).exists():
                    (lamp.folder / name).write_text(f"{value}\n")
            except OSError as error:
                if not self._complained:
                    log.info("The backlight cannot be set: %s", error)
                self._complained = True
