"""The radio play, as ffmpeg hears it and as mutagen reads its tags. Each voice is a tone of its own pitch."""

import io
import math
import random
import re
import subprocess
from array import array
from itertools import groupby, pairwise

import pytest
from mutagen.id3 import ID3, PictureType
from PIL import Image

from tests.support import needs
from tests.support.audio import add_line, as_wav, erase, leave_message, read_take, tone, until
from tests.support.rig import VOTIVE
from tests.support.sound import loud_rig, played  # noqa: F401
from votive import games
from votive.bench.speech import CLIP
from votive.chronicle.export import render
from votive.chronicle.radio import mixer
from votive.chronicle.radio.plan import Planner
from votive.chronicle.snapshot import Snapshot
from votive.core.refusal import Refusal
from votive.features.sound.player import Player
from votive.features.sound.speaker import Speaker
from votive.voice import codec, wav

NEW = "new ten-candles players=Ann,Bo"
TENTH = wav.RATE // 10


def mp3_of(rig):
    return b"".join(render(Snapshot(rig.table.record()), "mp3"))


def passages_of(rig):
    return Planner(Snapshot(rig.table.record())).passages()


def ffmpeg(sound, *options):
    command = [
        needs.program("ffmpeg", "it decodes and measures"),
        "-nostats",
        "-i",
        "-",
        "-vn",
        *options,
        "-",
    ]
    return subprocess.run(command, input=sound, capture_output=True, check=True)


def decoded(mp3):
    return array("h", ffmpeg(mp3, "-xerror", "-f", "s16le").stdout)


def loudness(samples):
    report = ffmpeg(as_wav(samples), "-af", "ebur128", "-f", "null").stderr.decode()
    return float(re.findall(r" I: +(\S+) LUFS", report)[-1])


def tones(samples):
    """When each voice begins, and its pitch. No effect holds a pitch at that level for half a second."""

    def pitch(start):
        window = samples[start : start + TENTH]
        rises = sum(before < 0 <= after for before, after in pairwise(window))
        return round(rises * 10, -2) if math.hypot(*window) / TENTH**0.5 > 2_500 else 0

    runs = [(hertz, list(starts)) for hertz, starts in groupby(range(0, len(samples), TENTH), pitch)]
    return [(starts[0] / wav.RATE, hertz) for hertz, starts in runs if hertz >= 500 and len(starts) >= 5]


def pitches(mp3):
    return [hertz for _, hertz in tones(decoded(mp3))]


def voice(pitch, peak=0.3):
    return tone(0.2, peak, pitch) * 5


def reach_the_end(rig):
    rig.do(*(f"kill who={name}" for name in rig.table.people))
    rig.leap(90)


def labels(rig):
    return [row.label for row in rig.display.menu.rows]


def test_each_scene_is_a_chapter_with_its_voices_and_the_last_messages_come_last(rig):
    rig.do("new ten-candles players=Ann,Zoë", "scene-title text='<b>; a=b #1'")
    leave_message(rig, "Zoë", voice(1000))
    leave_message(rig, "Ann", voice(900))
    leave_message(rig, "Ann", voice(1100), retake=True)
    add_line(rig, voice(500))
    rig.do("snuff", "close", "snuff")
    add_line(rig, voice(600), "truth")
    rig.do("close")
    add_line(rig, voice(700))
    rig.do("kill who=Ann", "kill who=Zoë")
    mp3 = mp3_of(rig)
    tags, samples = ID3(io.BytesIO(mp3)), decoded(mp3)
    assert (tags["TIT2"], tags["TPE1"]) == ("Ten Candles", "Ann and Zoë")
    (contents,) = tags.getall("CTOC")
    chapters = [tags[f"CHAP:{name}"] for name in contents.child_element_ids]
    assert [
        (
            each.sub_frames["TIT2"],
            [hertz for at, hertz in tones(samples) if each.start_time <= at * 1000 < each.end_time],
        )
        for each in chapters
    ] == [("Scene 1: <b>; a=b #1", [500]), ("Scene 3", [600, 700]), ("Last messages", [900, 1000])]
    assert chapters[-1].end_time / 1000 == pytest.approx(len(samples) / wav.RATE, abs=0.15)
    effects = [passage.effect for passage in passages_of(rig) if passage.effect]
    assert effects == ["match", "snuff", "knell", "snuff"]
    (cover,) = tags.getall("APIC")
    picture = Image.open(io.BytesIO(cover.data))
    assert (cover.type, cover.mime, picture.size) == (PictureType.COVER_FRONT, "image/jpeg", (1000, 1000))
    title, flames = (picture.convert("L").crop((0, top, 1000, top + 300)) for top in (0, 500))
    assert min(title.getextrema()[1], flames.getextrema()[1]) > 200


