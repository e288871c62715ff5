"""The doctor's check of the screen."""

import ctypes.util
import os
from collections.abc import Iterator
from pathlib import Path

from votive.core.words import listed
from votive.features import machine
from votive.features.checkup import Checkup, Finding, answer, ask_sdl, sdl_complaint

CONNECTORS = Path("/sys/class/drm")
CARDS = Path("/dev/dri")
_GRAPHICS = {"drm": "libdrm2", "gbm": "libgbm1", "EGL": "libegl1", "GLESv2": "libgles2"}


def check(checkup: Checkup) -> Iterator[Finding]:
    if machine.on_the_console():
        yield _console(checkup.playing)
    elif (driver := ask_sdl(_video_driver)) in ("", "offscreen", "dummy", "evdev"):
        fix = "Run Votive on a desktop, or use `votive play --headless` or `--no-screen`."
        yield Finding("absent", "There is no display to open a window on.", fix)
    else:
        yield Finding("ok", f"A window, through {driver}.")


def _console(playing: bool) -> Finding:
    connectors = {path.parent.name: path.read_text().strip() for path in CONNECTORS.glob("card*-*/status")}
    if not connectors:
        fix = "Put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt, and reboot."
        return Finding("fault", "The kernel's graphics driver is off, so there is no KMSDRM.", fix)
    lit = sorted(name.split("-", 1) for name, status in connectors.items() if status == "connected")
    if not lit:
        fix = "If you have one, plug it in and switch it on: Votive picks it up by itself."
        return Finding("absent", "No screen is connected.", fix)
    card, socket = lit[0]
    if not os.access(CARDS / card, os.R_OK | os.W_OK):
        fix = "Run `sudo usermod -aG video,render $USER`, and log in again."
        return Finding("fault", f"This user may not draw on {socket}.", fix)
    if missing := [package for name, package in _GRAPHICS.items() if not ctypes.util.find_library(name)]:
        fix = f"sudo apt install {' '.join(missing)} libgl1-mesa-dri"
        return Finding("fault", f"KMSDRM needs {listed(missing)}.", fix)
    if answer("systemctl", "is-active", "display-manager") == "active":
        fix = "Boot without it: `sudo systemctl set-default multi-user.target`, and reboot."
        return Finding("fault", f"A desktop holds the screen on {socket}.", fix)
    if playing:
        fix = "If it stays dark, see why: journalctl -u votive -n 20"
        return Finding("in-use", f"A screen is connected to {socket}, and Votive is running.", fix)
    if complaint := sdl_complaint(_open_the_console):
        fix = "Stop whatever else draws on it, run `sudo apt full-upgrade`, and reboot."
        return Finding("fault", f"The screen on {socket} does not open: {complaint}.", fix)
    return Finding("ok", f"A screen is connected to {socket}, and opens.")


def _video_driver() -> str:
    import pygame

    pygame.display.init()
    return pygame.display.get_driver()


def _open_the_console() -> str:
    import pygame

    from votive.features.window import video

    faults = []
    for variables in video.attempts(console=True):
        try:
            with video.started(variables):
                pygame.display.set_mode(video.console_size(), pygame.FULLSCREEN)
                pygame.display.flip()
        except pygame.error as error:
            faults.append(str(error))
        else:
            return "ok"
    return faults[0]


CHECKS = {"screen": check}
