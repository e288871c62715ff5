"""The real clock, and the one that scripts and tests move by hand."""

import time


class SystemClock:
    def now(self) -> float:
        return time.monotonic()

    def wall(self) -> float:
        return time.time()


class SimulatedClock:
    """Stands still until it is moved."""

    def __init__(self, wall: float | None = None) -> None:
        self.elapsed = 0.0
        self.wall_at_start = time.time() if wall is None else wall

    def now(self) -> float:
        return self.elapsed

    def wall(self) -> float:
        return self.wall_at_start + self.elapsed
