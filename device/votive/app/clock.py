"""Time. `now` never jumps and runs the table; `wall` dates the journal and times play by post."""

import time


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def wall(self) -> float:
        return time.time()


class SimulatedClock(Clock):
    """Stands still until it is moved."""

    def __init__(self, wall: float | None = None) -> None:
        self.elapsed = 0.0
        self.wall_at_start = time.time() if wall is None else wall

    def now(self) -> float:
        return self.elapsed

    def wall(self) -> float:
        return self.wall_at_start + self.elapsed