def test_it_keeps_the_chronicle_s_secrets(rig):
    rig.do(NEW, "snuff")
    leave_message(rig, "Ann", voice(1000))
    add_line(rig, voice(500), "truth")
    add_line(rig, voice(600), "truth")
    rig.do("strike")
    erase(rig, add_line(rig, voice(700), "truth"))
    add_line(rig, voice(800), "truth")
    rig.do("undo")
    assert pitches(mp3_of(rig)) == [500]


def test_a_voice_that_is_erased_while_the_file_is_made_is_not_in_it(rig):
    rig.do(NEW)
    takes = [add_line(rig, voice(pitch)) for pitch in (500, 600, 700)]
    pieces = render(Snapshot(rig.table.record()), "mp3")
    tag = next(pieces)
    erase(rig, takes[1])
    assert pitches(tag + b"".join(pieces)) == [500, 700]


def test_loud_and_faint_speech_come_out_alike_with_even_gaps_and_no_hole(rig):
    rig.do(NEW)
    speech, hiss = read_take(codec.message_from(CLIP)), random.Random(1)
    thump = tone(0.04, 0.9, 200)
    for gain, silence in ((1.5, 0.3), (0.3, 3), (0.03, 1), (1, 2)):
        pause = [0] * round(silence * wav.RATE)
        noisy = (round(sample * gain + hiss.gauss(0, 4)) for sample in (*pause, *speech, *pause))
        add_line(rig, thump + array("h", (max(-32_768, min(32_767, sample)) for sample in noisy)) + thump)
    samples, start, levels = decoded(mp3_of(rig)), 0, []
    for passage in passages_of(rig):
        end = start + round(passage.seconds * wav.RATE)
        if passage.take:
            levels.append(loudness(samples[start:end]))
            assert passage.seconds < len(speech) / wav.RATE + 1.8
        start = end
    assert levels == pytest.approx([-19] * 4, abs=1)
    assert max(map(abs, samples)) < 0.9 * wav.FULL_SCALE
    assert all(max(samples[at : at + TENTH]) > 20 for at in range(wav.RATE, len(samples) - wav.RATE, TENTH))


def test_trimming_keeps_a_soft_first_word_and_a_take_that_is_all_speech():
    pause = tone(1, 0.001)
    assert wav.speech_in(as_wav(pause + tone(0.2, 0.03) + pause + tone(1) + pause)) == pytest.approx(
        (0.75, 3.45)
    )
    assert wav.speech_in(as_wav(tone(1, 0.06) + tone(1))) == (0, 2)
    assert wav.speech_in(as_wav(tone(0.3))) == pytest.approx((0, 0.3))


@pytest.mark.parametrize("game", games.catalog())
def test_every_game_has_a_radio_play(rig, game):
    rig.do(f"new {game} players=Ann,Bo")
    add_line(rig, voice(500, peak=0.01))
    add_line(rig, array("h", bytes(wav.RATE)))
    add_line(rig, voice(600, peak=0.9))
    command = [*VOTIVE, "export", "--format", "mp3", "--data-dir", rig.options.data]
    mp3 = subprocess.check_output(command)
    assert pitches(mp3) == [500, 600]
    assert ID3(io.BytesIO(mp3))["TIT2"] == rig.table.view().title


