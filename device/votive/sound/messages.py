"""Where last messages are kept, and how one is brought in from an audio file."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from votive.core import limits
from votive.core.language import plural, tr
from votive.core.refusal import Refusal, require
from votive.core.words import fold, listed
from votive.sound import wav

SHORTEST = 0.25  # Seconds. Less is a slip of the finger.
CONVERSION_SECONDS = 90
ENDINGS = ("m4a", "mp3", "wav", "aac", "amr", "caf", "flac", "ogg", "opus", "qta", "webm")
DEMUXERS = "mov,mp3,wav,aac,amr,caf,flac,ogg,matroska"  # ffmpeg's names for those. None follows a link.


def too_big() -> str:
    return tr("A recording has at most {size} MB. Send a smaller file.", size=limits.RECORDING_BYTES // 2**20)


def folder_for(data: Path, number: int) -> Path:
    """Beside the game's journal, where it also keeps the number from going to another game."""
    return data / "games" / f"{number:04}.messages"


class Takes:
    """One player's recordings. The microphone writes only to `draft`, so no fault can spoil `kept`."""

    def __init__(self, folder: Path, player_id: str) -> None:
        stem = hashlib.sha256(fold(player_id).encode()).hexdigest()[:16]
        self.kept, self.draft = folder / f"{stem}.wav", folder / f"{stem}-draft.wav"

    @property
    def message(self) -> Path | None:
        """The take that counts: the kept one, or else a first take, even one that was cut off."""
        return next((take for take in (self.kept, self.draft) if wav.seconds(take) >= SHORTEST), None)

    @property
    def retake(self) -> Path | None:
        """A newer take that waits to be kept or discarded."""
        return self.draft if self.message == self.kept and wav.seconds(self.draft) >= SHORTEST else None

    def settle(self) -> None:
        """A first take needs no verdict."""
        if self.message == self.draft:
            self.keep()

    def blank(self) -> Path:
        """Make way for a new take, and say where it goes."""
        self.settle()
        with on_disk():
            self.draft.parent.mkdir(parents=True, exist_ok=True)
            self.draft.unlink(missing_ok=True)
        return self.draft

    def keep(self) -> None:
        with on_disk():
            self.draft.replace(self.kept)

    def discard(self) -> None:
        with on_disk():
            self.draft.unlink(missing_ok=True)

    def erase(self) -> None:
        self.discard()
        with on_disk():
            self.kept.unlink(missing_ok=True)


def import_audio(source: Path, folder: Path, player_id: str) -> None:
    """Make an audio file this player's message. It blocks, and a Refusal leaves the earlier take alone."""
    ffmpeg = shutil.which("ffmpeg")
    if ffmpeg is None:
        raise Refusal(tr("Votive needs ffmpeg to read audio files. Install it, or record at the table."))
    with on_disk():
        require(source.stat().st_size <= limits.RECORDING_BYTES, too_big())
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            decoded = Path(scratch, "decoded.wav")
            _decode(ffmpeg, source, decoded)
            length = wav.seconds(decoded)
            require(
                length >= SHORTEST, tr("That recording is empty, or too short to hear. Send a longer one.")
            )
            require(
                length <= limits.RECORDING_SECONDS + 0.5,  # Encoders pad the end a little.
                plural(
                    limits.RECORDING_SECONDS // 60,
                    "A recording lasts at most {count} minute. Send a shorter one.",
                    "A recording lasts at most {count} minutes. Send a shorter one.",
                ),
            )
            require(
                not wav.silent(decoded), tr("That recording is silent. Check the microphone, and try again.")
            )
            takes = Takes(folder, player_id)
            wav.master(decoded, takes.kept)
            takes.discard()


def _decode(ffmpeg: str, source: Path, target: Path) -> None:
    # A spatial Voice Memo has two tracks, and ffmpeg can read only the plain one.
    for track in (0, 1):
        if _decode_track(ffmpeg, source, track, target):
            return
        room = shutil.disk_usage(target).free >= wav.BYTES_A_SECOND
        require(room, tr("The message cannot be stored: the disk is full."))
    raise Refusal(
        # Translators: {kinds} is a list such as "m4a, mp3 or wav".
        tr(
            "That file holds no sound that Votive can read. Send an {kinds} file.",
            kinds=listed(ENDINGS, "or"),
        )
    )


def _decode_track(ffmpeg: str, source: Path, track: int, target: Path) -> bool:
    # The whitelists keep a playlist in disguise from naming other files or hosts.
    command = [
        *(ffmpeg, "-nostdin", "-loglevel", "error", "-threads", "1"),
        *("-protocol_whitelist", "file", "-format_whitelist", DEMUXERS, "-i", f"file:{source.absolute()}"),
        *(
            "-map",
            f"0:a:{track}",
            "-t",
            str(limits.RECORDING_SECONDS + 1),
            "-fs",
            str(limits.RECORDING_BYTES),
        ),
        *("-ac", "1", "-ar", str(wav.RATE), "-f", "s16le", "pipe:1"),
    ]
    with target.open("wb") as file:
        wav.extend(file, b"")
        try:
            done = subprocess.run(command, stdout=file, stderr=subprocess.DEVNULL, timeout=CONVERSION_SECONDS)
        except subprocess.TimeoutExpired:
            raise Refusal(tr("That file took too long to read. Send a shorter or simpler one.")) from None
    return not done.returncode


@contextmanager
def on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            tr("The message cannot be stored: {cause}. Check the disk.", cause=error.strerror)
        ) from error
