"""How the server's thread reaches the table: it queues a call for the loop, and awaits the result."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, ParamSpec, TypeVar

from votive.core.language import tr
from votive.core.refusal import Refusal

T = TypeVar("T")
P = ParamSpec("P")


class Stopping(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("The table is switching phones off, so that was not done."))


class LoopCalls:
    def __init__(self, put: Callable[[Callable[[], object]], None]) -> None:
        self._put = put
        self._waiting: set[Future[Any]] = set()
        self._closed = False

    async def call(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        result: Future[T] = Future()
        self._waiting.add(result)  # Before the check, so that `close` cannot miss it.
        result.add_done_callback(self._waiting.discard)
        if self._closed:
            raise Stopping
        self._put(partial(_run, partial(work, *args, **kwargs), result))
        return await asyncio.wrap_future(result)

    def close(self) -> None:
        """Refuse every waiting call, since the loop is about to block until the server has stopped."""
        self._closed = True
        for result in self._waiting.copy():
            if result.set_running_or_notify_cancel():
                result.set_exception(Stopping())


def _run(work: Callable[[], T], result: Future[T]) -> None:
    if not result.done() and result.set_running_or_notify_cancel():
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
