"""A stand-in for lgpio, beneath gpiozero's real LGPIOFactory, with the habits that matter to us."""

from pathlib import Path
from types import SimpleNamespace

Path(".lgd-nfy0").touch()  # The real one also fails to import where it cannot write.

RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
_OUTPUT = 2

labels = {}  # By chip.
opened = set()
busy = set()  # Pins that something else has claimed.
grounded = set()
duty = {}
_modes = {}
_callbacks = {}


class error(Exception):  # noqa: N801
    pass


def switch(pin, down, lose_edge=False, at=0.0):
    """`at` is the kernel's stamp on the edge, in seconds. It matters only between two turns of the loop."""
    (grounded.add if down else grounded.discard)(pin)
    if pin in _callbacks and not lose_edge:
        _callbacks[pin](0, pin, int(not down), round(at * 1e9))


def gpiochip_open(chip):
    if chip not in labels:
        raise error("can not open gpiochip")
    opened.add(chip)
    return chip


def gpiochip_close(handle):
    opened.remove(handle)


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", labels[handle]]


def gpio_claim_input(handle, pin, flags=0):
    _reach(pin)
    _modes[pin] = flags


def gpio_claim_output(handle, pin):
    gpio_claim_input(handle, pin, _OUTPUT)


def gpio_claim_alert(handle, pin, edges, flags):
    gpio_claim_input(handle, pin, flags)


def gpio_free(handle, pin):
    del _modes[pin]


def gpio_get_mode(handle, pin):
    return _modes[pin]


def gpio_set_debounce_micros(handle, pin, micros):
    assert micros == 0, "lgpio's debounce drops short taps"


def gpio_read(handle, pin):
    _reach(pin)
    return int(bool(_modes[pin] & SET_PULL_UP) and pin not in grounded)


def gpio_write(handle, pin, level):
    duty[pin] = 100 * level


def tx_pwm(handle, pin, hertz, percent):
    _reach(pin)
    duty[pin] = percent


def callback(handle, pin, edges, function):
    _callbacks[pin] = function
    return SimpleNamespace(cancel=lambda: _callbacks.pop(pin, None))


def _reach(pin):
    if pin in busy:
        raise error("GPIO busy")
