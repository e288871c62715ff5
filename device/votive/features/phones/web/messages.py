"""A player's own last message: sending it, and hearing it back. Nobody else's is served here."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from votive.core import limits
from votive.core.language import Message, tr
from votive.core.refusal import refusing_os_errors, require
from votive.features.phones.api import Api
from votive.features.phones.forms import Stale
from votive.features.phones.seating.keys import Phone
from votive.features.phones.seating.seats import NotYours
from votive.features.phones.web import bodies, replies
from votive.features.phones.web.access import charge_extra
from votive.voice import codec
from votive.voice.recordings import Recordings, new_name, owner_key

NOT_STORED = Message("The message cannot be stored: {cause}. Check the disk.")


class MessageRoutes:
    def __init__(self, api: Api) -> None:
        self._seats, self._call = api.seats, api.calls.call
        self._table, self._clock = api.context.table, api.context.clock
        self._converting = asyncio.Lock()  # One conversion at a time leaves a Pi enough for the flames.
        self._arriving: dict[Phone, asyncio.Timeout] = {}
        self.routes = [
            Route("/message", self.describe),
            Route("/message", self.receive, methods=["POST"]),
            Route("/message/audio", self.play),
        ]

    async def describe(self, request: Request) -> Response:
        recordings, name = await self._call(self._message, request.state.phone)
        seconds = round(recordings[name].seconds, 1) if name else None
        return replies.json({"kept": bool(name), "seconds": seconds, "name": name})

    async def play(self, request: Request) -> Response:
        recordings, name = await self._call(self._message, request.state.phone)
        return await replies.wav(request, partial(recordings.sound, name), tr("You have left no message."))

    async def receive(self, request: Request) -> Response:
        speaker = await self._call(self._speaker, request.state.phone)
        charge_extra(request)
        with refusing_os_errors(NOT_STORED), tempfile.TemporaryDirectory(prefix="votive-") as folder:
            await self._read(request, upload := Path(folder, "upload"))
            async with self._converting:
                sound = await run_in_threadpool(codec.message_from, upload)
        if not await request.is_disconnected():  # Or its sender has cancelled it.
            await self._call(self._keep, request.state.phone, speaker, sound)
        return await self.describe(request)

    async def _read(self, request: Request, upload: Path) -> None:
        """A phone's new upload ends its earlier one, which has most likely stalled."""
        phone = request.state.phone
        if (earlier := self._arriving.get(phone)) and not earlier.expired():
            earlier.reschedule(0)
        limit = self._arriving[phone] = asyncio.timeout(bodies.UPLOAD_SECONDS)
        too_big = tr(
            "A recording has at most {size} MB. Send a smaller file.", size=limits.RECORDING_BYTES // 2**20
        )
        try:
            with upload.open("wb") as file:
                await bodies.read(request, file.write, limits.RECORDING_BYTES, limit, too_big)
        finally:
            if self._arriving.get(phone) is limit:
                del self._arriving[phone]

    # On the loop's thread

    def _speaker(self, phone: Phone) -> tuple[str, str]:
        """The keys of the game and of the player that a last message from this phone belongs to."""
        actor = self._seats.seated(phone)
        if actor.role != "player":
            raise NotYours(tr("A last message is sent from a player's seat."))
        wanted = self._table.view().last_messages in ("open", "record")
        require(wanted, tr("No last message can be left now."))
        return self._table.game_key, owner_key(self._table.player_id(actor.name))

    def _message(self, phone: Phone) -> tuple[Recordings, str]:
        """Where this player's last message is kept, and its name if there is one."""
        recordings = self._table.recordings
        return recordings, next(iter(recordings.messages(self._speaker(phone)[1])), "")

    def _keep(self, phone: Phone, speaker: tuple[str, str], sound: bytes) -> None:
        if self._speaker(phone) != speaker:
            raise Stale(tr("The table has changed games since you began. Send it again."))
        with self._table.editing() as journal:
            journal.recordings.add_message(new_name(), speaker[1], sound, self._clock.wall())
