"""Where the rule sets differ, as one table of named values."""

from typing import Literal

from votive.kit import Struct

CANDLES = 10


class Rules(Struct, frozen=True):
    name: str
    gm_dice: bool  # One for each dark candle, to contest the telling.
    hope_fives: bool  # A hope die also succeeds on 5.
    reroll_hope: bool  # A Virtue or Vice rerolls hope 1s as well as the pool's.
    one_trait_a_scene: bool
    brink_any_roll: bool  # Otherwise only while the GM would narrate.
    anyone_seizes: bool  # Otherwise only the roller, and only from the GM.
    loser_speaks_first: bool  # Whoever failed or seized opens the truths and gives the first.
    dire_rolls: bool
    last_stand: bool
    passing: bool  # Cards are written for one's neighbours.
    virtue_goes: Literal["right", "left"] = "right"
    anyone_burns: bool = False
    truths: Literal["turns", "open"] = "turns"
    turn_hours: int = 0  # With no limit at 0.
    wait_hours: int = 24


STREAMLINED = Rules(
    "streamlined",
    gm_dice=False,
    hope_fives=False,
    reroll_hope=True,
    one_trait_a_scene=False,
    brink_any_roll=True,
    anyone_seizes=True,
    loser_speaks_first=False,
    dire_rolls=False,
    last_stand=False,
    passing=False,
)
PUBLISHED = Rules(
    "published",
    gm_dice=True,
    hope_fives=True,
    reroll_hope=False,
    one_trait_a_scene=True,
    brink_any_roll=False,
    anyone_seizes=False,
    loser_speaks_first=True,
    dire_rolls=True,
    last_stand=True,
    passing=True,
)
RULE_SETS = {rules.name: rules for rules in (STREAMLINED, PUBLISHED)}
