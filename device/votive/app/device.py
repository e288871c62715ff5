"""One whole device: the table, its loop, and the places where parts plug in."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from votive.app.clock import Clock
from votive.app.config import Config, Options
from votive.app.loop import Loop
from votive.console.console import Console
from votive.core.game import AnyGame
from votive.core.refusal import Refusal
from votive.features.burn_down import BurnDown, Deadlines, Upkeep
from votive.table import commands
from votive.table.table import Table

log = logging.getLogger(__name__)


def _no_pins(button: str, down: bool) -> None:
    """Real pins cannot be driven."""


@dataclass
class Mocks:
    """The handles that the desktop panel and the headless commands have on simulated parts."""

    drive: Callable[[str, bool], None] = _no_pins
    leds: Callable[[], Sequence[float]] = tuple
    oled: Callable[[], tuple[tuple[int, int], bytes] | None] = lambda: None
    flames: Callable[[], Sequence[bool]] | None = None
    set_flame: Callable[[int, bool], None] | None = None  # By its place from 0.
    ring: Callable[[], Sequence[tuple[int, int, int]]] | None = None


class Device:
    def __init__(self, config: Config, options: Options, games: Mapping[str, AnyGame], clock: Clock) -> None:
        self.config, self.options, self.clock = config, options, clock
        self._lock = _take_folder(options.data)
        # The flag counts as the config's value, so the menu can overrule it and nothing remembers it.
        settings = config.settings if options.phones is None else replace(config.settings, phones=True)
        self.table = Table(options.data, games, settings, clock, options.seed)
        commands.install(self.table)
        self.table.resume_latest()
        self.console = Console(self.table)
        self.menus = self.console.menus
        self.loop = Loop(clock, self.console)
        for part in (BurnDown(self.table, self.console), Deadlines(self.table), Upkeep(self.table)):
            self.loop.add(part)
        self.mocks = Mocks()
        self.plugs: dict[str, Callable[[bool], None]] = {}  # For `unplug` and `replug`.
        # What a headless reply says under `hardware`, and beside it.
        self.hardware: dict[str, Callable[[], object]] = {
            "leds": lambda: 0,
            "oled": lambda: "absent",
            "bridge": lambda: "absent",
            "bridge_candles": lambda: 0,
        }
        self.extras: dict[str, Callable[[], object]] = {}

    def connect_parts(self) -> None:
        """Everything but the screen. These imports are slow, so they wait until the first frame is up."""
        from votive.app.drivers import pins as wire_hardware

        wire_hardware.connect(self)
        with self.optional("Sound"):
            from votive.app.drivers import sound as wire_sound

            wire_sound.connect(self)
        if self.options.bridge or self.config.bridge.port:
            with self.optional("The Pico"):
                from votive.app.drivers import pico as wire_bridge

                wire_bridge.connect(self)
        # Last, so that every other output has had its turn before any page is served.
        with self.optional("Phones"):
            from votive.app.drivers import phones as wire_phones

            wire_phones.connect(self)
        self.loop.turn()

    @contextmanager
    def optional(self, part: str) -> Iterator[None]:
        """A broken library or a bug costs only this part. A bad flag's Refusal still ends the start."""
        try:
            yield
        except Refusal:
            raise
        except Exception:
            log.exception("%s could not start", part)
            self.table.say(f"{part} could not start. Play goes on; the log has more.")

    def close(self) -> None:
        self.loop.close()
        self.table.close()
        self._lock()


def _take_folder(data: Path) -> Callable[[], None]:
    """Make the data folder ours alone, and return the way to let it go."""
    import filelock

    lock = filelock.FileLock(data / "lock", timeout=0, thread_local=False)
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except filelock.Timeout:
        raise Refusal(
            f"Another Votive is playing from {data}. Stop it, or give another --data-dir."
        ) from None
    except OSError as error:
        if not data.is_dir():
            raise Refusal(
                f"{data} cannot be the data folder: {error.strerror}. Give another --data-dir."
            ) from error
        # An SD card that has turned read-only must not stop the night.
        log.warning("%s cannot be written: %s", data, error.strerror)
    return lock.release
