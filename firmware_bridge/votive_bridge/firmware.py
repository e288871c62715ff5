"""Putting the firmware on a board."""

import ast
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from importlib.resources import files
from pathlib import Path
from typing import Any

from votive_bridge.protocol import BUTTONS, CANDLES

FREE_PINS = (*range(23), 26, 27, 28)
ANALOGUE_PINS = (26, 27, 28)
MOST_PIXELS = 60  # Any more take too long to send between two looks at the buttons.
FLASH_SECONDS = 120


class FirmwareError(Exception):
    """Its message is for the person at the keyboard."""


def default_config() -> str:
    return files("votive_pico").joinpath("config.py").read_text(encoding="utf-8")


def complete_config(text: str) -> str:
    """A whole, checked config file. A mistake found on the board would have nobody to tell."""
    values = _assignments(default_config())
    for name, value in _assignments(text).items():
        if name not in values:
            raise FirmwareError(f"There is no setting {name}. The settings are {', '.join(values)}.")
        values[name] = value
    _check_parts(values)
    _check_pins(values)
    return "".join(f"{name} = {value!r}\n" for name, value in values.items())


def _assignments(text: str) -> dict[str, Any]:
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError) as error:
        raise FirmwareError(f"That is not Python: {error}.".replace("<unknown>, ", "")) from error
    values = {}
    for statement in statements:
        problem = FirmwareError(f"Line {statement.lineno} must be NAME = a plain value.")
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                try:
                    values[name] = ast.literal_eval(value)
                    repr(values[name])  # A number with thousands of digits cannot be written out.
                except (ValueError, TypeError) as error:
                    raise problem from error
            case _:
                raise problem
    return values


def _check_parts(values: dict[str, Any]) -> None:
    def require(condition: object, otherwise: str) -> None:
        if not condition:
            raise FirmwareError(otherwise)

    pixels, buttons = values["RING_PIXELS"], values["BUTTON_PINS"]
    signal, select, modules = values["MUX_SIGNAL_PIN"], values["MUX_SELECT_PINS"], values["FLAME_PINS"]
    require(
        values["RING_PIN"] is None or (type(pixels) is int and CANDLES <= pixels <= MOST_PIXELS),
        f"RING_PIXELS must be from {CANDLES} to {MOST_PIXELS}.",
    )
    require(isinstance(buttons, dict), 'BUTTON_PINS must look like {"roll": 2}, or be {}.')
    for name in buttons:
        require(name in BUTTONS, f"There is no button {name!r}. The buttons are {', '.join(BUTTONS)}.")
    require(
        isinstance(modules, (tuple, list)) and len(modules) in (0, CANDLES),
        f"FLAME_PINS must list {CANDLES} pins, or be ().",
    )
    if signal is not None:
        require(not modules, "Set MUX_SIGNAL_PIN to None to use FLAME_PINS.")
        require(signal in ANALOGUE_PINS, "MUX_SIGNAL_PIN must be 26, 27 or 28, or None.")
        require(isinstance(select, (tuple, list)) and len(select) == 4, "MUX_SELECT_PINS must list 4 pins.")


def _check_pins(values: dict[str, Any]) -> None:
    pins = [*values["BUTTON_PINS"].values(), *values["FLAME_PINS"]]
    if values["RING_PIN"] is not None:
        pins.append(values["RING_PIN"])
    if values["MUX_SIGNAL_PIN"] is not None:
        pins += [values["MUX_SIGNAL_PIN"], *values["MUX_SELECT_PINS"]]
    for pin in pins:
        if type(pin) is not int or pin not in FREE_PINS:
            raise FirmwareError(f"A Pico has no free pin {pin!r}. Use GP numbers 0 to 22 and 26 to 28.")
    for pin, uses in Counter(pins).items():
        if uses > 1:
            raise FirmwareError(f"GP{pin} is given to {uses} things.")


def lay_out(folder: Path, config: str) -> None:
    """Fill `folder` with the board's files."""
    for package in ("votive_pico", "votive_bridge"):
        (folder / package).mkdir(parents=True)
    for name in ("__init__.py", "protocol.py"):
        (folder / "votive_bridge" / name).write_bytes(files("votive_bridge").joinpath(name).read_bytes())
    for source in files("votive_pico").iterdir():
        if source.name.endswith(".py") and source.name != "config.py":
            (folder / "votive_pico" / source.name).write_bytes(source.read_bytes())
    shutil.move(folder / "votive_pico" / "main.py", folder)
    (folder / "config.py").write_text(config, encoding="utf-8")


def flash(port: str, config: str | None) -> None:
    """Copy the firmware over and restart the board. Without `config`, a board that has one keeps it."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lay_out(folder, default_config() if config is None else complete_config(config))
        names = ["votive_bridge", "votive_pico", "config.py", "main.py"]
        if config is None and "RING_PIN" in _mpremote(port, folder, "exec", _PRINT_CONFIG):
            names.remove("config.py")
        _mpremote(port, folder, "cp", "-r", *names, ":", "+", "reset")


_PRINT_CONFIG = "import os\nif 'config.py' in os.listdir(): print(open('config.py').read())"


def _mpremote(port: str, folder: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}", *arguments]
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=FLASH_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise FirmwareError(f"The board on {port} stopped answering. Replug it and try again.") from error
    if done.returncode:
        *_, cause = ["no reason given", *(done.stderr.strip() or done.stdout.strip()).splitlines()]
        raise FirmwareError(
            f"Could not flash the board on {port} ({cause}). Check that it has MicroPython; see docs/pico.md."
        )
    return done.stdout
