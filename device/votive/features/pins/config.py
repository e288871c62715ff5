"""What is wired where: the `[pins]` table of the config. Pins go by their BCM numbers."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from votive.core.buttons import CONSOLE, PAUSE, SEATS, TALK
from votive.core.refusal import Refusal, require
from votive.core.view import LIGHTS
from votive.features.config import Config, Section

Pin: TypeAlias = Annotated[int, Meta(ge=0, le=27)] | bool  # `false` leaves it out.
Leds: TypeAlias = Annotated[tuple[Pin, ...], Meta(max_length=LIGHTS)] | bool


class Pins(Section, frozen=True):
    roll: Pin = 4
    burn: Pin = 5
    ok: Pin = 6
    back: Pin = 7
    prev: Pin = 8
    next: Pin = 9
    seat1: Pin = 10
    seat2: Pin = 11
    seat3: Pin = 18
    seat4: Pin = 19
    seat5: Pin = 20
    seat6: Pin = 21
    seat7: Pin = False
    seat8: Pin = False
    seat9: Pin = False
    seat10: Pin = False
    pause: Pin = False
    talk: Pin = False
    leds: Leds = (12, 13, 16, 17, 22, 23, 24, 25, 26, 27)

    def buttons(self) -> dict[str, int]:
        """The pin of each button that has one."""
        return {
            name: pin for name in (*CONSOLE, *SEATS, PAUSE, TALK) if (pin := getattr(self, name)) is not False
        }

    def candles(self) -> dict[int, int]:
        """The pin of each LED that has one, by its candle's place from 0."""
        leds = () if isinstance(self.leds, bool) else self.leds
        return {place: pin for place, pin in enumerate(leds) if pin is not False}

    def users(self) -> dict[str, int]:
        """The pin of each button and LED, by its name."""
        return self.buttons() | {f"LED {place + 1}": pin for place, pin in self.candles().items()}

    def check(self, config: Config) -> None:
        require(self.leds is not True, "[pins] leds must be a list of GPIO numbers, or false for none.")
        self.refuse_shared_pins({})

    def refuse_shared_pins(self, wires: dict[str, int]) -> None:
        """`wires` are the pins that another part uses, by what they are for."""
        users: dict[int, str] = {}
        for user, pin in (wires | self.users()).items():
            require(pin is not True, f"[pins] {user} must be a GPIO number, or false to leave it out.")
            if pin in users:
                raise Refusal(
                    f"[pins] {users[pin]} and {user} are both on GPIO {pin}. "
                    f"Give {user} another pin, or false to leave it out."
                )
            users[pin] = user
