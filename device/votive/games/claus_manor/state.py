"""The manor as it stands, and how each event changes it."""

from votive.core import limits
from votive.core.game import Facts
from votive.core.naming import Casting, Life
from votive.core.roster import CameBack, SteppedAway
from votive.games.claus_manor import events as e
from votive.kit import Joined, Player, Roster, Struct, replace, tr

FOLK_TALE = 6  # The Spirit at which a servant leaves play.


class Servant(Struct, frozen=True):
    spirit: int
    owed: int = 0
    troubles: dict[str, int] = {}  # Each with its tier.
    skills: tuple[str, ...] = ()
    # Their latest risk roll, which the next one's form starts from.
    used_skill: bool = True
    used_dark: bool = False
    forerunners: int = 0  # How many servants their player had before.
    persona: str = ""  # A ready-made servant's name.

    @property
    def worst_trouble(self) -> str:
        return max(self.troubles, key=self.troubles.__getitem__, default="")

    @property
    def in_play(self) -> bool:
        return self.spirit < FOLK_TALE


class Roll(Struct, frozen=True):
    who: Player
    throw: e.Throw
    raised_spirit: bool = False


class Twist(Struct, frozen=True):
    to: Player
    text: str
    accepted: bool = False


class Manor(Struct, frozen=True):
    first_spirit: int = 1
    roster: Roster = Roster()
    staff: dict[Player, Servant] = {}
    roll: Roll | None = None
    twists: dict[int, Twist] = {}  # Those not yet rolled with, by number, oldest first.

    @property
    def folk_tales(self) -> dict[str, str]:
        """Who has left play, with the reason, as a field's `barred` wants them."""
        return {
            name: tr("{name} is a folk tale now. The GM can bring in a new servant for them.", name=name)
            for name, servant in self.staff.items()
            if not servant.in_play
        }

    @property
    def unable(self) -> dict[str, str]:
        return self.roster.absences | self.folk_tales

    @property
    def over(self) -> bool:
        return bool(self.staff) and len(self.folk_tales) == len(self.staff)

    @property
    def debtors(self) -> list[str]:
        """Who is here and owes a Trouble."""
        return [name for name, servant in self.staff.items() if servant.owed and name not in self.unable]

    @property
    def why_no_reroll(self) -> str:
        """Empty while the open roll can be thrown again."""
        if self.roll is None:
            return tr("No roll is open. Make a risk roll first.")
        if self.roll.throw.outcome is None:
            return tr("A Spirit roll cannot be rerolled.")
        if self.roll.throw.dark_on_top:
            return tr("A dark die is highest, so the roll stands.")
        if sum(self.roll.throw.pool) >= limits.DICE_IN_A_THROW:
            return tr("A throw has at most {most} dice, so the roll stands.", most=limits.DICE_IN_A_THROW)
        return self.unable.get(self.roll.who, "")

    @property
    def rerollable(self) -> Roll | None:
        return None if self.why_no_reroll else self.roll

    @property
    def unanswered(self) -> dict[int, Twist]:
        """The Twists on offer to someone who is here to answer."""
        offers = self.twists.items()
        return {number: twist for number, twist in offers if not (twist.accepted or twist.to in self.unable)}

    def twists_for(self, who: str) -> dict[int, Twist]:
        return {number: twist for number, twist in self.twists.items() if twist.to == who}


def apply(manor: Manor, event: e.ManorEvent) -> Manor:
    match event:
        case e.Risked(who, throw, skill):
            manor = _changed(manor, who, used_skill=skill, used_dark=bool(throw.dark))
            return replace(manor, roll=Roll(who, throw), twists=_twists_of_others(manor, who))
        case e.Disturbed(who, throw) | e.Rerolled(who, throw):
            return replace(manor, roll=Roll(who, throw))
        case e.Stood():
            return replace(manor, roll=None)
        case e.Reassigned(was, who, spirit, owed):
            assert manor.roll
            return replace(_changed(manor, was, spirit=spirit, owed=owed), roll=Roll(who, manor.roll.throw))
        case e.Opened(players, spirit):
            return Manor(spirit, Roster(players), dict.fromkeys(players, Servant(spirit)))
        case Joined(who):
            staff = manor.staff | {who: Servant(manor.first_spirit)}
            return replace(manor, roster=manor.roster.after(event), staff=staff)
        case SteppedAway() | CameBack():
            return replace(manor, roster=manor.roster.after(event))
        case e.TwistOffered() | e.TwistReworded() | e.TwistAccepted() | e.TwistDeclined() | e.TwistVetoed():
            return replace(manor, twists=_twists_after(manor, event))
        case _:
            return _sheet_after(manor, event)


