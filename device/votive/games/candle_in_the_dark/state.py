"""The campaign as it stands, and how each event changes it."""

from votive.core.game import Facts
from votive.core.naming import Casting, Life
from votive.core.roster import CameBack, SteppedAway
from votive.games.candle_in_the_dark import events, lore
from votive.games.candle_in_the_dark.chances import Focus
from votive.games.candle_in_the_dark.events import AnyEvent, Numbers, Pool, Roll
from votive.games.candle_in_the_dark.sheet import Sheet
from votive.kit import Joined, Player, Roster, Struct, replace, tr


class Habits(Struct, frozen=True):
    """What a character rolled last, so that their next form starts there."""

    numbers: dict[str, Numbers] = {}  # By skill.
    latest: Numbers = Numbers()
    check: str = ""
    attack: str = ""
    weapon: str = ""
    target: Player = ""
    turn: int = 0  # Which of the campaign's rolls was their last.


class Character(Struct, frozen=True):
    name: Player
    foe: bool = False
    tier: lore.Tier = "heroic"
    life: int = lore.LIFE
    full_life: int = lore.LIFE
    blood: int = lore.BLOOD
    scratches: int = 0
    armor: int = 0
    sheet: Sheet | None = None
    skills: dict[str, int] = {}  # What is known of someone with no sheet, abilities included.
    used: tuple[str, ...] = ()  # Advantages and trinket effects spent tonight.
    habits: Habits = Habits()
    persona: str = ""  # The name on their sheet, where it was more than their own when they took it.

    def score(self, trait: str) -> int:
        return self.sheet.score(trait) if self.sheet else self.skills.get(trait, 0)

    @property
    def counters(self) -> dict[str, int]:
        """Those that the GM can set. A foe has no blood."""
        names = ("life", "scratches", "armor") if self.foe else ("life", "blood", "scratches", "armor")
        return {name: getattr(self, name) for name in names}

    @property
    def defences(self) -> dict[str, int]:
        return {skill: lore.BASE_DEFENCE + self.score(skill) for skill in lore.DEFENCES}


class State(Struct, frozen=True):
    roster: Roster = Roster()
    cast: dict[Player, Character] = {}  # Players and foes alike.
    focus: Focus = "tens"
    night: int = 1
    roll: Roll | None = None  # The open one.
    turn: int = 0
    difficulty: int = 10  # The latest check's.

    @property
    def players(self) -> list[Character]:
        return [self.cast[name] for name in self.roster.names]

    @property
    def present(self) -> list[Character]:
        return [self.cast[name] for name in self.roster.present]

    @property
    def foes(self) -> list[Character]:
        return [character for character in self.cast.values() if character.foe]

    @property
    def names(self) -> list[str]:
        """Players first, then foes."""
        return [*self.roster.names, *(foe.name for foe in self.foes)]

    @property
    def sidelined(self) -> dict[str, str]:
        """Those who neither act nor are attacked, with the reason."""
        down = (name for name, character in self.cast.items() if not character.life)
        return {
            name: tr("{name} is down, at 0 life. The GM can restore life under Corrections.", name=name)
            for name in down
        } | self.roster.absences


def apply(state: State, event: AnyEvent) -> State:
    match event:
        case events.Rolled(roll):
            return _rolled(state, roll)
        case events.Accepted() | events.Stood():
            return replace(state, roll=None)
        case events.Absorbed(who, armor):
            assert state.roll
            return replace(_with(state, who, armor=armor), roll=replace(state.roll, wound="light"))
        case events.Reassigned(roll, giver, blood, used):
            return _rolled(_with(state, giver, blood=blood, used=used), roll)
        case events.Began(players, focus):
            return State(Roster(players), {name: Character(name) for name in players}, focus)
        case events.NightBegan(night):
            rested = {name: replace(character, used=()) for name, character in state.cast.items()}
            return replace(state, night=night, cast=rested)
        case Joined(who):
            return replace(state, roster=state.roster.after(event), cast=state.cast | {who: Character(who)})
        case SteppedAway() | CameBack():
            return replace(state, roster=state.roster.after(event))
        case events.FoeEntered(who, tier, life, skills):
            foe = Character(who, foe=True, tier=tier, life=life, full_life=life, blood=0, skills=skills)
            return replace(state, cast=state.cast | {who: foe})
        case events.FoeLeft(who):
            return replace(state, cast={name: other for name, other in state.cast.items() if name != who})
        case _:
            return _with(state, event.who, **_changes(state.cast[event.who], event))


# Another name on a player's sheet is another character.
CASTING = Casting(lambda state: {each.name: Life(each.persona, each.persona) for each in state.players})


def facts(state: State) -> Facts:
    roll = state.roll
    return {
        "roll": roll
        and {
            "who": roll.who,
            "dice": roll.throw.tally.count,
            "result": roll.throw.result,
            "difficulty": roll.difficulty,
            "success": roll.success,
            "wound": roll.wound,
        },
        "players": {
            player.name: {
                **player.counters,
                "defences": player.defences,
                "flaws": player.sheet.flaw_scores if player.sheet else {},
            }
            for player in state.players
        },
        "foes": {foe.name: {"life": foe.life, "scratches": foe.scratches} for foe in state.foes},
    }


def _changes(character: Character, event: AnyEvent) -> dict[str, object]:
    """What an event that concerns one character makes of their fields."""
    match event:
        case events.Wounded(life=life, scratches=scratches):
            return {"life": life, "scratches": scratches}
        case events.TraitsUsed(traits=traits):
            return {"used": character.used + traits}
        case events.UsedSet(used=used):
            return {"used": used}
        case events.FlawCalled(blood=blood) | events.BloodSpent(blood=blood):
            return {"blood": blood}
        case events.CountersSet(counters=counters):
            return {**counters, "full_life": max(character.full_life, counters.get("life", 0))}
        case events.DefencesSet(skills=skills):
            return {"skills": character.skills | skills}
        case events.SheetTaken(sheet=sheet, armor=armor, used=used):
            habits = Habits(turn=character.habits.turn)
            persona = "" if sheet.name == character.name else sheet.name
            if character.sheet and character.sheet.name == sheet.name:
                persona = character.persona
            return {"sheet": sheet, "armor": armor, "used": used, "habits": habits, "persona": persona}
    raise TypeError(f"{event} is not an event of this game")


def _with(state: State, who: str, **changes: object) -> State:
    return replace(state, cast=state.cast | {who: replace(state.cast[who], **changes)})


def _rolled(state: State, roll: Roll) -> State:
    pool, turn, difficulty = roll.throw.pool, state.turn + 1, state.difficulty
    if roll.against:
        state = _with(state, roll.target, habits=_learned(state, roll.against.pool, turn))
    habits = _learned(state, pool, turn)
    if roll.kind == "check":
        habits, difficulty = replace(habits, check=pool.skill), roll.difficulty
    elif roll.kind == "attack":
        habits = replace(habits, attack=pool.skill, weapon=roll.weapon, target=roll.target)
    return replace(_with(state, pool.who, habits=habits), roll=roll, turn=turn, difficulty=difficulty)


def _learned(state: State, pool: Pool, turn: int) -> Habits:
    habits = state.cast[pool.who].habits
    numbers = habits.numbers | {pool.skill: pool.entered}
    return replace(habits, numbers=numbers, latest=pool.entered, turn=turn)
