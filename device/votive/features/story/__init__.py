"""The story in voices: spoken lines, dictation, last messages, and hearing them again."""

from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features import machine
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.sound.outputs import NO_SPEAKER
from votive.features.sound.player import NoSpeaker, Player
from votive.features.story.consent import Consent, Rows
from votive.features.story.dictation import Dictation
from votive.features.story.in_the_dark import InTheDark
from votive.features.story.last_messages import LastMessages
from votive.features.story.listening import Listening
from votive.features.story.model_fetch import ModelFetch
from votive.features.story.reader import StoryPage
from votive.features.story.recorder import Recorder
from votive.features.story.spoken_lines import SpokenLines
from votive.features.story.tellers import Tellers
from votive.features.story.words import Words
from votive.speech.transcriber import Transcriber
from votive.voice.microphone import RealMicrophone
from votive.voice.simulated_microphone import SimulatedMicrophone


def build(context: Context) -> Iterator[Part]:
    microphone = RealMicrophone(context.clock.now, context.put, context.say)
    cards: Rows = tuple
    if context.on_a_pi and machine.on_the_console():
        from votive.features.story.microphone_choice import MicrophoneChoice

        yield (choice := MicrophoneChoice(context, microphone))
        cards = choice.rows
    yield from _parts(context, microphone, cards)


def build_headless(context: Context) -> Iterator[Part]:
    return _parts(context, SimulatedMicrophone(context.clock.now, context.put), cards=tuple)


def _parts(context: Context, microphone: RealMicrophone | SimulatedMicrophone, cards: Rows) -> Iterator[Part]:
    simulated = isinstance(microphone, SimulatedMicrophone)
    player = context.find(Player) or Player(context, NoSpeaker(NO_SPEAKER))
    recorder, tellers = Recorder(context, microphone), Tellers(context, microphone)
    transcriber = Transcriber(context.put, context.say)
    fetch = ModelFetch(context, transcriber, may_download=not simulated)
    purposes = (SpokenLines(context, recorder, tellers), Dictation(context, recorder, transcriber))
    yield from (
        recorder,
        LastMessages(context, recorder, player),
        InTheDark(context, player, simulated=simulated),
        tellers,
        Consent(context, microphone, cards, fetch.offer),
        Listening(context, recorder, player, purposes),
        Words(context, transcriber),
        transcriber,
        fetch,
        StoryPage(context, player),
        microphone,
    )


FEATURE = Feature(Message("Voices"), build, build_headless, doctor=f"{__name__}.doctor")
