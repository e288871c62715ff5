"""A Pi's speakers and microphones. ALSA's default is card 0: the jack on a Pi 4, and HDMI on a Pi 5."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from votive.core.language import Message
from votive.features import machine
from votive.storage.small_file import SmallFile

CARDS = Path("/proc/asound/cards")
NODES = Path("/dev/snd")
CONNECTORS = Path("/sys/class/drm")
ALSA_CONFIG = Path("/etc/asound.conf")
CHOICE_FILE, MICROPHONE_FILE = "speaker.json", "microphone.json"
NO_SPEAKER = Message("No speaker was found. Plug one in, or listen in the chronicle.")

_VARIABLE = "AUDIODEV"
# As in " 2 [USB            ]: USB-Audio - Jabra SPEAK 510 USB".
_CARD = re.compile(r"^ ?(?P<number>\d+) \[(?P<id>\S+) *\]: (?P<driver>.*?) - (?P<name>.*)$", re.MULTILINE)
_HDMI = re.compile(r"vc4hdmi(?P<port>\d?)")


class Kind(IntEnum):
    """The likeliest to be heard comes first."""

    DEFAULT = auto()  # Listed only when its owner has set it.
    USB = auto()
    BOARD = auto()  # A sound card on the header.
    HDMI = auto()
    JACK = auto()  # The Pi cannot tell whether anything is in it.
    GAMEPAD = auto()  # Sony's have a socket for a headset, and so pass for USB speakers.


_OUR_NAMES = {Kind.DEFAULT: Message("The system's default"), Kind.JACK: Message("Headphone jack")}


class SoundCard(NamedTuple):
    kind: Kind
    name: str
    device: str  # ALSA's name for it.

    @property
    def label(self) -> str:
        """Its name, for players."""
        return str(_OUR_NAMES.get(self.kind, self.name))


class Choice(Struct, frozen=True):
    """The device that was chosen in the menu, if one was."""

    device: str = ""


DEFAULT = SoundCard(Kind.DEFAULT, _OUR_NAMES[Kind.DEFAULT].text, "default")


def chosen(file: Path) -> str:
    return (SmallFile(file, Choice, lambda: None).value or Choice()).device


def available(chosen: str = "") -> list[SoundCard]:
    """What is plugged in, in the order to try."""
    return sorted(_cards("p"), key=lambda output: (output.device != chosen, output.kind))


def microphones(chosen: str, speaker: SoundCard | None) -> list[SoundCard]:
    """The cards that record, in the order to try."""
    speakers = available()

    def doubts(card: SoundCard) -> tuple[int, ...]:
        may_be_an_empty_socket = card in speakers
        owners = (card.device != chosen, card != DEFAULT)
        return (*owners, may_be_an_empty_socket, card.kind is Kind.GAMEPAD, card != speaker, card.kind)

    return sorted(_cards("c"), key=doubts)


@contextmanager
def selected(output: SoundCard) -> Iterator[None]:
    """Make this SDL's default, but only for a moment: the microphone's processes must not inherit it."""
    before = os.environ.get(_VARIABLE)
    if output != DEFAULT:
        os.environ[_VARIABLE] = output.device
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(_VARIABLE, None)
        else:
            os.environ[_VARIABLE] = before


def _default_is_set() -> bool:
    another_driver = os.environ.get("SDL_AUDIODRIVER", "alsa").lower() != "alsa"
    return another_driver or _VARIABLE in os.environ or bool(machine.read(ALSA_CONFIG))


def _cards(direction: Literal["p", "c"]) -> Iterator[SoundCard]:
    """Those for playback, or for capture. A new card is out of reach until udev has seen to it."""
    for card in _CARD.finditer(machine.read(CARDS)):
        if os.access(NODES / f"pcmC{card['number']}D0{direction}", os.W_OK) and (output := _output(card)):
            yield output
    if _default_is_set():
        yield DEFAULT


def _output(card: re.Match[str]) -> SoundCard | None:
    # SDL's own names are for the bare hardware, and HDMI's takes no ordinary samples.
    device, name = f"sysdefault:CARD={card['id']}", card["name"].strip()
    if hdmi := _HDMI.fullmatch(card["id"]):
        statuses = CONNECTORS.glob(f"card*-HDMI-A-{int(hdmi['port'] or 0) + 1}/status")
        connected = any(machine.read(status) == "connected" for status in statuses)
        return SoundCard(Kind.HDMI, f"HDMI {hdmi['port']}".strip(), device) if connected else None
    if card["id"] == "Headphones" and card["driver"].startswith("bcm2835"):
        return SoundCard(Kind.JACK, _OUR_NAMES[Kind.JACK].text, device)
    if card["driver"] == "USB-Audio":
        return SoundCard(Kind.GAMEPAD if "Wireless Controller" in name else Kind.USB, name, device)
    return SoundCard(Kind.BOARD, name, device)
