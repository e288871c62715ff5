"""The firmware as it is flashed, on the real interpreter, against the real pyserial link."""

import os
import select
import subprocess
from contextlib import suppress

import pytest

from tests.bridge.rigs import PtyRig, look
from tests.support import needs
from votive_bridge import protocol


@pytest.fixture
def micropython():
    return needs.program("micropython", "it runs the Pico's firmware; .ci/firmware installs it")


@pytest.fixture
def blank(micropython, tmp_path):
    rig = PtyRig(micropython, tmp_path)
    yield rig
    rig.link.close()
    rig.unplug()
    # 0x03 would stop the firmware, and other control bytes mean things to a REPL.
    assert set(rig.sent) <= {0x0A, *range(0x20, 0x7F)}


@pytest.fixture
def rig(blank):
    blank.flash()
    blank.boot()
    blank.link.show(look(7))
    blank.wait(0.5)
    assert blank.link.board
    return blank


def test_the_board_says_what_it_has(rig):
    board = rig.link.board
    assert (board.version, board.candles, board.buttons, board.sensors) == (1, 10, 2**14 - 1, 10)


def test_candles_buttons_and_flames_all_work(rig):
    rig.flames[2] = rig.flames[9] = False
    rig.press("seat8", 0.2)
    rig.press("ok", 1.5)
    assert rig.presses() == [("seat8", 0.2), ("ok", 1.5)]
    assert rig.burning() == list(range(7))
    assert rig.link.report.levels == (1000, 1000, 0, 1000, 1000, 1000, 1000, 1000, 1000, 0)


def test_the_host_never_sends_the_interrupt_byte_even_when_every_number_is_three(rig):
    rig.link.show(protocol.Look(3, 3, 3, 1, 3, 3, 3, 3))
    rig.wait(0.5)
    assert b" 3 3 3 1 3 3 3 3*" in rig.sent
    assert b"\x03" not in rig.sent
    assert rig.burning() == [2]


def test_a_board_with_nothing_wired_still_answers(blank):
    blank.flash("RING_PIN = None\nBUTTON_PINS = {}\nMUX_SIGNAL_PIN = None")
    blank.boot()
    blank.wait(0.5)
    assert blank.link.board[3:] == (0, 0, 0)
    assert blank.link.report.levels == ()


def test_digital_modules_and_a_bigger_ring(blank):
    blank.flash(
        "RING_PIXELS = 24\nMUX_SIGNAL_PIN = None\nFLAME_PINS = (0, 1, 17, 18, 19, 20, 21, 22, 26, 27)"
    )
    blank.boot()
    blank.ground(17, True)
    blank.wait(0.5)
    assert blank.link.report.levels == (1000, 1000, 0, *[1000] * 7)
    assert blank.burning() == [0, 2, 4, 7, 9, 12, 14, 16, 19, 21]


def test_a_reset_in_mid_line_is_followed_by_a_new_handshake(rig):
    first_boot = rig.link.board.boot
    rig.button("burn", True)
    rig.wait(0.2)
    rig.halt()
    os.write(rig.board_end, b"<report 12345 67")
    rig.wait(0.15)
    os.read(rig.board_end, 9)  # The start of the host's line went down with the board.
    rig.boot()
    rig.wait(0.5)
    rig.button("burn", False)
    rig.press("roll")
    assert rig.link.board.boot != first_boot
    assert rig.presses() == [("roll", 0.1)]
    assert rig.burning() == list(range(7))


def jam(end):
    """Fill one direction of the pty, as a peer that has long stopped reading would leave it."""
    os.set_blocking(end, False)
    for _ in range(3):  # The kernel makes more room in its own time.
        with suppress(BlockingIOError):
            while True:
                os.write(end, b"\n")
        select.select([], [end], [], 0.05)
    os.set_blocking(end, True)


def test_the_flames_keep_moving_when_the_host_stops_reading(rig):
    jam(rig.board_end)
    rig.press("roll", host=False)
    frames = set()
    for _ in range(100):
        rig.wait(0.1, host=False)
        frames.add(str(rig.ring))
        assert rig.burning() == list(range(7))
    assert len(frames) > 90
    rig.wait(1)
    rig.press("ok")
    assert rig.presses() == [("ok", 0.1)]


def test_the_host_is_not_held_up_by_a_board_that_stops_reading(rig):
    rig.halt()
    jam(rig.host_end)
    rig.wait(2.5)
    assert "does not answer" in rig.link.problem
    rig.boot()
    rig.wait(3)
    assert rig.link.board


def test_lines_echoed_by_a_repl_are_not_taken_for_a_board(blank, micropython):
    heard = []
    blank.inward = lambda line: heard.append(line) or line
    blank.wait(0.01)
    with subprocess.Popen([micropython, "-i"], stdin=blank.board_end, stdout=blank.board_end) as repl:
        for _ in range(500):
            if blank.link.problem and b"SyntaxError" in b"".join(heard):
                break
            select.select([], [], [], 0.02)
            blank.wait(0.1)
            assert not blank.link.board
        repl.kill()
    assert b">hello 1 " in b"".join(heard)
    assert "votive bridge flash" in blank.link.problem


def test_the_board_ignores_its_own_lines_coming_back(rig):
    rig.inward = lambda line: os.write(rig.host_end, line) and line
    rig.press("next")
    rig.wait(1)
    assert rig.presses() == [("next", 0.1)]


def test_a_press_and_a_dying_candle_carry_on_across_the_tick_wrap(blank):
    blank.flash()
    blank.boot(ticks=2**30 - 1100)
    blank.wait(1)
    assert blank.link.report.ticks > 2**29
    blank.link.show(look(9))
    blank.press("roll", 0.2)
    assert blank.link.report.ticks < 2**29
    assert blank.burning() == list(range(10))
    blank.wait(1.5)
    assert blank.presses() == [("roll", 0.2)]
    assert blank.burning() == list(range(9))


def test_a_replugged_board_is_found_again(rig):
    rig.unplug()
    rig.plug_in()
    rig.wait(0.05)
    assert "is gone" in rig.link.problem
    rig.boot()
    rig.wait(1.5)
    assert rig.link.board
    assert rig.burning() == list(range(7))


@pytest.mark.parametrize("ms", [0, 1, 4])
def test_a_pulse_is_nothing_and_a_dropout_leaves_a_hold_whole(rig, ms):
    def flick(down):
        rig.button("ok", down)
        for _ in range(ms):
            rig.now += 0.001
            rig.turn_board()
        rig.button("ok", not down)

    flick(True)
    rig.wait(0.5)
    assert rig.edges == []
    rig.button("ok", True)
    rig.wait(0.3)
    flick(False)
    rig.wait(1)
    rig.button("ok", False)
    rig.wait(0.2)
    assert rig.presses() == [("ok", 1.3)]
