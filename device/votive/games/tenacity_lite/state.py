"""A campaign as it stands."""

from votive.core.game import Facts
from votive.core.naming import Casting, Life
from votive.games.tenacity_lite.events import Aid, Attempt, Foe, Gear, Purchase, Score, Status, Task
from votive.kit import Message, Player, Roster, Struct, Tally, tr

FIRST_STRESS = 10
MOST_POINTS = 999  # Of anything that the rules count and do not bound.

_WHY_NOT = {
    "choosing": Message("{name} is out of stress, and must first take a wound or faint."),
    "unconscious": Message("{name} is unconscious. Healing or the scene's end wakes them."),
    "dead": Message("{name} is dead. The Narrator can bring in a new character for them."),
}


class Character(Struct, frozen=True):
    stress: int = FIRST_STRESS
    most_stress: int = FIRST_STRESS
    luck: int = 0
    status: Status = "up"
    tags: dict[str, int] = {}  # Each with its healing bonus.
    wounds: tuple[str, ...] = ()  # The tags crossed off.
    gear: dict[str, Gear] = {}
    character_points: int = 0
    wealth: int = 0
    has_rolled: bool = False  # Until then, the player is still writing the sheet.
    forerunners: int = 0  # How many characters their player had before.
    asked: dict[str, Purchase] = {}  # By name: what waits for the Narrator.
    declined: dict[str, Purchase] = {}  # In this scene.
    last_attack: Aid = Aid()  # In this scene. The next one's form starts there.
    persona: str = ""  # A ready-made character's name.

    @property
    def sound_tags(self) -> list[str]:
        return [tag for tag in self.tags if tag not in self.wounds]

    @property
    def status_at_zero(self) -> Status:
        """What becomes of them with no stress left."""
        if self.status in ("unconscious", "dead"):
            return self.status
        return "choosing" if self.sound_tags else "unconscious"


class Roll(Struct, frozen=True):
    who: Player
    attempt: Attempt
    tally: Tally
    score: Score
    luck: int = 0  # Earned on this roll, less what was spent on it.
    rerolled: bool = False


class Campaign(Struct, frozen=True):
    roster: Roster = Roster()
    party: dict[Player, Character] = {}
    scene: int = 1
    expedition: int = 1
    roll: Roll | None = None
    foes: dict[str, Foe] = {}
    tasks: dict[str, Task] = {}
    conditions: dict[Player, tuple[str, ...]] = {}
    finishing: dict[str, Player] = {}  # A foe, and whom its next finishing action would kill.
    # Where the next roll's form starts.
    last_difficulty: int = 5
    last_foe: str = ""

    def with_status(self, *statuses: Status) -> dict[str, str]:
        """These players, each with the reason that they cannot act, as a field's `barred` wants them."""
        return {
            name: tr(_WHY_NOT[character.status], name=name)
            for name, character in self.party.items()
            if character.status in statuses
        }

    @property
    def dead(self) -> dict[str, str]:
        return self.with_status("dead")

    @property
    def unable(self) -> dict[str, str]:
        return self.with_status("choosing", "unconscious", "dead") | self.roster.absences

    @property
    def standing_foes(self) -> list[str]:
        return [name for name, foe in self.foes.items() if foe.hp]

    @property
    def beaten_foes(self) -> dict[str, str]:
        beaten = (name for name, foe in self.foes.items() if not foe.hp)
        return {name: tr("{name} is out of the fight.", name=name) for name in beaten}


def _lives(campaign: Campaign) -> dict[str, Life]:
    return {who: Life(sheet.forerunners, sheet.persona) for who, sheet in campaign.party.items()}


CASTING = Casting(_lives)


def facts(campaign: Campaign) -> Facts:
    roll = campaign.roll
    return {
        "scene": campaign.scene,
        "expedition": campaign.expedition,
        "roll": roll
        and {
            "who": roll.who,
            "result": roll.score.result,
            "margin": roll.score.margin,
            "outcome": roll.score.outcome,
        },
        "players": {
            name: {
                "stress": character.stress,
                "max_stress": character.most_stress,
                "luck": character.luck,
                "wounds": list(character.wounds),
                "status": character.status,
                "tags": list(character.tags),
                "gear": {item: {"uses": gear.left} for item, gear in character.gear.items()},
                "character_points": character.character_points,
                "wealth": character.wealth,
            }
            for name, character in campaign.party.items()
        },
        "foes": {name: {"hp": foe.hp} for name, foe in campaign.foes.items()},
        "tasks": {
            name: {"progress": task.progress, "done": task.done} for name, task in campaign.tasks.items()
        },
        "conditions": {target: list(names) for target, names in campaign.conditions.items()},
    }
