"""The headless contract: one command a line, and one reply to each."""

import logging
import math
import re
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from votive.app.config import read_document
from votive.app.device import Device
from votive.app.features import FEATURES
from votive.cli import adventure_commands, plain_text, splitting
from votive.cli.replay import Replay
from votive.core import limits
from votive.core.action import Action
from votive.core.buttons import ARROWS, KEYS, PAUSE, SEATS, TALK, DirectInput, Edge, Key, Text
from votive.core.form import values
from votive.core.form.values import one_of, whole
from votive.core.inputs import KEY_NAMES
from votive.core.language import without_fences
from votive.core.refusal import Refusal, require
from votive.core.words import did_you_mean, fold, quoted
from votive.features.pins.config import Pins
from votive.features.pins.mock_header import MockHeader
from votive.features.read_aloud.part import ReadAloud
from votive.speech.transcriber import Transcriber
from votive.table import safety
from votive.voice.simulated_microphone import SimulatedMicrophone

if TYPE_CHECKING:
    from votive.cli.touching import SimulatedTouchscreen

log = logging.getLogger(__name__)

TAP, HOLD, QUIET = 0.1, 1.5, 2.0  # Seconds: a press, a hold, and the stillness after either.
LONGEST_WAIT = 366 * 86_400
MOST_QUEUED = 10_000
TOO_LONG = f"A command may have {limits.COMMAND_BYTES // 1024} KB. Shorten it."
NO_HARDWARE: dict[str, object] = {"leds": 0, "oled": "absent", "bridge": "absent", "bridge_candles": 0}
KEY_BUTTONS = {
    "enter": "ok",
    "escape": "back",
    "backspace": "back",
    "space": "roll",
    "tab": "tab",
    **{arrow: arrow for arrow in ARROWS},
    **{str(KEY_NAMES[button]).lower(): button for button in ("burn", PAUSE, TALK, *SEATS)},
}
TEXT_KEYS: dict[str, Key] = {key.name: key for key in (Key("enter"), Key("escape"), Key("backspace"))}
UNDECODED = re.compile("[\udc80-\udcff]")  # How Python keeps bytes that are not UTF-8.

Answer: TypeAlias = str | dict[str, object] | None  # A reply's `text`, or keys of its own.


