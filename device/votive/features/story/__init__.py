"""The story in voices: spoken lines, dictation, last messages, and hearing them again."""

from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features import machine
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.sound.outputs import NO_SPEAKER
from votive.features.sound.player import NoStream, Player
from votive.features.story.consent import Cards, Consent
from votive.features.story.dictation import Dictation
from votive.features.story.drafts import Drafts
from votive.features.story.epilogue import Epilogue
from votive.features.story.last_messages import LastMessages
from votive.features.story.listening import Listening
from votive.features.story.model_fetch import ModelFetch
from votive.features.story.reader import StoryPage
from votive.features.story.spoken_lines import SpokenLines
from votive.features.story.tellers import Tellers
from votive.features.story.words import Words
from votive.speech.transcriber import Transcriber
from votive.voice.microphone import Microphone, RealMicrophone
from votive.voice.simulated_microphone import SimulatedMicrophone


def build(context: Context) -> Iterator[Part]:
    microphone = RealMicrophone(context.clock.now, context.put, context.say)
    cards: Cards = tuple
    if context.on_a_pi and machine.on_the_console():
        from votive.features.story.microphone_choice import MicrophoneChoice

        yield (choice := MicrophoneChoice(context, microphone))
        cards = choice.rows
    yield from (*_parts(context, microphone, cards), microphone)


def build_headless(context: Context) -> Iterator[Part]:
    microphone = SimulatedMicrophone(context.clock.now, context.put)
    yield from (*_parts(context, microphone, cards=tuple), microphone)


def _parts(context: Context, microphone: Microphone, cards: Cards) -> Iterator[Part]:
    player = context.find(Player) or Player(NoStream(NO_SPEAKER), lambda: context.table.settings)
    drafts, transcriber = Drafts(context), Transcriber(context.put, context.say)
    fetch = ModelFetch(context, transcriber, may_download=isinstance(microphone, RealMicrophone))
    messages = LastMessages(context, microphone, drafts, player)
    tellers = Tellers(context, microphone)
    lines = SpokenLines(context, microphone, drafts, tellers)
    purposes = (lines, Dictation(context, microphone, drafts, transcriber))
    yield from (drafts, messages, tellers, Consent(context, microphone, cards, fetch))
    yield Listening(context, microphone, purposes, busy=lambda: messages.recording is not None)
    yield from (
        Words(context, transcriber),
        transcriber,
        fetch,
        StoryPage(context, player),
        Epilogue(context, player, simulated=isinstance(microphone, SimulatedMicrophone)),
    )


FEATURE = Feature(Message("Voices"), build, build_headless, doctor=f"{__name__}.doctor")
