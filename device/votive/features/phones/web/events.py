"""One page's server-sent events. Only the latest state is kept, so a stalled page holds nobody up."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from votive.core import language
from votive.features.phones.seating.keys import Phone
from votive.features.phones.web import page_words

HEARTBEAT = 5.0  # A page that hears nothing for longer reconnects.


class EventStream(StreamingResponse):
    """Any thread may call `send` and `end`, which return at once."""

    def __init__(self, phone: Phone, public: bool, on_close: Callable[["EventStream"], None]) -> None:
        """A `public` stream is for the table page: whoever opened it, it shows no secret."""
        headers = {"content-type": "text/event-stream", "x-accel-buffering": "no"}
        super().__init__(self._events(), headers=headers)
        self.phone, self.public, self._on_close = phone, public, on_close
        self._loop, self._changed = asyncio.get_running_loop(), asyncio.Event()
        self._latest: deque[bytes] = deque(maxlen=1)
        self._ended = False

    def send(self, state: bytes) -> None:
        self._latest.append(state)
        self._wake()

    def end(self) -> None:
        self._ended = True
        self._wake()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._on_close(self)

    async def _events(self) -> AsyncIterator[bytes]:
        page_language = language.ENGLISH  # Those words came with the page.
        while not self._ended:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await self._changed.wait()
            self._changed.clear()
            event = b"data: %b\n\n" % self._latest.pop() if self._latest else b"event: alive\ndata:\n\n"
            if page_language != language.current():
                page_language = language.current()
                yield b"event: words\ndata: %b\n\n" % page_words.translated()
            yield event

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._changed.set)
