"""The routes, as docs/formats.md lists them. Each reads a request, asks the loop's thread, and replies."""

import mimetypes
from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from votive.chronicle import export
from votive.core.language import tr
from votive.core.refusal import Refusal, require
from votive.core.words import sentences
from votive.features.phones import desk, story
from votive.features.phones.api import Api
from votive.features.phones.broadcast import Broadcast
from votive.features.phones.forms import Drafted, Sent
from votive.features.phones.seating.keys import Phone, phone_of, same
from votive.features.phones.web import bodies, page_words, replies
from votive.features.phones.web.access import COOKIE, NO_KEY, AccessMiddleware, charge_extra
from votive.features.phones.web.adventures import AdventureRoutes
from votive.features.phones.web.events import EventStream
from votive.features.phones.web.messages import MessageRoutes

COOKIE_SECONDS = 365 * 86_400

# Windows takes these types from its registry, where they are often wrong. Browsers then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def application(api: Api, broadcast: Broadcast) -> ASGIApp:
    handlers = dict.fromkeys((Refusal, HTTPException), replies.refused)
    app = Starlette(routes=Routes(api, broadcast).routes, exception_handlers=handlers)
    app.router.redirect_slashes = False
    return AccessMiddleware(app, api.seats.keys, api.address)


class Routes:
    def __init__(self, api: Api, broadcast: Broadcast) -> None:
        self._api, self._broadcast, self._call = api, broadcast, api.calls.call
        self._seats, self._keys = api.seats, api.seats.keys
        self._files = StaticFiles(
            directory=str(page_words.FOLDER), packages=[("font_source_serif_pro", "files")]
        )
        post = partial(Route, methods=["POST"])
        self.routes = [
            Route("/join/{key}", self.join),
            Route("/gm/{key}", self.gm),
            Route("/", self.page),
            Route("/table", self.page),
            Route("/static/{name}", self.file),
            Route("/events", self.events),
            Route("/state", self.state),
            Route("/pages", self.pages),
            Route("/story", self.story),
            Route("/news", self.news),
            Route("/voice/{name}", self.voice),
            Route("/chronicle", self.chronicle),
            Route("/played", self.played),
            post("/draft", self.draft),
            post("/act", self.act),
            post("/ask", self.ask),
            post("/leave", self.leave),
            self._for_the_gm("/answer", api.answer, code=str, yes=bool),
            self._for_the_gm("/free", api.seats.free, seat=str),
            self._for_the_gm("/pin", partial(desk.pin, api.context.table), line=str, pinned=bool),
            self._for_the_gm("/sound", partial(desk.play_sound, api.context), label=str),
            *MessageRoutes(api).routes,
            *AdventureRoutes(api).routes,
        ]

    async def join(self, request: Request) -> Response:
        return self._let_in(request, self._keys.company.key)[1]

    async def gm(self, request: Request) -> Response:
        if self._seats.by_post:
            phone, reply = self._let_in(request, self._keys.gm_key)
        elif ticket := self._keys.ticket:
            phone, reply = self._let_in(request, ticket, "/#covered")
            self._keys.ticket = ""
            await self._call(self._keys.add_own_browser, phone)
        else:
            raise HTTPException(401, tr(NO_KEY))
        await self._call(self._seats.invite, phone)
        return reply

    async def page(self, request: Request) -> Response:
        return HTMLResponse(page_words.index_html())

    async def file(self, request: Request) -> Response:
        reply = await self._files.get_response(request.path_params["name"], request.scope)
        reply.headers["cache-control"] = "private, no-cache"
        return reply

    async def events(self, request: Request) -> Response:
        broadcast, put = self._broadcast, self._api.context.put
        public = "public" in request.query_params
        stream = EventStream(request.state.phone, public, lambda ended: put(partial(broadcast.remove, ended)))
        await self._call(broadcast.add, stream)
        return stream

    async def state(self, request: Request) -> Response:
        return await self._reply(lambda: self._api.state(self._seats.arrive(request.state.phone)))

    async def pages(self, request: Request) -> Response:
        without = request.query_params.get("without", "")
        return await self._reply(lambda: self._api.pages(request.state.phone, without))

    async def story(self, request: Request) -> Response:
        place = _number(request.query_params.get("part", "0"), "part must be a whole number, such as 0.")
        return await self._reply(lambda: story.part(self._api.context.table.story, place))

    async def news(self, request: Request) -> Response:
        game_key, _, rest = request.query_params.get("since", "").partition(".")
        seq = _number(rest.partition(".")[0], "since must be a revision that the state once had.")
        find = await self._call(self._api.news, request.state.phone, game_key, seq)
        return replies.json(await run_in_threadpool(find))

    async def voice(self, request: Request) -> Response:
        sound = await self._call(self._api.voice, request.path_params["name"])
        return await replies.wav(request, sound, "No line of the story has that voice now.")

    async def chronicle(self, request: Request) -> Response:
        charge_extra(request)
        format = request.query_params.get("format", "html")
        number, snapshot = await self._call(self._api.chronicle)
        pieces = export.render(snapshot, format)
        ending, kind = export.ALL_FORMATS[format]
        name = "radio-play" if format == "mp3" else "chronicle"
        headers = {"content-disposition": f'attachment; filename="{name}-{number}.{ending}"'}
        return StreamingResponse(pieces, headers=headers, media_type=kind)

    async def played(self, request: Request) -> Response:
        sent_id = request.query_params.get("id", "")
        return await self._reply(lambda: {"played": self._api.forms.played(request.state.phone, sent_id)})

    async def draft(self, request: Request) -> Response:
        drafted = await bodies.decode(request, Drafted, with_document=True)
        return await self._reply(lambda: self._api.forms.draft(request.state.phone, drafted))

    async def act(self, request: Request) -> Response:
        sent = await bodies.decode(request, Sent, with_document=True)
        return await self._reply(lambda: self._api.forms.act(request.state.phone, sent))

    async def ask(self, request: Request) -> Response:
        (seat,) = await bodies.values(request, seat=str)
        charge_extra(request)
        return await self._reply(lambda: self._seats.ask(request.state.phone, seat))

    async def leave(self, request: Request) -> Response:
        return await self._reply(lambda: self._seats.leave(request.state.phone))

    def _for_the_gm(self, path: str, work: Callable[..., None], **fields: type) -> Route:
        """A POST whose body has these fields, which are given to `work` in order."""

        def if_the_gms(phone: Phone, values: tuple[object, ...]) -> None:
            self._seats.seated(phone, "gm")
            work(*values)

        async def endpoint(request: Request) -> Response:
            values = await bodies.values(request, **fields)
            return await self._reply(partial(if_the_gms, request.state.phone, values))

        return Route(path, endpoint, methods=["POST"])

    async def _reply(self, work: Callable[[], object]) -> Response:
        """The result of `work` on the loop's thread, as JSON."""
        answer = await self._call(work)
        return replies.json({} if answer is None else answer)

    def _let_in(self, request: Request, key: str, to: str = "/") -> tuple[Phone, Response]:
        """Exchange a link's key for a cookie. A phone that has one keeps it, and so keeps its seat."""
        if not same(request.path_params["key"], key):
            raise HTTPException(401, sentences(tr("That link is not this table's."), tr(NO_KEY)))
        request.state.rates.spend(f"door {request.client and request.client.host}")
        cookie = request.cookies[COOKIE] if request.state.phone else self._keys.new_cookie()
        by_https = self._api.address.public_url == f"https://{request.headers['host']}" or (
            request.headers.get("x-forwarded-proto") == "https"
        )
        reply = RedirectResponse(to, 303)
        # Lax, since Strict would be withheld from a link that was followed from a chat.
        reply.set_cookie(COOKIE, cookie, COOKIE_SECONDS, secure=by_https, httponly=True, samesite="lax")
        return phone_of(cookie), reply


def _number(given: str, otherwise: str) -> int:
    require(given.isdecimal() and len(given) < 10, otherwise)
    return int(given)
