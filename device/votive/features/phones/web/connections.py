"""uvicorn, with the limits on connections that it lacks.

It has no timeout for a request that has begun to arrive, and its `limit_concurrency` refuses the
newcomer, so a few stalled connections could lock every phone out.
"""

import asyncio
import logging
import socket
from contextlib import suppress

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from votive.core import limits

MOST_CONNECTIONS = 200
SEND_BUFFER = 64 * 1024  # Or the kernel would queue megabytes of old states for a stalled page.
REQUEST_SECONDS = 10.0  # For each request's headers, from when the connection is free for it.
LIVE_BYTES = 4 * 1024  # A body that brings as much in that time is slow, and not stalled.
GRACE_SECONDS = 0.2  # For replies to finish at a shutdown.


class Connection(H11Protocol):
    """It is aborted if it stalls between requests. The routes time the bodies that they read."""

    _timer: asyncio.TimerHandle | None = None
    _progressed_at = 0.0
    _unsent = 0
    _body_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        sock = transport.get_extra_info("socket")
        with suppress(OSError):  # The caller has gone already.
            # asyncio leaves this off for a listener made elsewhere, and each update would wait for an ACK.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        self._restart_timer()
        self._enforce_the_limit()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._timer:
            self._timer.cancel()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.conn.their_state is h11.SEND_BODY:
            self._progressed_at = self.loop.time()
            self._body_bytes += len(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._progressed_at = self.loop.time()

    def on_response_complete(self) -> None:
        self._restart_timer()
        super().on_response_complete()

    @property
    def _serving(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(REQUEST_SECONDS, self._abort_if_stalled)
        self._progressed_at, self._body_bytes = self.loop.time(), 0
        self._unsent = self.transport.get_write_buffer_size()

    def _abort_if_stalled(self) -> None:
        if self._serving:
            return
        # Keep it while the last reply drains, or a refused upload arrives: browsers read no reply till then.
        if self.transport.get_write_buffer_size() < self._unsent or self._body_bytes >= LIVE_BYTES:
            self._restart_timer()
        else:
            self.transport.abort()

    def _enforce_the_limit(self) -> None:
        """Abort those that have been idle longest, or this new one if all the others are busy."""
        open_ones = [each for each in self.connections if isinstance(each, Connection) and each._is_open]
        if (excess := len(open_ones) - MOST_CONNECTIONS) > 0:
            idle = sorted(
                (each for each in open_ones if each._is_idle), key=lambda c: (c is self, c._progressed_at)
            )
            for connection in idle[:excess]:
                connection.transport.abort()

    @property
    def _is_open(self) -> bool:
        return not self.transport.is_closing() or self.transport.get_write_buffer_size() > 0

    @property
    def _is_idle(self) -> bool:
        in_transit = self.conn.their_state is h11.SEND_BODY or self.flow.write_paused
        if in_transit:
            return self.loop.time() - self._progressed_at >= REQUEST_SECONDS
        return not self._serving and not self.transport.get_write_buffer_size()


class Web(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        # Its warnings are all about bad requests, which must not fill an SD card.
        logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
        config = uvicorn.Config(
            app,
            http=Connection,
            loop="asyncio:SelectorEventLoop",  # Windows' usual loop hides a slow download's progress.
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # It would hold the key, and show who paused.
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=2 * limits.COMMAND_BYTES,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn would wait in vain for a page that has stopped reading its stream.
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._abort_connections)
        await super().shutdown(sockets)

    def _abort_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
