import random
import subprocess

import pytest

from tests.support import needs
from tests.support.audio import peak, read_take, tone, write_take
from votive.core import limits
from votive.core.refusal import Refusal
from votive.sound import messages, wav
from votive.sound.messages import Takes, folder_for, import_audio

pytestmark = pytest.mark.long


@pytest.fixture
def folder(tmp_path):
    return folder_for(tmp_path, 1)


@pytest.fixture
def encode(tmp_path):
    ffmpeg = needs.program("ffmpeg", "it converts the messages that phones send")

    def encode(ending, source="sine=440:d=1", *options):
        """Named as an upload is: with no hint of its format."""
        file = tmp_path / f"sent.{ending}"
        subprocess.run([ffmpeg, "-v", "error", "-f", "lavfi", "-i", source, *options, file], check=True)
        return file.rename(tmp_path / "upload")

    return encode


@pytest.fixture
def refused(folder, encode):
    def refused(source):
        kept = write_take(Takes(folder, "Ann").kept, tone(1))
        earlier = kept.read_bytes()
        with pytest.raises(Refusal) as refusal:
            import_audio(source, folder, "Ann")
        assert (list(folder.iterdir()), kept.read_bytes()) == ([kept], earlier)
        return str(refusal.value)

    return refused


@pytest.mark.parametrize("ending", ["m4a", "webm", "ogg", "mp3", "wav", "aac", "caf", "flac", "opus", "mov"])
def test_each_format_becomes_the_players_message(folder, encode, ending):
    takes = Takes(folder, "Ann")
    write_take(takes.draft, tone(3))
    import_audio(encode(ending), folder, "ANN")
    assert wav.seconds(takes.message) == pytest.approx(1, abs=0.1)
    assert 0.4 < peak(read_take(takes.message)) < 0.6
    assert list(folder.iterdir()) == [takes.kept]


@pytest.mark.parametrize("content", [b"", b"Dear finder,", b"RIFF\0\0\0\0WAVEfmt "])
def test_what_is_not_audio_is_refused(tmp_path, refused, content):
    (tmp_path / "upload").write_bytes(content)
    assert "m4a, mp3, wav, aac, amr, caf, flac, ogg, opus, qta or webm" in refused(tmp_path / "upload")


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile other.aac\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.aac\n#EXT-X-ENDLIST\n",
    ],
)
@pytest.mark.parametrize("name", ["upload", "upload.m3u8", "upload.aac"])
def test_a_playlist_cannot_bring_in_another_file(tmp_path, encode, refused, playlist, name):
    encode("aac").rename(tmp_path / "other.aac")
    (tmp_path / name).write_text(playlist)
    assert "m4a" in refused(tmp_path / name)


@pytest.mark.parametrize(("magic", "kind", "size"), [(b"#!AMR\n", b"\x3c", 31), (b"#!AMR-WB\n", b"\x14", 32)])
def test_amr_is_read_in_both_its_widths(tmp_path, folder, encode, magic, kind, size):
    """Debian's ffmpeg cannot write AMR, so these are fifty well-formed frames of noise."""
    chance = random.Random(1)
    (tmp_path / "upload").write_bytes(magic + b"".join(kind + chance.randbytes(size) for _ in range(50)))
    import_audio(tmp_path / "upload", folder, "Ann")
    assert wav.seconds(Takes(folder, "Ann").kept) == pytest.approx(1, abs=0.1)


def test_a_lossless_caf_is_read(folder, encode):
    import_audio(encode("caf", "sine=440:d=1", "-c:a", "alac"), folder, "Ann")
    assert wav.seconds(Takes(folder, "Ann").kept) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("spatial", [0, 1])
def test_a_quicktime_memo_is_read_by_its_plain_track(folder, encode, spatial):
    tracks = ("-map", "0", "-map", "0", f"-c:a:{spatial}", "pcm_s16le", f"-c:a:{1 - spatial}", "aac")
    memo = encode("mov", "sine=440:d=1", *tracks)
    assert memo.read_bytes().count(b"sowt") == 1
    memo.write_bytes(memo.read_bytes().replace(b"sowt", b"apac"))
    import_audio(memo, folder, "Ann")
    assert 0.4 < peak(read_take(Takes(folder, "Ann").kept)) < 0.6


@pytest.mark.parametrize("ending", ["wav", "m4a", "opus"])
@pytest.mark.parametrize("source", ["anullsrc=d=2", "anoisesrc=d=2:a=0.0005:seed=1"])
def test_a_silent_recording_is_refused(encode, refused, ending, source):
    assert "is silent" in refused(encode(ending, source))


def test_one_whisper_in_a_long_silence_is_kept(folder, encode):
    import_audio(encode("wav", "sine=440:d=0.3,volume=0.08,adelay=5000"), folder, "Ann")
    assert peak(read_take(Takes(folder, "Ann").kept)) > 0.01


def test_a_silent_film_and_an_unlisted_format_are_refused(encode, refused):
    assert "no sound" in refused(encode("mov", "color=s=16x16:d=1"))
    assert "no sound" in refused(encode("au"))


def test_each_limit_is_named(tmp_path, encode, refused):
    assert "too short" in refused(encode("wav", "sine=440:d=0.1"))
    assert "3 minutes" in refused(encode("wav", "sine=440:d=182:r=4000"))
    (tmp_path / "large").write_bytes(bytes(limits.RECORDING_BYTES + 1))
    assert "25 MB" in refused(tmp_path / "large")


def test_a_conversion_that_drags_on_is_ended(encode, refused, monkeypatch):
    monkeypatch.setattr(messages, "CONVERSION_SECONDS", 0)
    assert "too long" in refused(encode("ogg"))


def test_without_ffmpeg_it_says_what_to_install(encode, refused, monkeypatch):
    upload = encode("wav")
    monkeypatch.setenv("PATH", "")
    assert "ffmpeg" in refused(upload)


def test_no_name_reaches_the_file_system(folder):
    names = ("../../up", "a/b", "CON", "..", "灯" * 40, "Ann")
    files = {Takes(folder, name).kept for name in names}
    assert len(files) == len(names)
    assert all(file.parent == folder and file.stem.isalnum() and file.stem.isascii() for file in files)


def test_a_first_take_that_was_cut_off_counts_and_outlives_the_next_attempt(folder):
    takes = Takes(folder, "Ann")
    write_take(takes.draft, tone(1))
    assert (takes.message, takes.retake) == (takes.draft, None)
    write_take(takes.blank(), tone(0.1))
    assert (read_take(takes.message), takes.retake) == (tone(1), None)


def test_a_new_game_never_inherits_the_messages_of_a_deleted_one(rig):
    write_take(Takes(folder_for(rig.options.data, 7), "Ann").kept, tone(1))
    rig.do("new ten-candles players=Ann")
    assert rig.table.game_number == 8
