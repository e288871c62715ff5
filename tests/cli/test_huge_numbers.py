"""Wherever a file takes a value, a huge number is refused in words."""

import re

import pytest
from msgspec.structs import fields

from tests.support.needs import ROOT
from votive.app.config import Config, load
from votive.core.refusal import Refusal
from votive.games.candle_in_the_dark import sheet_file
from votive_bridge.firmware import FirmwareError, complete_config

HUGE = ["0x" + "f" * 5_000, "0o" + "7" * 6_000, "0b" + "1" * 20_000, "9" * 5_000, "-" + "9" * 400]
HUGE += [f"[[{HUGE[0]}]]", f"{{ a = {HUGE[0]} }}"]
LARGE = [str(2**63), str(2**64 - 1), "1e308", "1e999", "nan"]


@pytest.mark.parametrize("number", HUGE + LARGE, ids=lambda number: number[:6])
def test_in_a_config(tmp_path, number):
    for table in fields(Config):
        for key in fields(table.type):
            (tmp_path / "config").write_text(f"[{table.name}]\n{key.name} = {number}")
            with pytest.raises(Refusal, match="digits" if number in HUGE else key.name):
                load(tmp_path / "config")


@pytest.mark.parametrize("number", HUGE + LARGE, ids=lambda number: number[:6])
def test_in_a_sheet(number):
    sheet = (ROOT / "tests/scenarios/sheets/scholar.toml").read_text("utf-8")
    values = list(re.finditer(r"(?m)^[^#\n]*= (.*)", sheet))
    assert len(values) > 20
    for value in values:
        with pytest.raises(Refusal, match="digits" if number in HUGE else "must be|cannot be"):
            sheet_file.read(sheet[: value.start(1)] + number + sheet[value.end(1) :])


@pytest.mark.parametrize("number", HUGE[:4], ids=lambda number: number[:6])
def test_in_the_picos_config(number):
    with pytest.raises(FirmwareError):
        complete_config(f"RING_PIN = {number}")
