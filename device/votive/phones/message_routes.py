"""A player's own last message: sending it, and hearing it back. Nobody else's is served here."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response

from votive.core import limits
from votive.core.language import tr
from votive.phones import bodies
from votive.phones.api import Api, Stale
from votive.phones.loop_calls import LoopCalls
from votive.phones.middleware import COSTLY, Rates
from votive.phones.seating.keys import Phone
from votive.sound import messages, wav

UPLOAD_SECONDS = 300.0


class MessageRoutes:
    def __init__(self, api: Api, calls: LoopCalls, rates: Rates) -> None:
        self._api, self._call, self._rates = api, calls.call, rates
        self._converting = asyncio.Lock()  # One ffmpeg at a time leaves a Pi enough for the flames.
        self._arriving: dict[Phone, asyncio.Timeout] = {}

    async def describe(self, request: Request) -> Response:
        take = await self._take(request.state.phone)
        return JSONResponse({"kept": take is not None, "seconds": take and round(wav.seconds(take), 1)})

    async def play(self, request: Request) -> Response:
        if (take := await self._take(request.state.phone)) is None:
            raise HTTPException(404, tr("You have left no message."))
        return FileResponse(take, media_type="audio/wav")

    async def receive(self, request: Request) -> Response:
        phone = request.state.phone
        game, player = await self._call(partial(self._api.speaker, phone))
        self._rates.spend(phone, COSTLY)
        with messages.on_disk(), tempfile.TemporaryDirectory(prefix="votive-") as folder:
            upload = Path(folder, "upload")
            await self._read(request, upload)
            async with self._converting:
                if await self._call(partial(self._api.speaker, phone)) != (game, player):
                    raise Stale(tr("The table has changed games since you began. Send it again."))
                await run_in_threadpool(messages.import_audio, upload, self._api.recordings(game), player)
        await self._call(self._api.message_arrived)
        return await self.describe(request)

    async def _take(self, phone: Phone) -> Path | None:
        game, player = await self._call(partial(self._api.speaker, phone))
        return await run_in_threadpool(lambda: messages.Takes(self._api.recordings(game), player).message)

    async def _read(self, request: Request, upload: Path) -> None:
        """A phone's new upload ends its earlier one, which has most likely stalled."""
        phone = request.state.phone
        if (earlier := self._arriving.get(phone)) and not earlier.expired():
            earlier.reschedule(0)
        limit = self._arriving[phone] = asyncio.timeout(UPLOAD_SECONDS)
        try:
            with upload.open("wb") as file:
                await bodies.read(request, file.write, limits.RECORDING_BYTES, limit, messages.too_big())
        finally:
            if self._arriving.get(phone) is limit:
                del self._arriving[phone]
