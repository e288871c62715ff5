"""Where faces come from: the queue that scripts fill, and then chance."""

import random

from votive.core.refusal import require


class DiceSource:
    def __init__(self, seed: int | None = None) -> None:
        self.queue: list[int] = []
        self._seed = seed

    def chance(self, occasion: object) -> random.Random:
        """With a seed, each occasion has a stream of its own, so a refused move disturbs no later one."""
        return random.SystemRandom() if self._seed is None else random.Random(f"{self._seed}/{occasion}")

    def shake(self, occasion: object) -> "Draw":
        return Draw(self, occasion)


class Draw:
    """The dice for one move. The queue is untouched until `keep`."""

    def __init__(self, cup: DiceSource, occasion: object) -> None:
        self._cup, self._chance, self._taken = cup, cup.chance(occasion), 0

    def __call__(self, sides: int) -> int:
        if self._taken == len(self._cup.queue):
            return self._chance.randint(1, sides)
        face = self._cup.queue[self._taken]
        require(
            face <= sides, f"The queued face {face} is not on a d{sides}. Empty the queue with: dice clear"
        )
        self._taken += 1
        return face

    def keep(self) -> None:
        del self._cup.queue[: self._taken]
