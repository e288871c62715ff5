"""`scripts/run`, `scripts/setup` and `scripts/test`, with a stand-in for the environment's Python."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.needs import ROOT, not_on_windows

pytestmark = not_on_windows("the stand-in is a shell script.")

PYTHON = """#!/bin/sh
[ "$2" = pip ] || { printf '%s\\n' "$PWD" "$@"; cat; exit 7; }
for wanted; do :; done
echo "$wanted" >>installs
! grep -qxF "$wanted" broken
"""


def executable(path, script):
    path.write_text(script)
    path.chmod(0o755)
    return path


@pytest.fixture
def clone(tmp_path):
    for folder in ("scripts", "assets", "firmware_bridge/pico", ".venv/bin"):
        (tmp_path / folder).mkdir(parents=True)
    for file in ("run", "setup", "test", "environment.py", "scratch.py"):
        shutil.copy(ROOT / "scripts" / file, tmp_path / "scripts")
    executable(tmp_path / ".venv/bin/python", PYTHON)
    (tmp_path / "broken").touch()
    return tmp_path


def run(script, *arguments, **options):
    command = [sys.executable, "-S", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.fixture
def setup(clone):
    def set_up(*extra, broken=()):
        """Whether it succeeded, and what it asked pip for."""
        (clone / "broken").write_text("\n".join(broken))
        (clone / "installs").write_text("")
        done = run(clone / "scripts/setup", *extra)
        return done.returncode == 0, (clone / "installs").read_text().split()

    return set_up


def test_the_first_run_installs_speech_and_the_second_nothing(setup):
    assert setup() == (True, [".[speech]"])
    assert setup() == (True, [])


def test_speech_that_will_not_install_stops_no_game_and_is_tried_again_only_when_asked(setup):
    assert setup(broken=[".[speech]"]) == (True, [".[speech]", "."])
    assert setup() == (True, [])
    assert setup("speech") == (True, [".[speech]"])


def test_a_first_run_with_no_network_is_tried_again_whole(setup):
    assert setup(broken=[".[speech]", "."]) == (False, [".[speech]", "."])
    assert setup() == (True, [".[speech]"])


def test_a_changed_asset_is_installed_again(setup, clone):
    assert setup("dev") == (True, [".[dev]"])
    (clone / "assets/bell.ogg").write_text("A new sound")
    assert setup("dev") == (True, [".[dev]"])


def test_run_hands_over_its_folder_its_arguments_its_input_and_its_status(clone):
    ended = run(clone / "scripts/run", "export", "a night", cwd=clone / "assets", input="show")
    folder, *_, command, argument, typed = ended.stdout.splitlines()
    assert (folder, command, argument, typed) == (str(clone / "assets"), "export", "a night", "show")
    assert ended.returncode == 7


def test_the_tests_run_from_the_root_with_their_tools(clone):
    ended = run(clone / "scripts/test", "-k", "dice", cwd=clone / "assets", input="")
    folder, _, module, *_, last = ended.stdout.splitlines()
    assert (folder, module, last, ended.returncode) == (str(clone), "pytest", "dice", 7)
    assert (clone / "installs").read_text().split() == [".[dev]"]


def test_an_old_python_can_read_the_scripts_and_says_what_is_needed(clone):
    for script in (clone / "scripts").iterdir():
        ast.parse(script.read_text(), feature_version=(3, 7))
    shutil.rmtree(clone / ".venv")
    old = executable(clone / "python3.9", "#!/bin/sh\nexit 1\n")
    code = f"import sys, environment; sys.executable = {str(old)!r}; environment.set_up()"
    ended = run("-c", code, cwd=clone / "scripts", env=os.environ | {"PATH": str(clone), "PYTHON": ""})
    assert (ended.returncode, ended.stderr[:33]) == (1, "Votive needs Python 3.11 or later")
