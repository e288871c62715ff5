"""What the table hears: the speaker, effects, music, and recordings being played."""

from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features import machine
from votive.features.context import Context
from votive.features.feature import Feature
from votive.features.sound.music import Music
from votive.features.sound.player import NoSpeaker, Player
from votive.features.sound.soundscape import Soundscape

NO_PLAYING = "Headless mode makes no sound. Every voice plays in the HTML chronicle."


def build(context: Context) -> Iterator[Part]:
    from votive.features.sound.card_level import CardLevel
    from votive.features.sound.speaker import Speaker
    from votive.features.sound.speaker_choice import SpeakerChoice

    if context.on_a_pi and machine.on_the_console():
        yield (choice := SpeakerChoice(context))
        speaker = choice.speaker
        yield CardLevel(speaker)
    else:  # A desktop has its own way to choose.
        speaker = Speaker(context.say)
    player = Player(context, speaker)
    music = Music(context, speaker)
    yield from (music, speaker, player, Soundscape(speaker, player, music))


def build_headless(context: Context) -> Part:
    return Player(context, NoSpeaker(NO_PLAYING))


FEATURE = Feature(Message("Sound"), build, build_headless, doctor=f"{__name__}.doctor")
