import pytest

from tests.support.process import run
from tests.support.rig import Rig
from votive.app.config import Config, load
from votive.core.refusal import Refusal
from votive.core.settings import Settings

CLEAN = '[settings]\nbrightness = 4\nlayout = "flat"\nreal_dice = true\n\n[oled]\naddress = 0x3D\n'


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "votive.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(tmp_path / "votive.toml")

    return read


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace('"flat"', "“Flat”"),
        CLEAN.replace("[settings]", "[Settings]").replace("real_dice", "Real-Dice"),
        CLEAN.replace("true", '"yes"').replace("4", '"4"').replace("0x3D", '"0x3d"'),
        CLEAN.replace("true", "True").replace("4", "4.0"),
    ],
)
def test_a_config_as_people_save_it_reads_like_a_clean_one(read, typed):
    assert read(typed) == read(CLEAN) != Config()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[settings]\nbrightnes = 3", ["[settings]", "brightnes", "Did you mean brightness?"]),
        ("volume = 3", ["volume", "Move it under [settings]"]),
        ("[colours]\nred = 1", ["colours", "settings"]),
        ("[settings]\nvolume = 11", ["[settings] volume", "11", "from 0 to 10"]),
        ("[settings]\nlayout = 'round'", ["layout", '"flat"', '"upright"']),
        ("[settings]\nmute = 'perhaps'", ["mute", "true or false"]),
        ("[settings]\nmute = true\nMute = false", ["mute is given twice"]),
        ("settings = 3", ["[settings]"]),
        ("[pins]\nroll = 99", ["[pins] roll", "0 to 27", "false"]),
        ("[pins]\nroll = 5", ["roll and burn", "GPIO 5"]),
        ("[settings\n", ["ine 1"]),
        ("#" * 300_000, ["256 KB"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_names_the_file_the_key_and_the_fix(read, content, words):
    with pytest.raises(Refusal) as refused:
        read(content)
    assert [word for word in ("votive.toml", *words) if word not in str(refused.value)] == []


def test_a_missing_config_exits_2_with_one_plain_line(tmp_path):
    ended = run("play", "--headless", "--data-dir", tmp_path, "--config", tmp_path / "none.toml")
    assert ended.returncode == 2
    assert len(ended.stderr.splitlines()) == 1
    assert "none.toml" in ended.stderr


def test_a_setting_changed_at_the_table_holds_until_the_config_is_edited(tmp_path):
    with Rig(tmp_path) as rig:
        rig.do("set volume=2 brightness=2")
    with Rig(tmp_path, config=Config(Settings(volume=9))) as rig:
        assert (rig.table.settings.volume, rig.table.settings.brightness) == (9, 2)
