"""From an empty folder to the chronicle, doing only what the screen offers first."""

import json

import pytest

from tests.support.audio import tone, until, write_take
from tests.touch import hand
from votive.chronicle.export import render
from votive.chronicle.snapshot import Snapshot
from votive.core.display import MENU

PLAYERS = ("Ab", "Cd")
ANSWERS = {
    "who will you play": ("Noor Haddad", "Felix Amory"),
    "Virtue": ("Calm", "Able"),
    "Vice": ("Mad", "Idle"),
    "Moment": ("Fed", "Bed"),
}


class Buttons:
    def __init__(self, rig):
        self.rig = rig

    def tap(self, hint):
        self.rig.do(f"{'hold' if hint.hold else 'press'} {hint.buttons[0]}")

    def pick(self):
        self.rig.press("ok")

    def wake(self):
        """In the final dark nothing is offered, until someone does anything at all."""
        self.pick()

    def speak(self, hint, sound):
        button = hint.buttons[0]
        self.rig.do(f"pin {button} down", f"hear {sound}", f"pin {button} up", "wait 2")

    def write(self, words):
        self.pick()
        for place, word in enumerate(words):
            self.press_keys(*["Next name"] * bool(place), *word)
        self.press_keys("Done")

    def press_keys(self, *keys):
        self.rig.choose(*keys)


class Keys(Buttons):
    def tap(self, hint):
        assert not hint.hold, hint
        self.rig.do(f"key {hint.gesture.lower()}")

    def pick(self):
        self.rig.do("key enter")

    def speak(self, hint, sound):
        key = hint.gesture.split()[-1].lower()
        self.rig.do(f"key {key} down", f"hear {sound}", f"key {key} up", "wait 2")

    def write(self, words):
        assert self.rig.display.hints[0].does == "type it"
        self.rig.do(f"type {','.join(words)}", "key enter")


class Touch(Buttons):
    def wake(self):
        """On a black screen, the first touch only brings the picture back."""
        self.rig.do(*["touch 400 240"] * (1 + self.rig.display.blackout))

    def tap(self, hint):
        hand.tap(self.rig, hint.does)

    def pick(self):
        menu = self.rig.display.menu
        hand.tap(self.rig, menu.rows[menu.cursor].label)

    def speak(self, hint, sound):
        finger = hand.Hand(self.rig)
        finger.down(1, hint.does)
        self.rig.do(f"hear {sound}")
        finger.up(1)
        self.rig.do("wait 2")

    def press_keys(self, *keys):
        hand.tap(self.rig, *keys)


def play(rig, table, sound):
    """Until the chronicle is being saved."""
    for _ in range(250):
        while (display := rig.device.display).interlude or display.suspense:
            rig.do("wait 5")
        menu, first = display.menu, next(iter(display.hints or (display.hidden or [()])[0]), None)
        if display.view.stage == "dark" and not menu and not display.hints:
            rig.do("wait 90")
            table.wake()
            continue
        if menu and menu.rows:
            row = menu.rows[menu.cursor].label
            if row == "Write it…":
                kind = next(word for word in ANSWERS if word in menu.title)
                table.write([ANSWERS[kind][menu.title.startswith(PLAYERS[1])]])
            elif row == "Add a name…":
                table.write(PLAYERS)
            else:
                table.pick()
            if row.startswith("Save it"):
                return
        elif first.speaks:
            table.speak(first, sound)
        else:
            if menu and menu.level is not None:
                rig.do(f"hear {sound}")
            assert first.press != MENU, display.view
            table.tap(first)
    raise AssertionError(f"The night never ended: {rig.display}")


@pytest.mark.parametrize(
    "table", [Keys, *(pytest.param(each, marks=pytest.mark.long) for each in (Buttons, Touch))]
)
def test_the_chronicle_has_the_characters_their_cards_and_every_truth_in_its_voice(rig, tmp_path, table):
    table(rig).wake()
    rig.device.dice.queue += [6, *[2] * 200]
    play(rig, table(rig), write_take(tmp_path / "said.wav", tone(1.5)))

    saved = rig.options.data / "chronicles" / "0001.html"
    until(saved.exists)
    assert all(word in saved.read_text() for words in ANSWERS.values() for word in words)
    chronicle = json.loads(b"".join(render(Snapshot(rig.table.record()), "json")))
    assert all(player["message_seconds"] for player in chronicle["players"])
    truths = [line for line in rig.table.story if line.kind == "truth"]
    assert len(truths) == sum(range(9))
    assert all(line.voice for line in truths)
    assert saved.read_text().count("<audio") == len(rig.table.story) + len(PLAYERS)
