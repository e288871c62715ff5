import gc
import math
import os
import sys

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support import glass, pseudo  # noqa: E402
from tests.support.rig import Rig  # noqa: E402
from votive.core.language import ENGLISH  # noqa: E402
from votive.storage import catalogs  # noqa: E402

gc.set_threshold(50_000)  # With thousands of tests in memory, each collection is slow.
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that no worker is left waiting for it at the end."""
    items.sort(key=lambda item: item.path.name != "test_torture.py")


@pytest.fixture(autouse=True)
def _own_folders(tmp_path_factory, monkeypatch):
    """No test may read the config, use or fetch a speech model, or touch the games of whoever runs it."""
    home = tmp_path_factory.getbasetemp() / "home"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "data"))  # Windows has no XDG folders.
    monkeypatch.setenv("VOTIVE_MODELS", str(home / "models"))
    monkeypatch.setattr("votive.features.story.model_fetch.COMMAND", (sys.executable, "-c", ""))
    monkeypatch.delenv("VOTIVE_NETWORK_BUS", raising=False)


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    catalogs.switch_to(ENGLISH)
    if pseudo.Pseudo.was_used:
        pseudo.Pseudo.was_used = False
        pseudo.forget()


@pytest.fixture(autouse=True)
def _patient_oled(request, monkeypatch):
    """Its thread runs in real time, so a simulated clock can outrun it and find the bus blocked."""
    if not request.node.get_closest_marker("blocks_the_bus"):
        monkeypatch.setattr("votive.features.oled.part.STUCK_AFTER", math.inf)


@pytest.fixture(autouse=True)
def _quick_oled(request, monkeypatch):
    """luma's loop over each pixel would be a sixth of a typical test. The hardware's own tests keep it."""
    if request.path.parent.name not in ("hardware", "appliance"):
        monkeypatch.setattr("luma.oled.device.ssd1306.display", glass.display_quickly)


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path / "data") as rig:
        yield rig
