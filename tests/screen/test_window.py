import logging
import os
from types import SimpleNamespace

import pygame
import pytest
from msgspec.structs import replace

from tests.screen.displays import SMALL, after, pixels, scene
from votive.core.buttons import CONSOLE, SEATS
from votive.core.settings import Settings
from votive.features.window.backlight import Backlight
from votive.features.window.panel import Panel
from votive.features.window.window import Window
from votive.screen.drawing.paint import dark


class Desk:
    """A window on SDL's dummy display, and everything that it has reported."""

    def __init__(self):
        self.given, self.notices, self.quits, self.now = [], [], [], 0.0
        self._context = SimpleNamespace(
            put=self.given.append,
            say=self.notices.append,
            stop=lambda: self.quits.append(True),
            clock=SimpleNamespace(now=lambda: self.now),
            find=lambda _kind: None,
        )

    @property
    def edges(self):
        return [(edge.button, "cancelled" if edge.void else edge.down) for edge in self.given]

    def build(self, size=SMALL, **options):
        self.window = Window(self._context, size, **options)
        return self.window

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, {"scancode": 0} | details))
        self.window.step(0)


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    desk = Desk()
    yield desk
    desk.window.close()


@pytest.fixture
def console(desk, monkeypatch):
    """A Pi's console whose cards with a screen on them are in `on`."""
    monkeypatch.delenv("SDL_VIDEODRIVER")
    start = pygame.display.init
    desk.on, desk.tries = set(), []

    def init():
        desk.tries.append(os.environ["SDL_VIDEODRIVER"])
        if os.environ.get("SDL_KMSDRM_DEVICE_INDEX") not in desk.on:
            raise pygame.error("kmsdrm not available")
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        start()

    monkeypatch.setattr(pygame.display, "init", init)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    desk.build(console=True)
    return desk


@pytest.fixture
def lamp(tmp_path):
    folder = tmp_path / "10-0045"
    folder.mkdir()
    for name, value in (("max_brightness", 255), ("brightness", 200), ("bl_power", 0)):
        (folder / name).write_text(f"{value}\n")
    return folder


def reading(lamp):
    return tuple(int((lamp / name).read_text()) for name in ("brightness", "bl_power"))


def on_screen():
    return pixels(pygame.display.get_surface())


def panel(**parts):
    absent = {"leds": tuple, "oled_pixels": lambda: None, "flames": tuple, "ring": tuple}
    return Panel([*CONSOLE, *SEATS[:6]], SimpleNamespace(**absent | parts), pico="flames" in parts)


def test_the_panel_has_a_pause_button_only_where_it_has_a_pin():
    def offered(buttons):
        driven = set()
        desk_panel = Panel(buttons, SimpleNamespace(drive=lambda name, down: driven.add(name)), pico=False)
        for x in range(0, 800, 10):
            desk_panel.click((x, 30))
            desk_panel.release()
        return driven

    assert (offered(CONSOLE), offered([*CONSOLE, "pause"])) == (set(CONSOLE), {*CONSOLE, "pause"})


def test_show_presents_at_once(desk):
    assert desk.build().open()
    desk.window.show(scene(), 0)
    assert any(on_screen())


@pytest.mark.parametrize(
    ("key", "button"),
    {
        "space": "roll",
        "b": "burn",
        "p": "pause",
        "return": "ok",
        "backspace": "back",
        "escape": "back",
        "left": "left",
        "up": "up",
        "right": "right",
        "down": "down",
        "tab": "tab",
        "t": "talk",
        "page down": "next",
        "1": "seat1",
        "8": "seat8",
    }.items(),
)
def test_keys_are_buttons(desk, key, button):
    desk.build().open()
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        desk.send(kind, key=pygame.key.key_code(key))
    assert desk.edges == [(button, True), (button, False)]


