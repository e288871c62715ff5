"""Reading what a phone sends, within limits of size and time."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from votive.core import limits
from votive.core.language import Label, tr
from votive.core.refusal import Refusal

T = TypeVar("T")

JSON_SECONDS, UPLOAD_SECONDS = 20.0, 300.0


async def read(
    request: Request, keep: Callable[[bytes], object], most: int, timeout: asyncio.Timeout, limit: Label
) -> None:
    """Hand the body to `keep`, piece by piece. `limit` is the sentence for one of over `most` bytes."""
    if int(request.headers.get("content-length", 0)) > most:
        raise HTTPException(413, str(limit))
    size = 0
    try:
        async with timeout:
            async for piece in request.stream():
                if (size := size + len(piece)) > most:
                    raise HTTPException(413, str(limit))
                keep(piece)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, tr("That did not all arrive. Send it again.")) from None


async def decode(request: Request, shape: type[T], *, with_document: bool = False) -> T:
    # This stops CSRF: a form on another site cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "Send this as application/json.")
    most, size, file_size = limits.COMMAND_BYTES, limits.COMMAND_BYTES // 1024, limits.DOCUMENT_BYTES // 1024
    if with_document:
        most += 2 * limits.DOCUMENT_BYTES  # Quotes and line ends double in JSON.
        limit = tr(
            "A request may have {size} KB, and a file in it {file} KB. Shorten it.", size=size, file=file_size
        )
    else:
        limit = f"A request may have {size} KB. Shorten it."
    body = bytearray()
    await read(request, body.extend, most, asyncio.timeout(JSON_SECONDS), limit)
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"That request cannot be read: {str(error)[:200]}.") from None


async def values(request: Request, **fields: type) -> tuple[Any, ...]:
    """Those of a JSON object that has exactly these fields, in their order."""
    shape = msgspec.defstruct("Body", fields.items(), forbid_unknown_fields=True)
    return msgspec.structs.astuple(await decode(request, shape))
