import json
import subprocess
import sys

from tests.support.needs import ROOT
from votive import games


def test_a_hundred_kills_in_mid_action_lose_nothing_that_was_acknowledged():
    command = [sys.executable, "-m", "tests.support.torture", "--steps", "3000", "--kills", "100"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    counts = json.loads(ended.stdout)
    assert counts["kills"] == 100
    assert counts["unsaved"] > 0
    assert counts["damaged"] > 0
    assert sum(game in counts for game in games.catalog()) > 1
