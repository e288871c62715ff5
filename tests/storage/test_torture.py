import json
import subprocess
import sys

import pytest

from tests.support.needs import ROOT
from votive import games


@pytest.mark.long
def test_a_hundred_kills_in_mid_action_lose_nothing_that_was_acknowledged():
    command = [sys.executable, "-m", "tests.support.torture", "--steps", "3000", "--kills", "100"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    counts = json.loads(ended.stdout)
    assert counts["kills"] == 100
    mishaps = ("unsaved", "damaged", "deleted", "swapped", "locked", "restarted_in_a_pause")
    recoveries = ("saved_after_delete", "saved_after_swap", "saved_after_unlock")
    assert [name for name in (*mishaps, *recoveries) if not counts.get(name)] == []
    assert sum(game in counts for game in games.catalog()) > 1
