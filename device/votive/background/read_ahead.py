"""A slow generator, run one item ahead on a thread."""

from collections.abc import Generator
from concurrent.futures import Future
from functools import partial

from votive.background.threads import in_thread


class ReadAhead:
    def __init__(self, parts: Generator[bytes, None, None]) -> None:
        self._parts = parts
        self._next = self._begin_a_part()

    @property
    def ready(self) -> bool:
        return self._next.done()

    def take(self) -> bytes | None:
        """The part that is `ready`. None at the end, or if the generator has failed."""
        made, self._next = self._next, self._begin_a_part()
        return None if made.exception() else made.result()

    def close(self) -> None:
        self._next.add_done_callback(lambda _: in_thread(self._parts.close))

    def _begin_a_part(self) -> Future[bytes | None]:
        return in_thread(partial(next, self._parts, None))
