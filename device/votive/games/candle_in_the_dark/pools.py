"""Gathering a pool of dice, trait by trait, and paying for it."""

from collections.abc import Container

from votive.core import limits
from votive.core.dice import so_many
from votive.core.words import detailed, labelled
from votive.games.candle_in_the_dark import chances, lore, words
from votive.games.candle_in_the_dark.events import FlawCalled, Numbers, Pool, Throw, Trait, TraitsUsed
from votive.games.candle_in_the_dark.sheet import PLAIN_WEAPONS, Gear
from votive.games.candle_in_the_dark.state import Character, State
from votive.kit import Form, Message, Move, Tally, find, refuse_if, replace, require, tr

_OTHER_GEAR = (Message("Tools"), Message("Lantern"), Message("Rope"), Message("Shield"), Message("Disguise"))


class Gathering:
    """One character's part of a form. In an opposed pair, the second one's keys have a `prefix`."""

    def __init__(self, form: Form, character: Character, prefix: str = "") -> None:
        self._form = form
        self._character = character
        self._prefix = prefix

    def base(self, skill: str, *, instead: Numbers | None = None) -> Pool:
        """Potential and effect, from the sheet, or as entered for a paper one."""
        character = self._character
        potential, effect = lore.CHECKS.get(skill, ("", ""))
        ability, score = character.score(potential), character.score(effect)
        dice = ability or 1
        if character.sheet:  # An override is for one roll, so it is not remembered.
            habit = Numbers()
        elif instead:
            habit, dice, score = instead, instead.dice or dice, instead.effect or score
        else:
            latest = character.habits.latest
            guess = Numbers(None if ability else latest.dice, None if score else latest.effect)
            habit = character.habits.numbers.get(skill, guess)
        entered = Numbers(
            self._number("dice", tr("Dice"), 1, limits.DICE_IN_A_THROW, dice, habit.dice, bool(skill)),
            self._number("effect", tr("Effect"), 0, chances.MOST_EFFECT, score, habit.effect, bool(skill)),
        )
        named = potential.title() if character.sheet and entered.dice is None else ""
        traits = [Trait("potential", named, entered.dice or dice)]
        if skill in ("block", "dodge") and (armor := self._armor()):
            traits.append(Trait("gear", armor.name, lore.TIER_DICE[armor.tier]))
        score = score if entered.effect is None else entered.effect
        return Pool(character.name, skill, score, tuple(traits), entered)

    def more(self, pool: Pool, *, attacking: bool = False) -> Pool:
        """Add whatever is named for this one throw."""
        added = (*self._advantages(pool), *self._gear(pool, attacking), *self._flaw(pool), *self._bonus())
        return adding(pool, *added)

    def _number(
        self, key: str, label: str, low: int, high: int, usual: int, habit: int | None, has_skill: bool
    ) -> int | None:
        key, label = self._named(key, label)
        if self._character.sheet:
            label = tr("{label}, if not {usual}", label=label, usual=usual)
            return self._form.maybe_integer(key, label, low, high, usual=usual, rare=has_skill)
        return self._form.integer(key, label, low, high, default=usual, start=habit)

    def _armor(self) -> Gear | None:
        sheet = self._character.sheet
        worn = sheet.carried("armor") if sheet and self._character.armor else []
        return max(worn, key=lambda armor: lore.TIER_DICE[armor.tier], default=None)

    def _advantages(self, pool: Pool) -> list[Trait]:
        character, sheet = self._character, self._character.sheet
        key, label = self._named("advantage", tr("Advantages"))
        if sheet is None:
            name = character.name
            unknown = tr("{name} has no sheet here. Add the advantage's score as bonus dice.", name=name)
            require(not self._form.given(key), unknown)
            return []
        scores = sheet.advantages | sheet.bloodline_advantages
        barred = spent(character, scores) | _already(pool.names("advantage", "bloodline"))
        labels = {name: f"{words.named(name)} +{score}" for name, score in scores.items()}
        return [
            Trait("advantage" if name in sheet.advantages else "bloodline", name, scores[name])
            for name in self._form.many_of(key, label, labels, barred=barred)
        ]

    def _gear(self, pool: Pool, attacking: bool) -> list[Trait]:
        character = self._character
        carried = character.sheet.gear if character.sheet else ()
        fitting = [
            gear for gear in carried if not (_counted(gear, pool) or self._unfit(gear, pool, attacking))
        ]
        key, label = self._named("gear", tr("Gear"))
        suggestions = (words.none(), *(gear.name for gear in fitting), *map(tr, _OTHER_GEAR))
        handy = any(gear.type == "item" or pool.skill == "block" for gear in fitting)
        name = self._form.name(key, label, default=words.none(), suggestions=suggestions, rare=not handy)
        if words.is_none(name):
            return []
        gear = carried_gear(character, name)
        require(gear or "," not in name, tr("A throw takes one piece of gear. Count any more as bonus dice."))
        gear = gear or Gear(name, "item", "common")
        if _counted(gear, pool):
            return []
        refuse_if(self._unfit(gear, pool, attacking))
        return [Trait("gear", gear.name, lore.TIER_DICE[gear.tier])]

    def _unfit(self, gear: Gear, pool: Pool, attacking: bool) -> str:
        """Why this gear adds no dice here, or nothing when it does."""
        name = words.named(gear.name)
        if gear.type == "trinket":
            return tr("{name} is a trinket. Choose Use a trinket to roll one of its effects.", name=name)
        if gear.type == "armor" and gear.points and not self._character.armor:
            return tr("{name} has no points left, so it adds no dice.", name=name)
        if gear.type != "weapon":
            return ""
        if attacking:
            return tr("{name} is a weapon. An attack takes one, as its weapon and not as gear.", name=name)
        if pool.skill == "dodge" or (pool.skill == "block" and gear.weapon.ranges.get("melee") != "close"):
            return tr(
                "{name} adds nothing to {skill}. A close-range melee weapon helps to block.",
                name=name,
                skill=words.term(pool.skill),
            )
        return ""

    def _flaw(self, pool: Pool) -> list[Trait]:
        sheet = self._character.sheet
        if sheet is None:
            if pool.names("flaw"):
                return []
            key, label = self._named("flaw", tr("Flaw's score, if called"))
            score = self._form.maybe_integer(key, label, 1, lore.TOP_SCORE, rare=True)
            return [Trait("flaw", words.PAPER_FLAW.text, -score)] if score else []
        scores = sheet.flaw_scores
        labels = {name: f"{words.named(name)} −{score}" for name, score in scores.items()}
        key, label = self._named("flaw", tr("Flaw, if called"))
        name = self._form.maybe_one_of(key, label, labels, barred=_already(pool.names("flaw")), rare=True)
        return [Trait("flaw", name, -scores[name])] if name else []

    def _bonus(self) -> list[Trait]:
        key, label = self._named("bonus", tr("Bonus dice"))
        most, rare = limits.DICE_IN_A_THROW, self._character.sheet is not None
        dice = self._form.integer(key, label, -most, most, default=0, rare=rare)
        return [Trait("bonus", "bonus", dice)] if dice else []

    def _named(self, key: str, label: str) -> tuple[str, str]:
        if self._prefix:
            label = labelled(self._character.name, label)
        return self._prefix + key, label


