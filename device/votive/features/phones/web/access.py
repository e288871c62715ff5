"""What every request passes first: Host, Origin, the cookie and the rate. Every reply gets the headers."""

import socket
import time
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from votive.core.language import Message, tr
from votive.features.phones.address import Address
from votive.features.phones.seating.keys import Keys, Phone
from votive.features.phones.web.replies import STYLE_HASH, refused

COOKIE = "votive"
DOORS = ("/join/", "/gm/")  # They carry their key in the path.
NO_KEY = Message("Scan the code on the table's screen to join, or open the link that your GM sent.")
BURST, EACH_SECOND = 200.0, 20.0
COSTLY = 20  # As many plain requests as an ask, an upload or a chronicle counts for.
MOST_CALLERS = 1_024

HEADERS = {
    "content-security-policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{STYLE_HASH}'; font-src 'self'; "
        "img-src 'self'; media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Rates:
    """A token bucket for each caller."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, caller: str, cost: float = 1) -> None:
        now = self._now()
        level, then = self._buckets.pop(caller, (BURST, now))
        level = min(BURST, level + (now - then) * EACH_SECOND)
        self._buckets[caller] = (level - cost if level >= cost else level, now)
        if len(self._buckets) > MOST_CALLERS:
            del self._buckets[next(iter(self._buckets))]
        if level < cost:
            raise HTTPException(429, tr("That is too much at once. Wait a few seconds, then try again."))


def charge_extra(request: Request) -> None:
    request.state.rates.spend(request.state.phone, COSTLY)


class AccessMiddleware:
    """It gives each request that it admits a `state.phone`, which only a door may lack, and `state.rates`."""

    def __init__(self, app: ASGIApp, keys: Keys, address: Address) -> None:
        self._app, self._keys, self._rates, self._public = app, keys, Rates(), address.public_url
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local", address.host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, shut_out = Request(scope), False

        async def send_with_headers(message: Event) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def refuse(refusal: HTTPException) -> None:
            reply = await refused(request, refusal)
            await reply(scope, receive, send_with_headers)

        async def send_if_still_admitted(message: Event) -> None:
            """Another company's game may have come to the table while the request waited for the loop."""
            nonlocal shut_out
            if message["type"] == "http.response.start" and not self._has_key(request):
                shut_out = True
                await refuse(HTTPException(401, tr(NO_KEY)))
            if not shut_out:
                await send_with_headers(message)

        try:
            self._admit(request)
        except HTTPException as refusal:
            await refuse(refusal)
        else:
            await self._app(scope, receive, send_if_still_admitted)

    def _phone(self, request: Request) -> Phone | None:
        return self._keys.phone(request.cookies.get(COOKIE, ""))

    def _has_key(self, request: Request) -> bool:
        return bool(request.scope["path"].startswith(DOORS) or self._phone(request))

    def _admit(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        # Any other name could be DNS rebinding.
        names = {*self._names, request.scope["server"][0], _name(self._public.partition("//")[2])}
        if not host or _name(host) not in names - {""}:
            raise HTTPException(403, "Votive does not answer to this name. Behind a proxy, set public_url.")
        origin = request.headers.get("origin")
        if origin is not None and origin not in (f"http://{host}", self._public or None):
            raise HTTPException(403, "That came from another site. Behind a proxy, set public_url.")
        request.state.phone, request.state.rates = self._phone(request), self._rates
        if request.state.phone:
            self._rates.spend(request.state.phone)
        elif not request.scope["path"].startswith(DOORS):
            raise HTTPException(401, tr(NO_KEY))


def _name(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
