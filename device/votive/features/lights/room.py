"""How bright the room should be. It follows the Display, so it never shows a verdict before the screen."""

from votive.core.display import Display
from votive.core.part import Change, Part
from votive.core.view import LIGHTS
from votive.features.context import Context
from votive.features.lights.publisher import Publisher, State

CANDLELIGHT = 0.5  # With all ten burning. It leaves a pause or the lantern somewhere to come up to.
DARK_FOR = 600.0  # Seconds after the end with nothing shown or played, until the room comes up unasked.
PHASES = {"setup": "setup", "play": "scene", "finale": "scene", "ritual": "truths", "dark": "ended"}


class Room(Part):
    def __init__(self, context: Context) -> None:
        self._table, self._clock, self._menus = context.table, context.clock, context.menus
        self._publisher = Publisher(context)
        self._display: Display | None = None
        self._ended = self._table.view().stage == "dark"
        self._dark_until: float | None = None  # Set only by an ending that has just been played.
        # Queued twice, so that every part has had its say. The very first Display lacks the title.
        context.put(lambda: context.put(self._publisher.start))

    def on_change(self, change: Change) -> None:
        if not change.moves_the_game:
            return
        had_ended, self._ended = self._ended, self._table.view().stage == "dark"
        if not self._ended or change in (Change.GAME, Change.PRACTICE):
            self._dark_until = None
        elif not had_ended:
            self._dark_until = self._clock.now() + DARK_FOR

    def show(self, display: Display, now: float) -> None:
        self._display = display
        if self._dark_until is not None:
            came_back = display.view.writing  # The last step of "Come back to the light".
            self._dark_until = None if came_back else now + DARK_FOR
        self._publisher.publish(self._state(display))

    def step(self, now: float) -> None:
        if self._display and self._dark_until is not None and now >= self._dark_until:
            self._dark_until = None if self._menus.may_ask else now  # Not over the last messages.
            self.show(self._display, now)

    def next_deadline(self) -> float | None:
        return self._dark_until

    def close(self) -> None:
        self._publisher.close()

    def _state(self, display: Display) -> State:
        view = display.view
        if view.title_page:
            return State(paused=display.paused)
        facts, ended = self._table.facts() or {}, self._ended and not display.suspense
        phase = "practice" if self._table.practising else "ended" if ended else PHASES[view.stage]
        bright = (
            "candles" not in facts  # Other games are played from sheets, which need light.
            or display.paused
            or display.lantern
            or view.writing
            or phase == "practice"
            or (phase == "setup" and view.lights.lit < LIGHTS)
            or (ended and self._dark_until is None)
        )
        light = 1.0 if bright else CANDLELIGHT * view.lights.lit / LIGHTS
        return State(facts.get("game"), phase, 0 if ended else view.lights.lit, display.paused, light)
