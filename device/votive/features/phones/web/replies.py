"""Building replies: JSON, a sound, and a refusal."""

import base64
import hashlib
import html
import re

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from votive.features.phones.broadcast import Crowded
from votive.features.phones.forms import AlreadyPlayed, Stale
from votive.features.phones.loop_calls import Stopping
from votive.features.phones.seating.seats import NotYours
from votive.features.phones.web.page_words import language_tag
from votive.voice.recordings import Sound

STATUSES: dict[type[Exception], int] = {NotYours: 403, Stale: 409, Crowded: 503, Stopping: 503}
# A caller with no key cannot fetch a style sheet, so the content policy names this style by its hash.
_STYLE = "body{background:#000;color:#ffb04a;font:1.4rem/1.4 serif;margin:30vh 2rem;text-align:center}"
STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()


def json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


async def wav(request: Request, read: Sound, otherwise: str) -> Response:
    """Safari plays only with Range requests, which Starlette answers only for a file on disk."""
    if not (sound := await run_in_threadpool(read)):
        raise HTTPException(404, otherwise)
    headers, size = {"accept-ranges": "bytes"}, len(sound)
    asked = re.fullmatch(r"bytes=([0-9]{0,12})-([0-9]{0,12})", request.headers.get("range", ""))
    if not asked:
        return Response(sound, headers=headers, media_type="audio/wav")
    first, last = asked.groups()
    part = range(size)[int(first) : int(last or size) + 1] if first else range(size)[-int(last or 0) :]
    if not part:
        return Response(status_code=416, headers={"content-range": f"bytes */{size}"})
    headers["content-range"] = f"bytes {part[0]}-{part[-1]}/{size}"
    return Response(sound[part.start : part.stop], 206, headers, "audio/wav")


async def refused(request: Request, error: Exception) -> Response:
    """A page for a person who followed a link, and JSON for everyone else."""
    if isinstance(error, AlreadyPlayed):
        return json({"error": str(error), "played": True}, STATUSES[Stale])
    if isinstance(error, HTTPException):
        status, words = error.status_code, error.detail
    else:
        status, words = STATUSES.get(type(error), 400), str(error)
    if "text/html" not in request.headers.get("accept", ""):
        return json({"error": words}, status)
    return HTMLResponse(
        f'<!doctype html><html lang="{language_tag()}"><meta name="viewport" content="width=device-width">'
        f"<title>Votive</title><style>{_STYLE}</style><p>{html.escape(words)}",
        status,
    )
