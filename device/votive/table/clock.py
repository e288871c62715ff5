"""The time, as the table needs it. The clocks themselves are in `votive.app`."""

from typing import Protocol


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that never jump. They run the table."""

    def wall(self) -> float:
        """Unix seconds. They only date the journal, and time play by post."""
