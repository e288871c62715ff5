"""How often and how large to draw, so that a slow machine still keeps time."""

from msgspec import Struct


class Step(Struct, frozen=True):
    rate: int  # Frames a second.
    scale: float  # Of the display's width and height.


STEPS = (Step(30, 1), Step(20, 1), Step(20, 2 / 3), Step(20, 1 / 2))
_BATCH_SECONDS, _BATCH_FRAMES = 2.0, 5  # Frames are judged in batches, so one slow frame changes nothing.
_LATE = 1 / 30  # At any frame rate, since a press takes several times as long to draw as a flame.
_FAST_ENOUGH = 0.7 * _LATE  # It steps up only if a frame there should take less than this.
# Seconds of fast frames before a step up. Each step up that fails doubles the wait.
_RISE_AFTER, _RISE_AFTER_AT_MOST = 10.0, 640.0


class Pace:
    def __init__(self) -> None:
        self._index = 0
        self._smallest = 1.0
        self._scaling_helps = True
        self._took: list[float] = []
        self._since = 0.0
        self._warming = True  # A start or a new size has all its sprites to paint, so is not judged.
        self._took_when_larger: float | None = None
        self._fast_for = 0.0
        self._rise_after = _RISE_AFTER
        self._rose_at: float | None = None

    @property
    def step(self) -> Step:
        return STEPS[self._index]

    @property
    def is_slow(self) -> bool:
        return self._index > 0

    def allow(self, smallest: float) -> None:
        """Say how small this display lets the picture be."""
        self._smallest = smallest if self._scaling_helps else 1
        while self.step.scale < self._smallest:
            self._index -= 1

    def stop_scaling(self) -> None:
        self._scaling_helps = False
        self.allow(1)

    def note(self, due: float, done: float) -> None:
        """A frame that should have begun at `due` was on the display at `done`."""
        if not self._took:
            self._since = done
        self._took.append(done - due)
        if done - self._since >= _BATCH_SECONDS and len(self._took) >= _BATCH_FRAMES:
            if self._warming:
                self._warming = False
            else:
                self._judge(sorted(self._took)[len(self._took) * 3 // 4], done)
            self._took.clear()

    def _judge(self, took: float, now: float) -> None:
        when_larger, self._took_when_larger = self._took_when_larger, None
        self._fast_for = self._fast_for + _BATCH_SECONDS if self._could_rise(took) else 0
        if when_larger is not None and took > when_larger:
            self.stop_scaling()  # With no graphics chip, scaling up costs more than it saves.
        elif took > _LATE:
            self._step_down(took, now)
        elif self._fast_for >= self._rise_after:
            self._go(-1)
            self._rose_at = now

    def _could_rise(self, took: float) -> bool:
        if self._index == 0:
            return False
        above = STEPS[self._index - 1]
        return took * (above.scale / self.step.scale) ** 2 < _FAST_ENOUGH

    def _step_down(self, took: float, now: float) -> None:
        if self.step == STEPS[-1] or (below := STEPS[self._index + 1]).scale < self._smallest:
            return
        if self._rose_at is not None:
            too_soon = now - self._rose_at < _RISE_AFTER_AT_MOST
            self._rise_after = min(self._rise_after * 2, _RISE_AFTER_AT_MOST) if too_soon else _RISE_AFTER
        if below.scale < self.step.scale == 1:
            self._took_when_larger = took
        self._go(+1)
        self._rose_at = None

    def _go(self, down: int) -> None:
        before, self._index, self._fast_for = self.step, self._index + down, 0
        self._warming = self.step.scale != before.scale