def test_two_keys_make_one_press_and_losing_focus_is_no_tap(desk):
    desk.build().open()
    desk.send(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    desk.send(pygame.KEYDOWN, key=pygame.K_BACKSPACE)
    desk.send(pygame.KEYUP, key=pygame.K_ESCAPE)
    assert desk.edges == [("back", True)]
    desk.send(pygame.WINDOWFOCUSLOST)
    desk.send(pygame.KEYUP, key=pygame.K_BACKSPACE)
    assert desk.edges == [("back", True), ("back", "cancelled")]


def test_closing_the_window_asks_to_quit(desk):
    desk.build().open()
    desk.send(pygame.QUIT)
    assert desk.quits == [True]


def test_f11_fills_the_screen_without_a_cursor_and_comes_back(desk):
    desk.build().open()
    desk.send(pygame.KEYDOWN, key=pygame.K_F11)
    assert pygame.display.get_surface().get_size() == pygame.display.get_desktop_sizes()[0]
    assert not pygame.mouse.get_visible()
    desk.send(pygame.KEYDOWN, key=pygame.K_F11)
    assert (pygame.display.get_surface().get_size(), pygame.mouse.get_visible()) == (SMALL, True)


def test_full_screen_shows_the_arrow_only_while_a_mouse_is_in_use(desk):
    desk.build(fullscreen=True).open()

    def shows_after(kind, **details):
        desk.window.show(scene(), 0)
        desk.send(kind, **details)
        return pygame.mouse.get_visible()

    assert not shows_after(pygame.MOUSEMOTION, pos=(9, 9), rel=(0, 0)), "SDL's own, on going full screen"
    assert not shows_after(pygame.MOUSEMOTION, pos=(9, 9), rel=(4, 4), touch=True)
    assert shows_after(pygame.MOUSEMOTION, pos=(9, 9), rel=(1, 0))
    assert not shows_after(pygame.FINGERDOWN, touch_id=7, finger_id=0, x=0.5, y=0.5)
    assert shows_after(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=1)
    desk.window.step(4)
    assert not pygame.mouse.get_visible()


def test_a_desktop_keeps_its_volume_keys(desk):
    desk.build().open()
    desk.send(pygame.KEYDOWN, key=128 | 1 << 30, scancode=128)
    assert desk.given == []


def test_the_display_is_kept_awake_in_a_window_and_in_full_screen(desk, monkeypatch):
    monkeypatch.setenv("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    desk.build().open()
    assert not pygame.display.get_allow_screensaver()
    desk.send(pygame.KEYDOWN, key=pygame.K_F11)
    assert not pygame.display.get_allow_screensaver()


def test_a_small_laptop_has_room_for_the_title_bar_and_the_taskbar(desk, mocker):
    mocker.patch.object(pygame.display, "get_desktop_sizes", return_value=[(1280, 720)])
    desk.build(size=(1024, 768)).open()
    bars = 31 + 48
    assert 600 <= pygame.display.get_surface().get_height() <= 720 - bars


def test_every_button_and_flame_on_the_panel_can_be_clicked(desk):
    flames, edges = [], []
    parts = {"toggle_flame": flames.append, "drive": lambda *edge: edges.append(edge)}
    desk.build(panel=panel(flames=lambda: [True] * 10, **parts)).open()
    desk.window.show(scene(), 0)
    for y in range(SMALL[1] // 2, SMALL[1], 10):
        for x in range(0, SMALL[0], 12):
            desk.send(pygame.MOUSEBUTTONDOWN, button=1, pos=(x, y))
            desk.send(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))
    assert list(dict.fromkeys(name for name, _ in edges)) == [*CONSOLE, *SEATS[:6]]
    assert [down for _, down in edges] == [True, False] * (len(edges) // 2)
    assert list(dict.fromkeys(flames)) == list(range(10))


def test_the_panel_shows_its_parts_live():
    now = {"leds": [0.0] * 10, "oled_pixels": None, "flames": [True] * 10, "ring": [(0, 0, 0)] * 10}
    strip = panel(**{name: lambda name=name: now[name] for name in now})
    surface, seen = dark(800, strip.height(800)), set()

    def look(down=()):
        strip.draw(surface, down, 0)
        assert pixels(surface) not in seen
        seen.add(pixels(surface))

    look()
    look(down={"roll"})
    strip.show(scene())
    look()
    for name, value in (
        ("leds", [1.0] + [0.0] * 9),
        ("oled_pixels", ((128, 64), bytes(128 * 64))),
        ("oled_pixels", ((128, 32), bytes([255, 0]) * 64 * 32)),
        ("flames", [True] * 9 + [False]),
        ("ring", [(255, 120, 10)] * 10),
    ):
        now[name] = value
        look()


def test_a_still_picture_is_seldom_drawn_but_keys_are_still_polled(desk, mocker):
    window = desk.build()
    window.open()
    flip = mocker.spy(pygame.display, "update")

    def frames_in_a_second(display, start):
        window.show(display, start)
        flip.reset_mock()
        now = start
        while now < start + 1:
            window.step(now)
            assert 0 < window.next_deadline() - now <= 0.07
            now = window.next_deadline()
        return flip.call_count

    assert 24 <= frames_in_a_second(scene(), 0) <= 25
    assert 29 <= frames_in_a_second(after(scene(), 1, "roll"), 5) <= 30
    assert frames_in_a_second(scene(settings=Settings(reduced_motion=True)), 10) == 0
    ended = replace(scene(0, stage="dark"), blackout=True)
    window.show(ended, 20)
    assert frames_in_a_second(ended, 30) == 0
    assert not any(on_screen())


def test_a_key_that_is_down_is_watched_closely(desk):
    desk.build().open()
    desk.window.show(scene(settings=Settings(reduced_motion=True)), 0)
    desk.send(pygame.KEYDOWN, key=pygame.K_SPACE)
    assert desk.window.next_deadline() <= 0.01


def test_a_key_does_not_wait_for_a_frame_and_the_frame_comes_next(desk, mocker):
    desk.build().open()
    desk.window.show(scene(), -1)
    drawn = mocker.spy(pygame.display, "update")
    desk.send(pygame.KEYDOWN, key=pygame.K_SPACE)
    assert (desk.edges, drawn.call_count) == ([("roll", True)], 0)
    assert desk.window.next_deadline() <= 0
    desk.window.step(0)
    assert drawn.call_count == 1


def test_an_uncovered_window_is_drawn_whole(desk):
    desk.build(panel=panel()).open()
    desk.window.show(scene(), 0)
    before = on_screen()
    pygame.display.get_surface().fill("blue")
    desk.send(pygame.WINDOWEXPOSED)
    assert on_screen() == before


def test_a_display_that_nobody_can_see_is_no_display(desk, monkeypatch):
    start = pygame.display.init

    def falls_back():
        with monkeypatch.context() as patch:
            patch.setenv("SDL_VIDEODRIVER", "offscreen")
            start()

    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", falls_back)
    assert not desk.build().open()
    assert not pygame.display.get_init()


def test_without_kmsdrm_it_retries_slowly_and_quietly(console, caplog):
    caplog.set_level(logging.INFO)
    assert not console.window.open()
    each_time = len(console.tries)
    console.window.show(scene(), 0)
    for tenth in range(600):
        console.window.step(tenth / 10)
    assert set(console.tries) == {"kmsdrm"}
    assert 10 <= len(console.tries) / each_time <= 21
    assert (len(caplog.records), console.notices) == (1, [])
    assert "SDL_VIDEODRIVER" not in os.environ


def test_a_screen_that_comes_on_late_shows_the_game_whichever_card_it_is(console):
    assert not console.window.open()
    console.window.show(after(scene(), 1), 0)
    console.window.step(0)
    console.on.add("2")
    console.window.step(console.window.next_deadline())
    assert any(on_screen())


def test_a_lost_screen_is_mentioned_once_and_comes_back(desk, monkeypatch):
    def unplugged(*areas):
        raise pygame.error("Could not queue pageflip")

    desk.build().open()
    desk.send(pygame.KEYDOWN, key=pygame.K_SPACE)
    with monkeypatch.context() as patch:
        patch.setattr(pygame.display, "flip", unplugged)
        patch.setattr(pygame.display, "update", unplugged)
        desk.window.show(scene(), 1)
        for second in range(2, 30):
            desk.window.step(second)
    assert (len(desk.notices), desk.edges[-1]) == (1, ("roll", "cancelled"))
    desk.window.step(40)
    assert any(on_screen())


def test_the_backlight_follows_the_game_and_is_put_back(desk, lamp):
    window = desk.build(backlight=Backlight(lamp.parent))
    window.open()
    levels = []
    for lit in (10, 1):
        window.show(scene(lit), 0)
        levels.append(reading(lamp)[0])
    assert 255 > levels[0] > levels[1] > 0
    window.show(replace(scene(0, stage="dark"), blackout=True), 0)
    window.step(10)
    assert reading(lamp) == (0, 4)
    window.close()
    assert reading(lamp) == (200, 0)


def test_a_backlight_that_a_power_cut_left_off_is_not_put_back_off(lamp):
    Backlight(lamp.parent).set(0)
    restarted = Backlight(lamp.parent)
    restarted.set(0.001)
    assert reading(lamp) == (1, 0)
    restarted.close()
    assert reading(lamp) == (255, 0)


def test_a_missing_or_unwritable_backlight_is_harmless(lamp, caplog):
    caplog.set_level(logging.INFO)
    (lamp.parent / "broken").mkdir()
    (lamp / "bl_power").unlink()
    (lamp / "bl_power").mkdir()  # Not even root can write to this.
    for root in (lamp.parent / "nowhere", lamp.parent):
        backlight = Backlight(root)
        for level in (0.5, 0.2, 0):
            backlight.set(level)
        backlight.close()
    assert len(caplog.records) == 1
    assert (lamp / "brightness").read_text() == "200\n"
