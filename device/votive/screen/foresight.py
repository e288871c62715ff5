"""Work for idle time: whatever a later frame would otherwise have to stop for, in small jobs."""

from collections.abc import Iterator
from string import ascii_lowercase

from msgspec.structs import replace

from votive.core.display import Display, Hint, Menu, Row
from votive.core.view import Die, Meter, Seat, View
from votive.screen import layout
from votive.screen.art import candles, emblems, tray
from votive.screen.drawing import fonts
from votive.screen.drawing.paint import WHITE, Size
from votive.screen.drawing.sprites import Art, Sprites
from votive.screen.scene import Scene

# Nobody sees these. A font is slow with each letter that it meets for the first time at its size.
_ALPHABET = (ascii_lowercase[:16], f"{ascii_lowercase[16:]} .,’;")
_WORD, _SENTENCE = "a nun", "a nun ran on and on, and on and on."


class Foresight:
    def __init__(self, sprites: Sprites) -> None:
        self._sprites = sprites
        self._jobs: Iterator[object] = iter(())
        self._rehearsal: Iterator[object] = iter(())
        self._rehearsing: object = None

    def begin(self, display: Display, scene: Scene, size: Size) -> None:
        """This is what is in sight now."""
        self._sprites.new_scene()
        self._jobs = self._painting(display, scene, size)
        if self._rehearsing != (setting := (size, display.settings.layout)):
            self._rehearsing, self._rehearsal = setting, _rehearsal(display, size)

    def do_a_job(self) -> bool:
        """False when none is left."""
        return any(next(jobs, None) for jobs in (self._jobs, self._rehearsal))

    def _painting(self, display: Display, scene: Scene, size: Size) -> Iterator[object]:
        """The slow art of this scene, of the big moments to come, and of the table after them."""
        slow = list(_slow_art(display, scene))
        for interlude in (*display.view.interludes, None):
            if interlude != display.interlude:
                later = replace(display, interlude=interlude)
                slow += _slow_art(later, layout.compose(later, size))
                yield later
        self._sprites.expect(slow)
        for each in slow:
            if not self._sprites.is_painted(each):
                self._sprites.paint(each)
                yield each


def _slow_art(display: Display, scene: Scene) -> Iterator[Art]:
    yield from tray.at_rest(scene.spots)
    if display.interlude and scene.emblem:
        yield from emblems.figures(display.interlude.kind, scene.emblem)
    yield from candles.bodies(scene.stands, display.view)
    if not display.settings.reduced_motion:
        yield from tray.tumbling(scene.spots)


def _rehearsal(display: Display, size: Size) -> Iterator[object]:
    """Set a made-up table in type, a piece at a time, so that a real one finds its fonts ready."""
    met = set()
    for sample in _samples(Display(View(_WORD), display.settings)):
        marks = layout.compose(sample, size).marks
        yield sample
        for _, face, type_size, _ in (mark.art.arguments for mark in marks if mark.art.paint is fonts.line):
            if (face, type_size) not in met:
                met.add((face, type_size))
                yield from (fonts.line(letters, face, type_size, WHITE) for letters in _ALPHABET)


def _samples(blank: Display) -> Iterator[Display]:
    """Each adds a little to the one before."""
    seat = Seat(_WORD, _WORD, (Meter(_WORD, 1, style="sparks"),))
    pieces = (
        {"meters": (Meter(_WORD, 1, 2),)},
        {"seats": (seat,) * 4},
        {"seats": (replace(seat, spotlit=True), *(seat,) * 3), "dice": (Die(6, None),)},
        {"prompt": _SENTENCE},
        {"headline": _SENTENCE},
        {"aside": _WORD},
    )
    yield (sample := blank)
    for piece in pieces:
        yield (sample := replace(sample, view=replace(sample.view, **piece)))
    yield replace(sample, hints=(Hint.held("burn", _WORD),))
    yield replace(sample, menu=Menu(_WORD, rows=(Row(_WORD),), cursor=0))
