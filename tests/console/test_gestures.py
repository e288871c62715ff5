import pytest

from votive.console.gestures import Gestures
from votive.core.buttons import Edge


def gestures_of(*edges, until=10):
    seen = []
    gestures = Gestures(lambda gesture: seen.append((gesture.button, "hold" if gesture.held else "tap")))
    for edge in edges:
        gestures.feed(edge)
    gestures.step(until)
    return seen


def presses(*times):
    return [Edge("ok", place % 2 == 0, at) for place, at in enumerate(times)]


@pytest.mark.parametrize(
    ("times", "kinds"),
    [
        ((0, 0.1), ["tap"]),
        ((0, 0.5), ["tap"]),
        ((0, 0.51), []),
        ((0, 0.99), []),
        ((0, 1.0), ["hold"]),
        ((0, 9), ["hold"]),
        ((0,), ["hold"]),
        ((0, 0.01), ["tap"]),
        ((0, 0.002, 0.004, 0.1, 0.102, 0.104), ["tap"]),
        ((0, 0.002, 0.004, 1.5, 1.502, 1.504), ["hold"]),
        ((0, 0.1, 0.2, 0.3), ["tap", "tap"]),
    ],
)
def test_edges_become_taps_and_holds(times, kinds):
    assert gestures_of(*presses(*times)) == [("ok", kind) for kind in kinds]


def test_a_button_found_down_does_nothing_until_it_is_released():
    assert gestures_of(Edge("ok", True, 0, void=True), Edge("ok", False, 0.2), *presses(3, 3.1)) == [
        ("ok", "tap")
    ]


def test_a_press_whose_source_is_lost_comes_to_nothing():
    assert gestures_of(Edge("ok", True, 0), Edge("ok", False, 0.2, void=True)) == []


def test_a_slow_source_does_not_have_its_tap_judged_by_a_quick_one():
    late_release = (Edge("ok", True, 0, "bridge"), Edge("roll", True, 1.2), Edge("ok", False, 0.1, "bridge"))
    assert gestures_of(*late_release, until=1.3) == [("ok", "tap")]
