"""The radio play as an MP3 file, with its title, cover and chapters. It is never all in memory."""

import io
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from votive.background.capped import ChildFailed, call_capped
from votive.chronicle.radio import mixer, plan
from votive.core.language import tr, without_fences
from votive.core.refusal import Refusal
from votive.core.words import listed, long_date
from votive.voice import codec, wav

if TYPE_CHECKING:  # The tag's process loads this module, and needs nothing of the table.
    from votive.chronicle.snapshot import Snapshot

TAG_SECONDS = 120


def write(night: "Snapshot") -> Iterator[bytes]:
    chronicle, sections = night.chronicle, plan.Planner(night).sections()
    tags = {
        "title": plan.title(chronicle),
        "artist": without_fences(listed(dict.fromkeys(player.name for player in chronicle.players))),
        "album": chronicle.title,
        "date": chronicle.began.date().isoformat(),
    }
    chapters = [(section.title, sum(each.seconds for each in section.passages)) for section in sections]
    passages = [passage for section in sections for passage in section.passages]
    cover = (tags["title"], tags["artist"], long_date(chronicle.began), replace(night.mood, dice=()))
    try:
        yield call_capped(_tag, tags, chapters, cover, seconds=TAG_SECONDS, megabytes=codec.MEGABYTES)
        yield from mixer.as_mp3(passages, night.recordings)
    except ChildFailed as error:
        raise Refusal(tr("The radio play could not be made. Try again.")) from error


def _tag(
    tags: dict[str, str], chapters: Sequence[tuple[str, float]], cover: tuple[str, str, str, object]
) -> bytes:
    """An MP3 file with no sound in it, which is only the ID3 tag. It runs in a child process."""
    import av

    from votive.chronicle.radio.cover import SIDE, paint

    made = io.BytesIO()
    # Windows and many cars read no later version than 2.3.
    with av.open(made, "w", "mp3", container_options={"id3v2_version": "3", "write_xing": "0"}) as file:
        file.metadata.update(tags)
        file.add_stream("mp3", wav.RATE, layout="mono")
        spans = pairwise(accumulate((round(seconds * 1000) for _, seconds in chapters), initial=0))
        file.set_chapters(
            [
                {
                    "id": place,
                    "start": start,
                    "end": end,
                    "time_base": Fraction(1, 1000),
                    "metadata": {"title": chapters[place][0]},
                }
                for place, (start, end) in enumerate(spans)
            ]
        )
        picture = av.Packet(paint(*cover))
        picture.stream = file.add_mux_stream("mjpeg", width=SIDE, height=SIDE)
        picture.stream.metadata["comment"] = "Cover (front)"
        file.mux(picture)
    return made.getvalue()