def test_a_night_with_no_voices_is_refused_and_has_no_row(rig, tmp_path):
    rig.do(NEW, "remember text=Typed", f"stick {tmp_path}")
    sealed = leave_message(rig, "Ann", voice(500))
    with pytest.raises(Refusal, match="no voices"):
        render(Snapshot(rig.table.record()), "mp3")
    erase(rig, sealed)
    reach_the_end(rig)
    for menu in ("Take tonight home", "USB stick"):
        rig.choose(menu)
        assert not any("radio" in label for label in labels(rig))
        rig.hold("back")


def test_a_mixer_that_dies_is_a_refusal_and_never_a_short_file(rig, mocker):
    rig.do(NEW)
    add_line(rig, voice(500))
    started = mocker.spy(subprocess, "Popen")
    pieces = render(Snapshot(rig.table.record()), "mp3")
    next(pieces), next(pieces)
    started.spy_return.kill()
    with pytest.raises(Refusal, match="could not be made"):
        list(pieces)


@pytest.mark.parametrize("when", ["saved", "being made"])
def test_erasing_a_voice_removes_it_from_the_saved_file(rig, when):
    rig.do(NEW)
    takes = [add_line(rig, voice(pitch)) for pitch in (500, 600)]
    reach_the_end(rig)
    saved = rig.options.data / "chronicles/0001.mp3"
    rig.choose("Take tonight home", "Save the radio play")
    if when == "saved":
        until(lambda: "0001.mp3" in rig.do("show")["notice"])
        assert pitches(saved.read_bytes()) == [500, 600]
    else:
        until(lambda: any(saved.parent.glob("*")))
    erase(rig, takes[0])
    until(saved.exists, lambda: rig.do("show"))
    assert pitches(saved.read_bytes()) == [600]
    rig.do("show")
    erase(rig, takes[1])
    until(lambda: not any(saved.parent.iterdir()), lambda: rig.do("show"))


def test_it_goes_home_on_a_stick_and_never_comes_back_as_music(rig, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    rig.do(NEW, f"stick {stick}")
    add_line(rig, voice(500))
    reach_the_end(rig)
    rig.choose("Take tonight home", "Put the radio play")
    rig.expect("notice~'safe to pull'")
    (saved,) = stick.glob("Votive/Radio plays/*Ten Candles.mp3")
    assert pitches(saved.read_bytes()) == [500]
    rig.do("stick none", f"stick {stick}", "wait 5")
    assert list(rig.options.data.rglob("*.mp3")) == []


def begin_the_epilogue(rig):
    reach_the_end(rig)
    rig.choose("Play the epilogue")
    player = rig.device.parts.find(Player)
    until(lambda: player.playing, lambda: rig.do("show"))
    return player


def test_the_table_plays_the_mixer_s_own_samples(loud_rig, played):  # noqa: F811
    loud_rig.do("set volume=10")
    add_line(loud_rig, voice(500, peak=0.02))
    add_line(loud_rig, voice(600, peak=0.9))
    player = begin_the_epilogue(loud_rig)
    until(lambda: not player.playing, lambda: loud_rig.do("wait 0.1"))
    parts = list(mixer.as_sounds(passages_of(loud_rig), loud_rig.table.recordings))
    until(lambda: wav.samples_of(parts[-1]) in played.read_bytes())  # The driver writes a little behind.
    raw = played.read_bytes()
    assert [hertz for _, hertz in tones(array("h", b"".join(map(wav.samples_of, parts))))] == [500, 600]
    places = [raw.index(wav.samples_of(part)) for part in parts]
    assert places == sorted(places)


def test_erasing_a_voice_stops_the_epilogue_and_what_was_waiting_to_play(loud_rig):  # noqa: F811
    take = add_line(loud_rig, voice(500))
    begin_the_epilogue(loud_rig)
    speaker = loud_rig.device.parts.find(Speaker)
    until(lambda: not speaker.has_room, lambda: loud_rig.do("wait 0.1"))
    erase(loud_rig, take)
    loud_rig.do("show")
    assert not speaker.streaming
    assert not loud_rig.display.drift
