"""Which hints are shown, and in whose words."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from votive.core.buttons import PAUSE, SEATS, TALK
from votive.core.display import LANTERN, MENU, UNDO, Display, Hint
from votive.core.inputs import WIRED, Input
from votive.core.language import tr
from votive.core.view import Taught
from votive.core.words import sentences

MOST = 3
_ROWS_IN_SIGHT = 4  # On any screen.
_BACK, _CURSOR = ("back", False), ("prev", False)


def shown(display: Display, own: Sequence[Hint], using: Input, *, may_pause: bool) -> Display:
    """The finished Display. `own` are the console's hints, in case a part has hidden them all."""
    every = _suited(display.hints or own, display, using)
    only_signs = (
        (UNDO, LANTERN, MENU) if using.kind == "touch" and not (display.menu or display.paused) else ()
    )
    few = _fewest([hint for hint in every if hint.press not in only_signs], display)
    signs: tuple[Hint, ...] = ()
    if display.settings.touch:
        # A finger has no other way to what is left out. Rows can be dragged, so the cursor needs no sign.
        needed = (*only_signs, UNDO, _BACK) if len(few) < 2 else (UNDO, MENU, _BACK)
        left_out = [hint for hint in every if hint not in few and hint.press != _CURSOR]
        if not (using.kind == "touch" and display.menu):
            left_out = [hint for hint in left_out if hint.press in needed]
        signs = tuple(
            replace(hint, gesture="") for hint in sorted(left_out, key=lambda hint: hint.press == MENU)
        )
        signs += tuple(_fixed_signs(display, (*few, *signs), using, may_pause=may_pause))
    named = tuple(_named(hint, display, using) for hint in few)
    display = replace(_with_instruction(display, using), input=using.kind)
    if display.hints:
        return replace(display, hints=named, signs=signs)
    return replace(display, hidden=(named, signs))


def _suited(hints: Sequence[Hint], display: Display, using: Input) -> Sequence[Hint]:
    """Without what this input has no use for, and with what only it can do."""
    if using.kind != "touch" and TALK not in using.names:  # Few consoles have that button.
        hints = [hint for hint in hints if TALK not in hint.buttons]
    if display.menu:  # A hint to speak stays only if it is the first, and never while T would type a letter.
        kept = () if using.kind == "keys" and display.typing == "on" else hints[:1]
        hints = [hint for hint in hints if not hint.speaks or hint in kept]
    if display.menu is None or display.menu.editing or not display.menu.rows:
        return hints
    if using.kind == "keys" and display.typing == "offered":
        # Translators: A hint: the letter keys, over what they do.
        return (Hint(tr("A to Z"), tr("type it")), *hints)
    if using.kind == "touch" and len(display.menu.rows) <= _ROWS_IN_SIGHT:
        return [hint for hint in hints if hint.press != _CURSOR]
    return hints


def _fewest(hints: list[Hint], display: Display) -> list[Hint]:
    """At most MOST. It drops the obvious and the rare first, and then from the end, but never the menu's."""
    menu = display.menu
    obvious = (_BACK, _CURSOR) if menu and menu.rows and not menu.editing else (_BACK,) if menu else ()
    spare = [hint for press in obvious for hint in hints if hint.press == press]
    spare += [hint for hint in reversed(hints) if hint.press in (UNDO, LANTERN) and not menu]
    spare += [hint for hint in reversed(hints) if hint not in spare and hint.press != MENU]
    dropped = spare[: max(0, len(hints) - MOST)]
    return [hint for hint in hints if hint not in dropped]


def _fixed_signs(display: Display, hints: Sequence[Hint], using: Input, *, may_pause: bool) -> Iterator[Hint]:
    """The signs that are there whatever the hints are."""
    hinted = {button for hint in hints for button in using.named(hint).buttons}
    busy = display.menu or display.view.stage == "dark" or display.view.last_messages == "record"
    may_talk = may_pause and display.settings.listen and not busy
    for button, does, wanted in (
        ("back", tr("back"), display.menu and not display.recording),
        # Translators: A small sign on the screen. Whoever holds it is recorded.
        (TALK, tr("hold to speak"), may_talk),
        (PAUSE, tr("pause"), may_pause),
    ):
        if wanted and button not in hinted:
            key = "" if using.kind == "keys" and display.typing != "no" else using.names.get(button, "")
            yield Hint(str(key), does, (button,))


def _named(hint: Hint, display: Display, using: Input) -> Hint:
    menu = display.menu
    if using.kind == "keys" and hint.press == MENU and not (menu or display.paused):
        return using.named(hint, "tab")
    if using.kind == "keys" and hint.press == _CURSOR and menu and not (menu.editing or menu.wheel):
        return using.named(hint, "up", "down")
    return using.named(hint)


def _with_instruction(display: Display, using: Input) -> Display:
    """Add to the prompt how to make the gesture that the view teaches."""
    view = display.view
    if not view.teaches or display.menu or display.paused:
        return display
    how = using.instruction(_taught(view.teaches, display.hints, using))
    return replace(display, view=replace(view, prompt=sentences(view.prompt, how)))


def _taught(gesture: Taught, hints: Sequence[Hint], using: Input) -> Hint:
    gamepad = using.kind == "buttons" and using != WIRED
    match gesture:
        case "seat" | "push" if gamepad:
            return Hint.tap("roll", "") if gesture == "seat" else Hint.held("burn", "")
        case "seat" | "push":
            return Hint("", "", SEATS, hold=gesture == "push")
        case "ok":
            return next((hint for hint in hints if hint.press == ("ok", False)), Hint.tap("ok", ""))
        case "undo":
            return Hint.held("back", tr("undo"))
        case "menu":
            return Hint.tap("tab", "") if using.kind == "keys" else Hint.held("ok", tr("menu"))
        case "pause" if using.kind == "buttons" and PAUSE not in using.names:
            return Hint.steps("", hold=True)  # Few consoles have a pause button.
        case "pause":
            return Hint.tap(PAUSE, tr("pause"))
