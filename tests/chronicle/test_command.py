import json
import subprocess

from tests.support.rig import VOTIVE, Rig


def votive_export(data, *options):
    command = [*VOTIVE, "export", "--data-dir", data, *options]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_it_exports_the_latest_game_during_play_or_a_numbered_one(rig):
    rig.do("new claus-manor players=Ann", "new ten-candles players=Zoë", "roll who=Zoë")
    latest = json.loads(votive_export(rig.options.data, "--format", "json").stdout)
    assert (latest["game"], latest["rolls"], latest["players"][0]["name"]) == ("ten-candles", 1, "Zoë")
    assert votive_export(rig.options.data, "--game", "1", "--format", "Markdown").stdout.startswith(
        "# Claus Manor"
    )
    assert rig.do("undo")["saved"]


def test_it_changes_nothing_in_the_data_folder(tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    with Rig(tmp_path) as rig:
        rig.do("new ten-candles players=Ann")
    before = files()
    assert votive_export(tmp_path).stdout.startswith("<!doctype html>")
    assert files() == before


def test_a_missing_game_is_one_plain_message(rig, tmp_path):
    rig.do("new ten-candles players=Ann")
    for done, cause in (
        (votive_export(tmp_path / "nowhere"), "No game is stored"),
        (votive_export(rig.options.data, "--game", "9"), "There is no game 9"),
    ):
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert cause in done.stderr
    assert not (tmp_path / "nowhere").exists()
