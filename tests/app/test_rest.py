"""A table that nobody touches does next to nothing, and still misses nothing."""

from types import SimpleNamespace

from msgspec.structs import replace

from votive.app.loop import STALE_AFTER
from votive.core.buttons import Edge
from votive.core.part import Layer, Part


class Banner(Part):
    """Changes the Display without a word to anyone."""

    text, due = "", None

    def step(self, now):
        if self.due is not None and now >= self.due:
            self.text, self.due = "Time.", None

    def next_deadline(self):
        return self.due

    def overlay(self, display):
        return replace(display, warning=self.text)


def turn_for(device, seconds):
    for _ in range(round(seconds * 100)):
        device.clock.elapsed += 0.01
        device.loop.turn()


def test_at_rest_a_display_is_seldom_composed(rig, mocker):
    rig.do("new ten-candles players=Ann,Bo", "wait 20")
    composed = mocker.spy(rig.device.console, "display")
    turn_for(rig.device, 2)
    assert composed.call_count <= 2 / STALE_AFTER + 1


def test_a_deadline_is_shown_at_once_and_a_silent_change_soon(rig):
    loop, banner = rig.device.loop, Banner()
    banner.due = rig.device.clock.now() + 0.205
    loop.add(banner)
    turn_for(rig.device, 0.21)
    assert loop.display.warning == "Time."
    banner.text = "Quietly."
    turn_for(rig.device, STALE_AFTER + 0.02)
    assert loop.display.warning == "Quietly."


def test_an_open_menu_is_live(rig):
    loop, banner = rig.device.loop, Banner()
    loop.add(banner)
    rig.device.console.open_menu()
    loop.turn()
    banner.text = "Live."
    loop.turn()
    assert loop.display.warning == "Live."


def test_a_held_pause_puts_the_lantern_out_at_once(rig):
    rig.do("new ten-candles players=Ann,Bo", "hold roll", "pin next down")
    loop = rig.device.loop
    assert loop.display.lantern
    for _ in range(150):
        turn_for(rig.device, 0.01)
        assert loop.display.lantern != loop.display.paused
    assert loop.display.paused


class Watcher(Part):
    """Counts its steps, and keeps what it is shown."""

    def __init__(self, clock, animates):
        self.clock, self.polls, self.animates = clock, animates, animates
        self.steps, self.shown, self.due = 0, [], clock.now()

    def step(self, now):
        self.steps, self.due = self.steps + 1, now + 0.04

    def next_deadline(self):
        return self.due if self.animates else None

    def on_change(self, change):
        pass

    def show(self, display, now):
        self.shown.append(display)


def run_for(device, seconds):
    """As on a real clock, but each sleep passes at once."""
    loop, clock, inbox = device.loop, device.clock, device.loop._inbox
    ends = clock.elapsed + seconds

    def input_before(moment):
        if inbox.empty():
            clock.elapsed = max(clock.elapsed + 0.001, moment)
            return None if clock.elapsed < ends else lambda: setattr(loop, "running", False)
        return inbox.get()

    loop.running, loop._clock, loop._input_before = True, SimpleNamespace(now=clock.now), input_before
    loop.run()


def watched(rig):
    rig.do("new ten-candles players=Ann,Bo", "wait 20")
    watchers = [Watcher(rig.device.clock, animates) for animates in (True, False)]
    for watcher in watchers:
        rig.device.loop.add(watcher)
    return watchers


def test_between_turns_only_what_animates_is_stepped_and_no_deadline_is_missed(rig):
    screen, other = watched(rig)
    banner = Banner()
    banner.due = rig.device.clock.now() + 3.71
    rig.device.loop.add(banner)
    run_for(rig.device, 3.72)
    assert screen.steps >= 3.7 * 25
    assert other.steps < screen.steps / 4
    assert other.shown[-1].warning == "Time."


def test_a_notice_given_between_turns_is_shown_at_once(rig):
    screen, other = watched(rig)
    due, step = rig.device.clock.now() + 0.1, screen.step
    screen.step = lambda now: (step(now), now >= due and rig.table.notices.say("Unplugged."))
    run_for(rig.device, 0.15)
    assert other.shown[-1].notice == "Unplugged."


def test_every_part_is_stepped_soon_after_a_hold_has_fired(rig):
    _, other = watched(rig)
    clock, changes, steps = rig.device.clock, [], []
    rig.do("roll who=Ann", "wait 9.2")
    other.on_change, other.step = lambda change: changes.append(clock.now()), steps.append
    rig.device.loop.put(Edge("back", True, clock.now(), "keys"))
    run_for(rig.device, 2)
    assert 0 < next(at for at in steps if at > changes[0]) - changes[0] < 0.02


def test_a_higher_layer_has_the_last_word_whatever_the_order_of_the_parts(rig):
    for layer in (Layer.MICROPHONE, Layer.STAGING):
        banner = Banner()
        banner.layer, banner.text = layer, layer.name
        rig.device.loop.add(banner)
    assert rig.display.warning == "MICROPHONE"
