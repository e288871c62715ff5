"""Converting sound with `av`, which a real table runs only in a child process. Call it from a thread."""

import io
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from votive.background.capped import ChildFailed, ChildTimedOut, call_capped, stream_capped
from votive.core import limits
from votive.core.language import plural, tr
from votive.core.refusal import Refusal, require
from votive.core.words import listed
from votive.voice import wav
from votive.voice.recordings import SHORTEST_MESSAGE

if TYPE_CHECKING:
    from av import AudioFrame

ENDINGS = ("m4a", "mp3", "wav", "aac", "amr", "caf", "flac", "ogg", "opus", "qta", "webm")
DEMUXERS = "mov,mp3,wav,aac,amr,caf,flac,ogg,matroska"  # FFmpeg's names for those. None follows a link.
# Kilobits a second, each with a sample rate that so few bits can fill.
MP3_RATES = {48: 22_050, 40: 22_050, 32: 22_050, 24: 16_000, 16: 16_000, 8: 8_000}
DECODING_SECONDS, ENCODING_SECONDS = 90, 300
MEGABYTES = 400
MUSIC_RATE = 44_100
MUSIC_PART = 4 * MUSIC_RATE * 4  # Bytes: four seconds of 16-bit stereo.


def message_from(file: Path) -> bytes:
    """Any audio file that a phone makes, as a mastered WAV file. Raises a Refusal that says what is wrong."""
    try:
        sound, silent = call_capped(_decode, str(file), seconds=DECODING_SECONDS, megabytes=MEGABYTES)
    except ChildTimedOut:
        raise Refusal(tr("That file took too long to read. Send a shorter or simpler one.")) from None
    except ChildFailed:
        kinds = listed(ENDINGS, "or")
        # Translators: {kinds} is a list such as "m4a, mp3 or wav".
        advice = tr("That file holds no sound that Votive can read. Send an {kinds} file.", kinds=kinds)
        raise Refusal(advice) from None
    seconds = wav.seconds(len(sound))
    require(
        seconds >= SHORTEST_MESSAGE, tr("That recording is empty, or too short to hear. Send a longer one.")
    )
    require(
        seconds <= limits.RECORDING_SECONDS + 0.5,  # Encoders pad the end a little.
        plural(
            limits.RECORDING_SECONDS // 60,
            "A recording lasts at most {count} minute. Send a shorter one.",
            "A recording lasts at most {count} minutes. Send a shorter one.",
        ),
    )
    require(not silent, tr("That recording is silent. Check the microphone, and try again."))
    return sound


def music_from(file: Path) -> Generator[bytes, None, None]:
    """Stereo samples, in parts. The last of several is MUSIC_PART long. Raises ChildFailed."""
    return stream_capped(_decode_music, [str(file)], megabytes=MEGABYTES)


def as_mp3(sounds: Sequence[tuple[bytes, int]]) -> list[bytes]:
    """Each WAV file at its bit rate, which is one of MP3_RATES. Raises ChildFailed."""
    return call_capped(_encode_all, sounds, seconds=ENCODING_SECONDS, megabytes=MEGABYTES)


def samples_from(file: Path) -> bytes:
    """In a voice's form, but not mastered. It loads `av` into this process, so it is for headless mode."""
    return b"".join(_samples(str(file), DEMUXERS, "mono", wav.RATE))


def resampled(sound: bytes, rate: int) -> bytes:
    """A WAV file's samples at another rate. It loads `av`, so it is for child processes."""
    import av

    resampler, samples = av.AudioResampler("s16", "mono", rate), wav.samples_of(sound)
    frames = [*resampler.resample(frame_of(samples)), *resampler.resample(None)] if samples else []
    return b"".join(map(samples_in, frames))


# The rest runs in the child.


def _decode(file: str) -> tuple[bytes, bool]:
    """The sound, cut just past the longest that is allowed, and whether it is silent."""
    samples = bytearray()
    for more in _samples(file, DEMUXERS, "mono", wav.RATE):
        samples += more
        if wav.seconds(len(samples)) > limits.RECORDING_SECONDS + 1:
            break
    return wav.mastered(bytes(samples)), wav.silent(bytes(samples))


def _decode_music(files: Iterator[str]) -> Iterator[bytes]:
    samples = bytearray()
    with suppress(Exception):  # A damaged file plays as far as it can. With no samples, it is reported.
        for more in _samples(next(files), f"{DEMUXERS},aiff,asf", "stereo", MUSIC_RATE):
            samples += more
            if len(samples) >= 3 * MUSIC_PART:
                yield bytes(samples[:MUSIC_PART])
                del samples[:MUSIC_PART]
    if len(samples) >= 2 * MUSIC_PART:
        yield bytes(samples[:-MUSIC_PART])
        del samples[:-MUSIC_PART]
    yield bytes(samples)


def _samples(file: str, demuxers: str, layout: str, rate: int) -> Iterator[bytes]:
    import av

    # The whitelists keep a playlist in disguise from naming other files or hosts.
    options = {"format_whitelist": demuxers, "protocol_whitelist": "file"}
    with av.open(f"file:{file}", options=options, metadata_errors="ignore") as source:
        # A spatial Voice Memo has two tracks, and only the plain one has a decoder.
        track = next(track for track in source.streams.audio if track.codec_context)
        resampler = av.AudioResampler("s16", layout, rate)
        for packet in source.demux(track):
            with suppress(av.InvalidDataError):  # A damaged packet costs only its own moment.
                for frame in packet.decode():
                    yield b"".join(map(samples_in, resampler.resample(frame)))


def _encode_all(sounds: Sequence[tuple[bytes, int]]) -> list[bytes]:
    return [_encode(sound, kilobits) if wav.samples_of(sound) else b"" for sound, kilobits in sounds]


def _encode(sound: bytes, kilobits: int) -> bytes:
    import av

    made = io.BytesIO()
    with av.open(made, "w", "mp3") as target:
        track = target.add_stream("mp3", MP3_RATES[kilobits], layout="mono", bit_rate=kilobits * 1000)
        target.mux([*track.encode(frame_of(wav.samples_of(sound))), *track.encode(None)])
    return made.getvalue()


def frame_of(samples: bytes, start: int = 0) -> "AudioFrame":
    """`start` counts the samples that came before these."""
    import av

    frame = av.AudioFrame("s16", "mono", len(samples) // 2)
    frame.sample_rate, frame.pts = wav.RATE, start
    frame.planes[0].update(samples)
    return frame


def samples_in(frame: "AudioFrame") -> bytes:
    return bytes(frame.planes[0])[: 2 * frame.samples * frame.layout.nb_channels]  # A plane is padded.