class Headless:
    def __init__(self, device: Device) -> None:
        self.device = device
        self._replay = Replay(device)
        device.loop.add(self._replay)
        # Each command's usage, whose last words may be [optional] or repeat… , and what it does.
        commands: dict[str, Callable[..., Answer]] = {
            "show": lambda: None,
            "help [ACTION]": self._help,
            "read [PAGE…]": self._read,
            "save PAGE FILE": self._save,
            "dice FACE…": self._dice,
            "press BUTTON": lambda button: self._push(button, TAP),
            "hold BUTTON": lambda button: self._push(button, HOLD),
            "pin BUTTON down|up": self._pin,
            "wait SECONDS": self._wait,
            "hear FILE": self._hear,
            "screenshot FILE [WxH] [at=SECONDS]": self._screenshot,
            "words [at=SECONDS]": self._words,
            "targets": self._targets,
            "touch X Y [hold=yes]": self._touch,
            "type TEXT…": self._type,
            "key KEY [down|up]": self._key,
            "unplug PART": lambda part: self._plug(part, False),
            "replug PART": lambda part: self._plug(part, True),
        }
        for others in (*(feature.commands for feature in FEATURES), adventure_commands.COMMANDS):
            commands |= {usage: partial(run, device.context) for usage, run in others.items()}
        self._commands = {usage.split()[0]: (usage, run) for usage, run in commands.items()}

    def reply(self, line: str) -> dict[str, Any] | None:
        """Carry out one line. Blank lines and comments get no reply."""
        line = line.removeprefix("\ufeff").strip()
        if not line or line.startswith("#"):
            return None
        reply: dict[str, Any] = {"ok": True}
        try:
            if (answer := self._run(line)) is not None:
                reply |= {"text": answer} if isinstance(answer, str) else answer
        except Refusal as refusal:
            reply = {"ok": False, "error": refusal.typed}
        except Exception as error:
            log.exception("A command failed")
            reply = {
                "ok": False,
                "error": f"That went wrong inside Votive ({type(error).__name__}). See the log.",
            }
        self.device.table.flush()  # A script's commands take no time, so no timer would look at the disk.
        self.device.loop.turn()
        return {key: _as_typed(value) for key, value in (reply | self._status()).items()}

    def _status(self) -> dict[str, Any]:
        device, table = self.device, self.device.table
        parts = NO_HARDWARE | dict(device.parts.status())
        return {
            "facts": table.facts(),
            "seats": [seat.name for seat in table.view().seats],
            "selected": device.console.selected,
            "queued": len(device.dice.queue),
            "saved": table.saved,
            "paused": table.paused,
            "notice": table.notices.text,
            "hardware": {key: parts.pop(key) for key in NO_HARDWARE},
            **parts,
        }

    def _run(self, line: str) -> Answer:
        require(len(line.encode(errors="replace")) <= limits.COMMAND_BYTES, TOO_LONG)
        require(not UNDECODED.search(line), "That line is not UTF-8. Save the script as UTF-8.")
        try:
            return self._carry_out(*splitting.split(line))
        except Refusal:
            # Curly quotes are ordinary characters in any line that works so. A refusal has changed nothing.
            if (mended := splitting.straightened(line)) == line:
                raise
        return self._carry_out(*splitting.split(mended))

    def _carry_out(self, first: str, *words: str) -> Answer:
        verb = fold(first)
        if verb not in self._commands:
            self._act(verb, list(words))
            self._hear_the_result()
            return None
        usage, run = self._commands[verb]
        slots = usage.split()[1:]
        least = sum(not slot.startswith("[") for slot in slots)
        require(least <= len(words) and (len(words) <= len(slots) or "…" in usage), f"Write it as: {usage}")
        return run(*words)

    def _act(self, verb: str, words: list[str]) -> None:
        table = self.device.table
        if verb not in table.verbs and (hint := did_you_mean(verb, (*table.verbs, *self._commands))):
            raise Refusal(f"There is no action {quoted(verb)}.{hint}")
        if verb in ("new", "open") and words and "=" not in words[0]:
            words = [f"game={words[0]}", *words[1:]]
        args = splitting.pairs(words)
        if "adventure" in args:
            table.adventures.read_new_files()  # A script cannot wait for the background.
        try:
            documents = [field.key for field in table.offer(verb, {}).fields if field.kind == "document"]
        except Refusal:
            documents = []  # The action itself is about to give a more exact reason.
        # Only this console opens files: a game sees their content.
        args |= {key: read_document(Path(args[key])) for key in documents if key in args}
        table.do(Action(verb, args))
        if verb == "add-limit" and (waiting := safety.limits(table.notes, safety.UNANNOUNCED)):
            table.write_notes(safety.announcing(table.notes, waiting))  # Nobody watches a script type.

    def _hear_the_result(self) -> None:
        """A typed action takes no time, so its reply has what is read out once the dice have landed."""
        if self.device.table.settings.read_aloud and (reader := self.device.parts.find(ReadAloud)):
            self.device.loop.turn()
            reader.read(self.device.display_at())

    def _help(self, verb: str = "") -> str:
        if verb:
            if fold(verb) in self._commands:
                return self._commands[fold(verb)][0]
            return plain_text.explain(self.device.table.offer(fold(verb), {}))
        return plain_text.help(self.device.table.offers(), (usage for usage, _ in self._commands.values()))

    def _read(self, *title: str) -> str:
        pages = self.device.table.pages()
        if not title:
            return "\n".join(page.title for page in pages) or "There is nothing to read yet."
        # The GM's secrets answer only to their whole title.
        typed = " ".join(title)
        secret = [page for page in self.device.table.gm_pages() if fold(typed) in plain_text.titles(page)]
        return plain_text.page(plain_text.page_named(typed, secret or pages))

    def _save(self, title: str, file: str) -> str:
        page = plain_text.page_named(title, self.device.table.pages())
        text = page.download[1] if page.download else plain_text.page(page) + "\n"
        try:
            with Path(file).open("x", encoding="utf-8") as out:
                out.write(without_fences(text))
        except (OSError, ValueError) as error:
            raise Refusal(
                f"{file} cannot be written: {getattr(error, 'strerror', error)}. Name a new file."
            ) from error
        return f"Saved {page.title} as {file}."

    def _dice(self, *faces: str) -> None:
        queue = self.device.dice.queue
        if [fold(face) for face in faces] == ["clear"]:
            queue.clear()
            return
        require(len(queue) + len(faces) <= MOST_QUEUED, f"The queue holds at most {MOST_QUEUED:,} faces.")
        queue += [whole(face, "A face", 1, 10) for face in faces]

    def _push(self, button: str, seconds: float) -> None:
        self._pin(button, "down")
        self.device.loop.wait(seconds)
        self._pin(button, "up")
        self.device.loop.wait(QUIET)

    def _pin(self, button: str, level: str) -> None:
        device, header = self.device, self.device.parts.find(MockHeader)
        name = one_of(button, "The button", list({**device.config[Pins].buttons(), TALK: None}))
        down = one_of(level, "The level", ["down", "up"]) == "down"
        if header and name in header.buttons:
            header.drive(name, down)
        else:
            device.loop.put(Edge(name, down, device.clock.now()))

    def _wait(self, typed: str) -> None:
        self.device.loop.wait(_seconds(typed, "Wait from"))
        if (transcriber := self.device.parts.find(Transcriber)) and transcriber.waiting:
            transcriber.finish()

    def _hear(self, file: str) -> None:
        if (microphone := self.device.parts.find(SimulatedMicrophone)) is None:
            raise Refusal("There is no simulated microphone. The log says why.")
        self.device.loop.wait(microphone.hear(Path(file)))

    def _words(self, at: str | None = None) -> str:
        from votive.cli import snapshots

        age = _age(at)
        return snapshots.words(self._replay.until(age), age)

    def _screenshot(self, file: str, size: str = "800x480", at: str | None = None) -> None:
        from votive.cli import snapshots

        if "=" in size:
            size, at = "800x480" if at is None else at, size
        age = _age(at)
        sides = re.fullmatch(r"(\d+)[x×](\d+)", fold(size))
        if sides is None:
            raise Refusal(f"The size must be like 800x480, not {quoted(size)}.")
        width, height = (
            whole(side, "A side in pixels", 16, limits.SCREENSHOT_PIXELS) for side in sides.groups()
        )
        snapshots.save(self._replay.until(age), age, (width, height), Path(file))

    @cached_property
    def _touchscreen(self) -> "SimulatedTouchscreen":
        from votive.cli.touching import SimulatedTouchscreen

        return SimulatedTouchscreen(self.device)

    def _targets(self) -> dict[str, object]:
        found = self._touchscreen.targets()
        lines = ("{x},{y} {width}x{height} {label}".format_map(target) for target in found)
        return {"targets": found, "text": "\n".join(lines) or "There is nothing to touch."}

    def _touch(self, x: str, y: str, hold: str = "hold=no") -> None:
        width, height = self._touchscreen.size
        point = whole(x, "X", 0, width - 1), whole(y, "Y", 0, height - 1)
        key, _, held = hold.partition("=")
        require(fold(key) == "hold", f"Write a hold as hold=yes, not {quoted(hold)}.")
        self._touchscreen.touch(point, HOLD if values.flag("hold", held) else TAP)
        self.device.loop.wait(QUIET)

    def _type(self, *words: str) -> None:
        require(
            self.device.display.typing != "no", "Nothing is asking for words. Open a name or a text first."
        )
        self.device.loop.put(DirectInput(Text(" ".join(words)), self.device.clock.now()))
        self.device.loop.wait(TAP)

    def _key(self, typed: str, level: str | None = None) -> None:
        """As in a window: in a text a key types, and elsewhere it is a button."""
        key = one_of(typed, "The key", list(KEY_BUTTONS))
        loop, clock, button = self.device.loop, self.device.clock, KEY_BUTTONS[key]
        if level is not None:
            loop.put(Edge(button, one_of(level, "The level", ["down", "up"]) == "down", clock.now(), KEYS))
            return
        if self.device.display.typing == "on" and key not in ARROWS:
            what = TEXT_KEYS.get(key) or Text({"space": " ", "tab": ""}.get(key, key))
            loop.put(DirectInput(what, clock.now()))
        else:
            loop.put(Edge(button, True, clock.now(), KEYS))
            loop.wait(TAP)
            loop.put(Edge(button, False, clock.now(), KEYS))
        loop.wait(QUIET)

    def _plug(self, part: str, plugged: bool) -> None:
        plugs = {name: plug for feature in FEATURES for name, plug in feature.plugs.items()}
        plugs[one_of(part, "The part", list(plugs))](self.device.context, plugged)


def _as_typed(value: object) -> object:
    """A script looks for a right-to-left name as it was typed, with no isolates around it."""
    if isinstance(value, dict):
        return {key: _as_typed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_typed(each) for each in value]
    return without_fences(value) if isinstance(value, str) else value


def _age(word: str | None) -> float | None:
    if word is None:
        return None
    key, _, typed = word.partition("=")
    require(fold(key) == "at", f"Write the moment as at=SECONDS, not {quoted(word)}.")
    return _seconds(typed, "Look after")


def _seconds(typed: str, doing: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    require(0 <= seconds <= LONGEST_WAIT, f"{doing} 0 to {LONGEST_WAIT:,} seconds, not {quoted(typed)}.")
    return seconds
