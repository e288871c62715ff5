"""Adding an adventure, looking through it, and its sheet. Only the GM's page hears of any of it."""

import asyncio

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from votive.adventures import files, sheet
from votive.adventures.choices import section_id
from votive.core import limits
from votive.core.language import tr
from votive.core.part import Change
from votive.core.refusal import required
from votive.features.phones.api import Api
from votive.features.phones.web import bodies, replies
from votive.features.phones.web.access import charge_extra
from votive.table import adventure_copy


class AdventureRoutes:
    def __init__(self, api: Api) -> None:
        self._context, self._seats, self._call = api.context, api.seats, api.calls.call
        self._library = api.context.table.adventures
        self._adding = asyncio.Lock()  # A Pi has the memory for one file at a time.
        self.routes = [
            Route("/sheet", self.sheet),
            Route("/adventures", self.look),
            Route("/adventures", self.add, methods=["POST"]),
            Route("/adventures/move", self.move, methods=["POST"]),
            Route("/adventures/approve", self.approve, methods=["POST"]),
        ]

    async def sheet(self, request: Request) -> Response:
        """That of the adventure named, or else of the open game's."""
        await self._gm_only(request)
        name, table = request.query_params.get("name"), self._context.table
        tonights = await self._call(lambda: adventure_copy.of(table.notes))

        def write() -> str:
            found = self._library.named(name) if name else tonights
            return sheet.html(required(found, tr("This game has no adventure.")))

        policy = {"content-security-policy": f"{sheet.POLICY}; frame-ancestors 'none'"}
        return HTMLResponse(await run_in_threadpool(write), headers=policy)

    async def look(self, request: Request) -> Response:
        """The list of them, with the whole of the one that is named."""
        await self._gm_only(request)
        return await self._reply(request.query_params.get("name", ""))

    async def add(self, request: Request) -> Response:
        await self._gm_only(request)
        charge_extra(request)
        raw, query = bytearray(), request.query_params
        limit = asyncio.timeout(bodies.UPLOAD_SECONDS)
        await bodies.read(request, raw.extend, limits.ADVENTURE_BYTES, limit, files.too_big())
        file, replacing = query.get("file", ""), query.get("replacing", "")
        async with self._adding:
            added = await run_in_threadpool(self._library.add, file, bytes(raw), replacing=replacing)
        return await self._changed(added.name, added.news)

    async def move(self, request: Request) -> Response:
        await self._gm_only(request)
        name, section, public = await bodies.values(request, name=str, section=str, public=bool)
        await self._call(self._library.move, name, section, public)
        return await self._changed(name)

    async def approve(self, request: Request) -> Response:
        await self._gm_only(request)
        name, review_id = await bodies.values(request, name=str, id=str)
        await self._call(self._library.approve, name, review_id)
        return await self._changed(name)

    async def _gm_only(self, request: Request) -> None:
        await self._call(self._seats.seated, request.state.phone, "gm")

    async def _changed(self, name: str, news: str = "") -> Response:
        await self._call(self._context.announce, Change.NOTE)  # Open forms list the adventures.
        return await self._reply(name, news)

    async def _reply(self, name: str, news: str = "") -> Response:
        return replies.json(await run_in_threadpool(self._described, name) | {"news": news})

    def _described(self, name: str) -> dict[str, object]:
        names, unreviewed = self._library.own_names(), self._library.unreviewed()
        games = {id: game.title for id, game in self._context.games.items()}
        listing: dict[str, object] = {
            "adventures": [{"name": each, "approved": each not in unreviewed} for each in names],
            "sheets": [
                {"name": each, "title": entry.translated_title or each, "game": games.get(entry.game, "")}
                for each, entry in self._library.entries().items()
            ],
        }
        if name not in names:
            return listing
        outline, review_id, approved = self._library.review(name)
        sections = [
            {
                "id": section_id(each),
                "title": each.title,
                "public": each.public,
                "movable": each.movable,
                "table": each.table_rows,
                "gm": each.gm_rows,
            }
            for each in outline.sections
        ]
        review = {"name": name, "id": review_id, "approved": approved, "title": outline.title}
        return listing | {"review": review | {"cautions": outline.cautions(), "sections": sections}}