def _twists_after(manor: Manor, event: e.TwistEvent) -> dict[int, Twist]:
    match event:
        case e.TwistOffered(number, _, to, text) | e.TwistReworded(number, _, to, text):
            return manor.twists | {number: Twist(to, text)}
        case e.TwistAccepted(number, who, text):
            return _twists_of_others(manor, who) | {number: Twist(who, text, accepted=True)}
        case e.TwistDeclined() | e.TwistVetoed():
            return {number: twist for number, twist in manor.twists.items() if number != event.number}


def _sheet_after(manor: Manor, event: e.SheetEvent) -> Manor:
    who = event.who
    servant = manor.staff[who]
    roll = manor.roll
    theirs = roll if roll and roll.who == who else None
    match event:
        case e.SpiritRose(_, spirit, owed, folk_tale):
            twists = _twists_of_others(manor, who) if folk_tale else manor.twists
            roll = replace(theirs, raised_spirit=True) if theirs else roll
            return replace(_changed(manor, who, spirit=spirit, owed=owed), roll=roll, twists=twists)
        case e.Adjusted(_, spirit, owed):
            if theirs and spirit != servant.spirit:
                roll = replace(theirs, raised_spirit=False)
            return replace(_changed(manor, who, spirit=spirit, owed=owed), roll=roll)
        case e.TroubleTaken(_, name, tier, owed):
            return _changed(manor, who, troubles=servant.troubles | {name: tier}, owed=owed)
        case e.TroubleAdjusted(_, name, tier):
            troubles = servant.troubles | {name: tier}
            return _changed(manor, who, troubles={name: tier for name, tier in troubles.items() if tier})
        case e.SkillNamed(_, name):
            return _changed(manor, who, skills=(*servant.skills, name))
        case e.SkillDropped(_, name):
            return _changed(manor, who, skills=tuple(skill for skill in servant.skills if skill != name))
        case e.Cast(_, name, skills):
            return _changed(manor, who, persona=name, skills=skills)
        case e.Recast():
            staff = manor.staff | {who: Servant(manor.first_spirit, forerunners=servant.forerunners + 1)}
            twists = _twists_of_others(manor, who)
            return replace(manor, staff=staff, roll=None if theirs else roll, twists=twists)


def _changed(manor: Manor, who: str, **changes: object) -> Manor:
    return replace(manor, staff=manor.staff | {who: replace(manor.staff[who], **changes)})


def _twists_of_others(manor: Manor, who: str) -> dict[int, Twist]:
    return {number: twist for number, twist in manor.twists.items() if twist.to != who}


def _lives(manor: Manor) -> dict[str, Life]:
    return {who: Life(servant.forerunners, servant.persona) for who, servant in manor.staff.items()}


CASTING = Casting(_lives)


def facts(manor: Manor) -> Facts:
    roll = manor.roll
    return {
        "roll": roll
        and {
            "who": roll.who,
            "highest": roll.throw.highest,
            "outcome": roll.throw.outcome,
            "can_reroll": bool(manor.rerollable),
        },
        "players": {
            name: {
                "spirit": servant.spirit,
                "owed": servant.owed,
                "troubles": dict(servant.troubles),
                "in_play": servant.in_play,
                "skills": list(servant.skills),
            }
            for name, servant in manor.staff.items()
        },
        "twists": {
            str(number): {"for": twist.to, "text": twist.text, "accepted": twist.accepted}
            for number, twist in manor.twists.items()
        },
    }