def adding(pool: Pool, *traits: Trait) -> Pool:
    return replace(pool, traits=pool.traits + traits)


def carried_gear(character: Character, name: str) -> Gear | None:
    """The piece on the sheet that has this name, or else a plain weapon from the table."""
    carried = {gear.name: gear for gear in character.sheet.gear} if character.sheet else {}
    if own := find(name, carried):
        return carried[own]
    kind = words.meant(name, lore.WEAPONS)
    return PLAIN_WEAPONS[kind] if kind else None


def spent(character: Character, among: Container[str]) -> dict[str, str]:
    """What they have used tonight, with the reason for refusing it."""
    used = Message("{name} has used {item} tonight. It comes back with a new night.")
    return {item: tr(used, name=character.name, item=item) for item in character.used if item in among}


def pay(move: Move[State], pool: Pool, *, paid: int = 0) -> int:
    """Spend what the pool's traits cost, past the first `paid` of them. Returns the blood gained."""
    character = move.state.cast[pool.who]
    fresh = replace(pool, traits=pool.traits[paid:])
    if used := fresh.names("advantage", "trinket"):
        move.record(TraitsUsed(pool.who, tuple(used)))
    gained = 0
    for flaw in fresh.names("flaw"):
        gained = int(not character.foe and character.blood < lore.BLOOD)
        move.record(FlawCalled(pool.who, flaw, character.blood + gained, gained))
    return gained


def landed(pool: Pool, tally: Tally) -> Throw:
    return Throw(pool, tally, tally["highest"] + chances.focus_bonus(tally) + pool.effect)


def summary(pool: Pool) -> str:
    return tr("{dice}, effect {effect}", dice=makeup(pool), effect=pool.effect)


def makeup(pool: Pool) -> str:
    """As in "8 dice (Agility 6, Heirloom +2)"."""
    base, *added = pool.traits
    parts = [f"{_label(base)} {base.dice}", *(f"{_label(trait)} {trait.dice:+}" for trait in added)]
    dice = so_many(pool.dice)
    return detailed(dice, ", ".join(parts)) if added or base.name else dice


def _label(trait: Trait) -> str:
    if trait.source == "potential":
        # Translators: The dice that an ability gives, as in "potential 3".
        return words.term(trait.name.lower()) or tr("potential")
    return tr("bonus") if trait.source == "bonus" else words.named(trait.name)


def _counted(gear: Gear, pool: Pool) -> bool:
    """Whether its dice are there without being named, as armor's are."""
    return bool(find(gear.name, pool.names("gear", "trinket")))


def _already(names: list[str]) -> dict[str, str]:
    return {name: tr("{name} is already in the pool.", name=words.named(name)) for name in names}
