import json
import os
import re
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.appliance import kernel
from tests.support.packages import installed, lay_out, offer
from tests.support.permissions import with_mode
from tests.support.rig import Rig
from votive.app.clock import SimulatedClock
from votive.app.config import Config
from votive.cli import doctor as command
from votive.cli.doctor import doctor, wiring
from votive.core.refusal import Refusal
from votive.features import checkup
from votive.features.phones import doctor as phones
from votive.features.pico import doctor as pico
from votive.features.pins import gpio
from votive.features.pins.config import Pins
from votive.features.sound import doctor as sound
from votive.features.story import doctor as story
from votive.features.window import doctor as screen
from votive_bridge.simulator import SimulatedBoard

BARE = checkup.Checkup(Config(), Path())
PARTS = [
    "config",
    "data",
    "games",
    "screen",
    "aloud",
    "pins",
    "oled",
    "sound",
    "microphone",
    "speech",
    "bridge",
]
PARTS += ["notify", "phones"]


@pytest.fixture
def machine(tmp_path, monkeypatch, mocker):
    """A bare machine. Nothing of the real one is asked."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(command, "SERVICE_CONFIG", tmp_path / "service.toml")
    monkeypatch.setattr(phones, "NETWORKS", tmp_path / "net")
    monkeypatch.setattr(screen, "CONNECTORS", tmp_path / "drm")
    monkeypatch.setattr(screen, "CARDS", tmp_path / "dev" / "dri")

    sdl = mocker.Mock(return_value="")
    for module in (checkup, screen, sound, story):
        monkeypatch.setattr(module, "ask_sdl", sdl)

    def configure(text="", port=0):
        (tmp_path / "config.toml").write_text(f'{text}\n[phones]\nhost = "127.0.0.1"\nport = {port}')

    def run(*flags):
        files = ["--config", str(tmp_path / "config.toml"), "--data-dir", str(tmp_path / "games")]
        return CliRunner().invoke(doctor, [*files, *flags], standalone_mode=False)

    def finding(part):
        result = run("--json")
        report = json.loads(result.stdout)
        assert (
            report["ok"] == (result.return_value == 0) == all(p["status"] != "fault" for p in report["parts"])
        )
        assert all(p["fix"] for p in report["parts"] if p["status"] in ("fault", "absent"))
        return " | ".join(
            f"{p['status']}: {p['detail']} {p['fix']}" for p in report["parts"] if p["part"] == part
        )

    def program(name, script):
        if sys.platform == "win32":
            pytest.skip("Windows: the stand-in is a shell script.")
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    configure()
    return SimpleNamespace(
        configure=configure,
        run=run,
        finding=finding,
        program=program,
        picos=mocker.patch.object(pico.ports, "picos", return_value=[]),
        sdl=sdl,
    )


def test_a_bare_desktop_has_no_faults_and_is_left_untouched(machine, tmp_path):
    result = machine.run()
    assert [line.split()[0] for line in result.stdout.splitlines() if line[:1].islower()] == PARTS
    assert (result.return_value, "No faults" in result.stdout) == (0, True)
    assert not (tmp_path / "games").exists()


def test_sdl_is_really_asked_for_its_devices(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    assert [next(check(BARE)).status for check in (sound.check, story.microphone)] == ["ok", "ok"]
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    assert next(sound.check(BARE)).status == "absent"


def test_a_bad_config_and_a_bad_data_folder_are_both_reported(machine, tmp_path, mocker):
    mocker.patch.object(phones, "check", return_value=())  # It would try the default port.
    machine.configure("[pins]\nburn = 4")
    (tmp_path / "games").touch()
    assert "roll and burn are both on GPIO 4" in machine.finding("config")
    assert machine.finding("data").startswith("fault")


def test_a_broken_game_and_one_whose_id_is_taken_are_named(machine, tmp_path):
    assert machine.finding("games").startswith("ok: These load: 10acity Lite, Candle in the Dark")
    lay_out(broken := tmp_path / "train", "TITLE = ", "import nowhere\nTITLE = ")
    lay_out(twin := tmp_path / "twin")
    offer(twin, {"Ten-Candles": "votive_game_twin:GAME"})
    with installed(broken, twin):
        first, second, rest = machine.finding("games").split(" | ")
    assert first == (
        "fault: The game train is left out. ModuleNotFoundError: No module named 'nowhere' "
        "Uninstall train, or see more with: votive game check train"
    )
    assert (
        second == "fault: The game Ten-Candles is left out. Another game has that id already. Uninstall twin."
    )
    assert (rest[:2], "Ten Candles" in rest) == ("ok", True)


def test_a_well_wired_pi_is_ok(machine, pi):
    assert machine.finding("pins").startswith("ok: Raspberry Pi 5")
    assert machine.finding("oled").startswith("ok")


def test_a_taken_pin_and_a_stuck_button_are_named(machine, pi):
    pi.lgpio.busy.add(12)
    pi.lgpio.switch(5, True)
    found = machine.finding("pins")
    assert "fault: LED 1 cannot have GPIO 12" in found
    assert "fault: burn (GPIO 5) is down" in found


def test_an_oled_at_the_other_address_or_at_none(machine, pi):
    machine.configure("[oled]\naddress = 0x3D")
    assert "Set address = 0x3c" in machine.finding("oled")
    pi.oled.plug(False)
    assert "SDA to GPIO 2 and SCL to GPIO 3" in machine.finding("oled")


@pytest.mark.parametrize(("error", "fix"), [(FileNotFoundError, "do_i2c"), (PermissionError, "adduser")])
def test_an_i2c_bus_that_does_not_open(machine, pi, mocker, error, fix):
    mocker.patch("smbus2.SMBus", side_effect=error)
    assert fix in machine.finding("oled")


def test_a_pi_s_screen_from_no_driver_to_ready(machine, pi, tmp_path, mocker):
    assert "vc4-kms-v3d" in machine.finding("screen")
    status = tmp_path / "drm" / "card1-DSI-1" / "status"
    status.parent.mkdir(parents=True)
    status.write_text("disconnected\n")
    assert machine.finding("screen").startswith("absent")
    status.write_text("connected\n")
    assert "video,render" in machine.finding("screen")
    (pi.devices / "dri" / "card1").mkdir(parents=True)
    libraries = mocker.patch("ctypes.util.find_library", side_effect=lambda name: name != "gbm")
    assert "apt install libgbm1" in machine.finding("screen")
    libraries.side_effect = str
    assert "fault: The screen on DSI-1 does not open: SDL crashed or hung" in machine.finding("screen")
    machine.sdl.return_value = "Can't window GBM/EGL surfaces"
    assert "does not open: Can't window GBM" in machine.finding("screen")
    machine.sdl.return_value = "ok"
    assert machine.finding("screen").startswith("ok: A screen is connected to DSI-1")
    with Rig(tmp_path / "games"):
        assert machine.finding("screen").startswith("in-use")


def test_sdl_is_really_asked_to_open_the_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert checkup.sdl_complaint(screen._open_the_console) == ""
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    assert "no-such-driver" in checkup.sdl_complaint(screen._open_the_console)


def test_a_pi_s_doctor_names_the_speaker_that_would_be_heard(machine, pi, tmp_path, monkeypatch):
    monkeypatch.delenv("SDL_AUDIODRIVER", raising=False)
    kernel.cards(*kernel.PI_5, lit=[0])  # A monitor with no speakers.
    assert machine.finding("sound").startswith("absent")
    kernel.cards(*kernel.PI_4, kernel.SPEAKERPHONE)
    machine.sdl.side_effect = lambda _, device="": "ok" if "CARD=Headphones" in device else "busy"
    assert re.match("fault: Speakerphone does not open: busy.*ok: .*Headphone jack", machine.finding("sound"))
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "speaker.json").write_text('{"device": "sysdefault:CARD=Headphones"}')
    assert machine.finding("sound").startswith("ok: Sound goes to: Headphone jack")


def test_low_voltage_and_heat_are_faults(machine, pi):
    assert (machine.finding("voltage"), machine.finding("heat")) == ("", "")
    kernel.readings(low=False, degrees=79.9)
    assert [machine.finding(part)[:3] for part in ("voltage", "heat")] == ["ok:", "ok:"]
    kernel.readings(low=True, degrees=80)
    assert [machine.finding(part)[:6] for part in ("voltage", "heat")] == ["fault:", "fault:"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux makes root obey a folder's mode")
@pytest.mark.parametrize("inside", [".", "votive"])
def test_the_doctor_works_from_a_home_that_is_closed_to_it(machine, pi, tmp_path, monkeypatch, inside):
    lgpio = sys.modules.pop("lgpio")
    monkeypatch.setattr(gpio.importlib, "import_module", lambda name: sys.modules.setdefault(name, lgpio))
    (tmp_path / "home" / "votive").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "home" / inside)
    with with_mode(tmp_path / "home", 0):
        assert machine.finding("pins").startswith("ok")
        assert Path.cwd().is_dir()


def test_a_running_votive_s_parts_are_left_alone(machine, pi, tmp_path):
    with Rig(tmp_path / "games"):
        assert machine.finding("pins").startswith("in-use")
        assert machine.finding("oled").startswith("in-use")
        assert isinstance(machine.run("--wiring").exception, Refusal)
    assert pi.lgpio.duty == {}


def test_a_pico_with_and_without_the_firmware(machine, mocker):
    clock = SimulatedClock()
    pause = lambda seconds: setattr(clock, "elapsed", clock.elapsed + seconds)  # noqa: E731
    mocker.patch.object(pico, "time", SimpleNamespace(monotonic=clock.now, sleep=pause))
    machine.picos.return_value = ["pico"]
    port = mocker.patch.object(pico.ports, "SerialPort")
    port.return_value.read.return_value = b""
    assert "votive bridge flash pico" in machine.finding("bridge")
    port.return_value = SimulatedBoard(clock.now).connect()
    assert machine.finding("bridge").startswith("ok")


def test_a_pico_that_the_config_expects_is_missed(machine, tmp_path):
    machine.configure('[bridge]\nport = "auto"')
    assert machine.finding("bridge").startswith("fault: No Pico")
    machine.configure(f"[bridge]\nport = '{tmp_path / 'tty'}'")
    assert "There is no port" in machine.finding("bridge")


def test_a_public_url_that_would_stop_the_start_is_a_fault(machine, tmp_path):
    (tmp_path / "config.toml").write_text('[phones]\npublic_url = "votive.example.org"')
    assert machine.finding("phones").startswith("fault: [phones] public_url cannot be")


def test_a_taken_port(machine):
    with socket.create_server(("127.0.0.1", 0)) as other:
        machine.configure(port=other.getsockname()[1])
        assert machine.finding("phones").startswith("fault")


@pytest.mark.skipif(os.name != "posix", reason="the fake programs are shell scripts")
def test_the_service_and_its_right_to_power_off(machine):
    command.SERVICE_CONFIG.touch()
    machine.program("systemctl", '[ "$1" = is-enabled ] && echo enabled || echo activating')
    machine.program("busctl", "echo 's \"challenge\"'")
    assert "journalctl" in machine.finding("service")
    assert machine.finding("power").startswith("fault")
    machine.program("busctl", "echo 's \"yes\"'")
    assert machine.finding("power").startswith("ok")


def test_a_check_that_breaks_does_not_stop_the_rest(machine):
    machine.picos.side_effect = OSError("no sysfs")
    assert "no sysfs" in machine.finding("bridge")
    assert machine.finding("phones").startswith("ok")


def test_the_wiring_test_in_a_terminal(machine, pi, mocker):
    def a_builder_presses(loop):
        loop.wait(10)
        for button in [*list(Pins().buttons())[1:], "back", "back"]:
            for down in (True, False):
                pi.lgpio.switch(Pins().buttons()[button], down)
                loop.wait(0.1)
        assert not loop.running

    mocker.patch.object(wiring, "SystemClock", SimulatedClock)
    mocker.patch("votive.app.loop.Loop.run", a_builder_presses)
    result = machine.run("--wiring")
    assert result.return_value == 1, result.exception
    assert all(text in result.stdout for text in ("Lit now: LED 10, GPIO 27", "Pressed: Seat 6, GPIO 21"))
    assert result.stdout.endswith("Pressed: BACK, GPIO 7\nNever pressed: ROLL, GPIO 4\n")
