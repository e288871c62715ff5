from pathlib import Path

import pytest

MILL = Path(__file__).parents[1] / "scenarios/adventures/the-dry-mill.md"


@pytest.fixture
def mill():
    return MILL.read_text(encoding="utf-8")


@pytest.fixture
def stocked(rig):
    """A table whose library holds The Dry Mill."""
    rig.do(f"add-adventure file='{MILL}'")
    return rig
