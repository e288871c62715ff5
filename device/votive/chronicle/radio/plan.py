"""What is heard, in what order and for how long. It is read from the chronicle, and so knows no secret."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from votive.chronicle import phrases, scenes
from votive.chronicle.record import Chronicle, Line
from votive.core.language import tr
from votive.core.story import speaker
from votive.core.view import LIGHTS
from votive.core.words import headed
from votive.voice import wav
from votive.voice.ambience import ambience

if TYPE_CHECKING:  # The mixer's process loads this module, and needs nothing of the table.
    from votive.chronicle.snapshot import Snapshot

BEFORE_A_VOICE, AFTER_A_VOICE, AFTER_A_MESSAGE = 0.3, 0.8, 2.0  # Seconds.
UNDER_A_VOICE = 0.6  # The ambience's gain then. It is 1 when nobody speaks.
DARKNESS = {"draught": 0.8}
READING_SPEED = 14  # Characters a second.


class Caption(Struct, frozen=True):
    """What the table's screen shows meanwhile."""

    words: str = ""
    who: str = ""
    heading: str = ""


class Passage(Struct, frozen=True):
    """One voice or one effect, over the ambience. Passages follow each other with no gap."""

    seconds: float
    loops: dict[str, float]  # The gain that each loop of the ambience fades to. Any other fades out.
    caption: Caption = Caption()
    effect: str = ""
    take: str = ""
    speech: tuple[float, float] = (0.0, 0.0)  # The stretch of the take that is heard, in seconds.


class Section(NamedTuple):
    """A chapter of the MP3 file."""

    title: str
    passages: list[Passage]


def title(chronicle: Chronicle) -> str:
    return chronicle.adventure or chronicle.title


class Planner(NamedTuple):
    night: "Snapshot"
    with_a_screen: bool = False  # Then a line that has words but no voice is given time to be read.

    def passages(self) -> list[Passage]:
        return [passage for section in self.sections() for passage in section.passages]

    def sections(self) -> list[Section]:
        """It reads every take, so it is not for the loop. A scene with nothing to hear is left out."""
        chronicle = self.night.chronicle
        planned: list[Section] = []
        lit = LIGHTS  # Since the latest snuff.
        for scene, truths, played in scenes.paired(chronicle.chapters):
            heading = headed(scene.title, scene.scene_title)
            if passages := self._scene([*truths, *played], scene.lights, heading):
                snuff = [Passage(3, _loops(scene.lights), effect="snuff")] if planned else []
                lit = scene.lights if planned else lit
                planned.append(Section(heading or title(chronicle), [*snuff, *passages]))
        closing_in = [Passage(5, DARKNESS, effect="snuff")] if chronicle.finished and lit else []
        if self.night.messages:
            planned.append(Section(tr("Last messages"), [*closing_in, *self._messages()]))
        elif planned:
            planned[-1].passages.extend(closing_in)
        if planned:
            planned[0].passages.insert(0, Passage(4, _loops(LIGHTS), Caption(title(chronicle)), "match"))
            planned[-1].passages.append(Passage(3, {}))
        return planned

    def _scene(self, lines: list[Line], lit: int, heading: str) -> list[Passage]:
        """Nothing, if all that it has is effects."""
        passages: list[Passage] = []
        for line in (line for line in lines if line.stands):
            caption, loops = Caption(line.words, speaker(line.who), heading), _loops(lit)
            if line.number and (take := self.night.voices.get(line.number)):
                passages.append(self._voice(take, lit, caption, AFTER_A_VOICE))
            elif line.words and self.with_a_screen:
                passages.append(Passage(3 + len(line.words) / READING_SPEED, loops, caption))
            elif line.kind == "death" and line.who and not (passages and passages[-1].effect):
                passages.append(Passage(4, loops, Caption(line.story, heading=heading), "knell"))
        return [] if all(passage.effect for passage in passages) else passages

    def _messages(self) -> Iterator[Passage]:
        characters = {player.name: player.character for player in phrases.cast(self.night.chronicle)}
        for name, take in self.night.messages.items():
            caption = Caption(tr("{name}'s last message", name=characters.get(name) or name))
            yield self._voice(take, 0, caption, AFTER_A_MESSAGE)

    def _voice(self, take: str, lit: int, caption: Caption, rest: float) -> Passage:
        start, end = wav.speech_in(self.night.recordings.sound(take))
        seconds = BEFORE_A_VOICE + end - start + rest
        return Passage(seconds, _loops(lit, UNDER_A_VOICE), caption, take=take, speech=(start, end))


def _loops(lit: int, gain: float = 1.0) -> dict[str, float]:
    return {name: gain * share for name, share in (ambience(lit) if lit else DARKNESS).items()}
