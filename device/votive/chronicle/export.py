"""The chronicle in each of its formats."""

from collections.abc import Iterator

import msgspec

from votive.chronicle.snapshot import Snapshot
from votive.core.language import Message, without_fences
from votive.core.refusal import require
from votive.core.words import listed, quoted

FORMATS = {  # Each with its file's ending and its media type.
    "html": ("html", "text/html"),
    "markdown": ("md", "text/markdown"),
    "json": ("json", "application/json"),
}
ALL_FORMATS = FORMATS | {"mp3": ("mp3", "audio/mpeg")}  # The texts, and the radio play.
NO_VOICES = Message(
    "This game has no voices to hear, so there is no radio play. The chronicle has its story."
)


def render(snapshot: Snapshot, format: str) -> Iterator[bytes]:
    """A piece at a time. What cannot be made is refused at once; all other work waits for the reader."""
    require(format in ALL_FORMATS, f"A chronicle comes as {listed(ALL_FORMATS, 'or')}, not {quoted(format)}.")
    require(format != "mp3" or snapshot.has_voices, NO_VOICES)
    return _pieces(snapshot, format)


def _pieces(snapshot: Snapshot, format: str) -> Iterator[bytes]:
    if format == "json":
        text = msgspec.json.format(msgspec.json.encode(snapshot.chronicle).decode())
        yield f"{without_fences(text)}\n".encode()
    elif format == "markdown":
        from votive.chronicle import markdown

        yield markdown.write(snapshot.chronicle, snapshot.mood).encode()
    elif format == "mp3":
        from votive.chronicle.radio import mp3

        yield from mp3.write(snapshot)
    else:
        from votive.chronicle import web_page

        yield from web_page.write(snapshot)
