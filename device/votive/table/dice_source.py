"""Where faces come from: the queue that scripts fill, and then chance."""

import random
from collections.abc import Iterable

from votive.core.refusal import require


class DiceSource:
    def __init__(self, seed: int | None = None, queue: Iterable[int] = ()) -> None:
        self.queue = list(queue)
        self._seed = seed

    def chance(self, occasion: object) -> random.Random:
        """With a seed, each occasion has a stream of its own, so a refused move disturbs no later one."""
        return random.SystemRandom() if self._seed is None else random.Random(f"{self._seed}/{occasion}")

    def for_move(self, occasion: object) -> "MoveDice":
        return MoveDice(self.queue, self.chance(occasion))


class MoveDice:
    """The Roller for one move. The queue is untouched until `keep`."""

    def __init__(self, queue: list[int], chance: random.Random) -> None:
        self._queue, self._chance, self._taken = queue, chance, 0

    def __call__(self, sides: int) -> int:
        if self._taken == len(self._queue):
            return self._chance.randint(1, sides)
        face = self._queue[self._taken]
        require(
            face <= sides, f"The queued face {face} is not on a d{sides}. Empty the queue with: dice clear"
        )
        self._taken += 1
        return face

    def keep(self) -> None:
        del self._queue[: self._taken]
