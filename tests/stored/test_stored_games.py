"""Games stored by earlier releases. Never regenerate these files: they are the promise."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.process import run
from tests.support.rig import Rig
from votive import games

STORED = sorted(Path(__file__).parent.glob("format-*/*.sqlite3"))


def holds(facts, recorded):
    """Later releases may add facts."""
    if isinstance(recorded, dict):
        return all(key in facts and holds(facts[key], value) for key, value in recorded.items())
    return json.loads(json.dumps(facts)) == recorded


def test_every_game_has_one():
    assert {json.loads(path.with_suffix(".json").read_text("utf-8"))["game"] for path in STORED} == set(
        games.catalog()
    )


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_game_opens_whole(path, tmp_path):
    recorded = json.loads(path.with_suffix(".json").read_text("utf-8"))
    (tmp_path / "games").mkdir()
    shutil.copyfile(path, tmp_path / "games" / "0001.sqlite3")
    assert run("export", "--data-dir", tmp_path, "--format", "html").returncode == 0
    with Rig(tmp_path) as rig:
        assert rig.display.notice == ""
        assert rig.table.record().notes.items() >= recorded["notes"].items()
        *standing, undone = recorded["facts"]
        assert holds(rig.do("redo")["facts"], undone)
        for facts in reversed(standing):
            assert holds(rig.do("undo")["facts"], facts)
        rig.refuse("undo")
