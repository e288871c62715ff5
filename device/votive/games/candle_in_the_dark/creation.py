"""The rules of making a character. A loaded file and the guided builder answer to the same ones."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from votive.core.words import detailed, did_you_mean, fold
from votive.games.candle_in_the_dark import lore, words
from votive.games.candle_in_the_dark.sheet import Gear, Sheet
from votive.kit import Message, Refusal, Struct, listed, plural, sentences, tr

BLOODLINE_POINTS = 7
MASTER_SCORES = (4, 3, 2)
SKILL_POINTS = (14, 7, 5)
SCORE_BEFORE_SLOTS = 3
ADVANTAGE_POINTS = 7
MOST_ADVANTAGES = 7
GEAR_POINTS = 3
ARMOR_POINTS = {"common": (0, 0), "heroic": (1, 2), "epic": (3, lore.MOST_ARMOR)}
MOST_IN_A_LIST = 40
_ARMOR_RULES = {
    "common": Message("Common armor has none."),
    "heroic": Message("Heroic armor has {low} to {high}."),
    "epic": Message("Epic armor has {low} to {high}."),
}
_SKILL_GROUPS = {
    "physical": Message("Physical skills"),
    "mental": Message("Mental skills"),
    "social": Message("Social skills"),
}


class Budget(Struct, frozen=True):
    what: str
    spent: int
    allowed: int
    rule: str
    in_slots: bool = False  # Otherwise in points.

    @property
    def text(self) -> str:
        what, left = self.what, self.allowed - self.spent
        if left < 0 and self.in_slots:
            return plural(
                self.spent,
                "{what}: {count} slot, {over} over the {allowed} allowed.",
                "{what}: {count} slots, {over} over the {allowed} allowed.",
                what=what,
                over=-left,
                allowed=self.allowed,
            )
        if left < 0:
            return plural(
                self.spent,
                "{what}: {count} point, {over} over the {allowed} allowed.",
                "{what}: {count} points, {over} over the {allowed} allowed.",
                what=what,
                over=-left,
                allowed=self.allowed,
            )
        if self.in_slots:
            return plural(
                self.allowed,
                "{what}: {left} of {count} slot left.",
                "{what}: {left} of {count} slots left.",
                what=what,
                left=left,
            )
        # Translators: Here and below, {what} is a label such as "Mental skills".
        return plural(
            self.allowed,
            "{what}: {left} of {count} point left.",
            "{what}: {left} of {count} points left.",
            what=what,
            left=left,
        )


class Fault(Struct, frozen=True):
    text: str


class Notice(Struct, frozen=True):
    text: str


Findings = Iterator[Budget | Fault | Notice]
Step = Callable[[Sheet], Findings]


def bloodline(sheet: Sheet) -> Findings:
    scores, line = sheet.bloodline_advantages, lore.bloodline(sheet.bloodline)
    bloodline = words.bloodline(sheet.bloodline)
    rule = tr("A bloodline has {points} points among its advantages.", points=BLOODLINE_POINTS)
    yield Budget(tr("Bloodline advantages"), sum(scores.values()), BLOODLINE_POINTS, rule)
    if sheet.bloodline not in lore.BLOODLINES and (slip := did_you_mean(sheet.bloodline, lore.BLOODLINES)):
        yield Notice(tr("{bloodline} counts as a bloodline of your own.", bloodline=bloodline) + slip)
    # Only a file can have these faults, so the advice spells names as a file must.
    for name in scores:
        if not line.open and name not in line.advantages:
            wrong = tr("{name} is not a {bloodline} advantage.", name=name, bloodline=bloodline)
            choose = tr("Choose from {names}.", names=listed(line.advantages))
            yield Fault(sentences(wrong, did_you_mean(name, line.advantages).strip() or choose))
    for flaw in sheet.flaws:
        if line.flaws is not None and flaw not in line.flaws:
            wrong = tr("{name} is not a {bloodline} flaw.", name=flaw, bloodline=bloodline)
            has = tr("That bloodline has {names}.", names=listed(line.flaws))
            yield Fault(sentences(wrong, has if line.flaws else tr("That bloodline has none.")))


def abilities(sheet: Sheet) -> Findings:
    fault = Message("{name} is {score}. A minor ability goes from {low} to {high}.")
    yield from _out_of_bounds(sheet.abilities, 1, fault)
    rule = tr("Body, Reason and Spirit take 4, 3 and 2 in any order, so their pairs share 8, 6 and 4.")
    for master, score in zip(ranked(sheet, lore.PAIRS), MASTER_SCORES, strict=True):
        pair = lore.PAIRS[master]
        what = detailed(words.term(master), listed(map(words.term, pair)))
        yield Budget(what, sheet.total(pair), 2 * score, rule)


def skills(sheet: Sheet) -> Findings:
    fault = Message("{name} is {score}. A skill goes from {low} to {high}.")
    yield from _out_of_bounds(sheet.skills, 0, fault)
    rule = tr("The three groups have 14, 7 and 5 points, in any order.")
    for group, points in zip(ranked(sheet, lore.SKILL_GROUPS), SKILL_POINTS, strict=True):
        yield Budget(tr(_SKILL_GROUPS[group]), sheet.total(lore.SKILL_GROUPS[group]), points, rule)


def magic(sheet: Sheet) -> Findings:
    for works, skill in lore.MAGIC.items():
        known, allowed = len(sheet.magic.get(works, ())), slots(sheet, skill)
        if known or allowed:
            rule = tr(
                "The slots are {skill} ({score}) less {number}.",
                skill=words.term(skill),
                score=sheet.score(skill),
                number=SCORE_BEFORE_SLOTS,
            )
            yield Budget(tr(words.HEROIC_WORKS[works]), known, allowed, rule, in_slots=True)
    if sheet.magic.get("spells") and not sheet.school:
        yield Fault(tr("A sorcerer picks one school: {schools}.", schools=words.either(lore.SCHOOLS)))
    if sheet.school == lore.LAMIA_SCHOOL and sheet.bloodline != "lamia":
        yield Fault(tr("Only a lamia may study arcana nocte. Choose demonology or necromancy."))
    if sheet.school == "demonology":
        yield Notice(tr("Demonology needs a demon familiar."))
    if sheet.magic.get("recipes") and sheet.bloodline != "lamia":
        yield Notice(tr("Alchemy needs a supply of lamia blood."))


def advantages(sheet: Sheet) -> Findings:
    rule = tr(
        "A character has {points} points among up to {most} advantages.",
        points=ADVANTAGE_POINTS,
        most=MOST_ADVANTAGES,
    )
    yield Budget(tr("Advantages"), sum(sheet.advantages.values()), ADVANTAGE_POINTS, rule)
    if len(sheet.advantages) > MOST_ADVANTAGES:
        yield Fault(
            plural(
                len(sheet.advantages),
                "There is {count} advantage; the most is {most}.",
                "There are {count} advantages; the most is {most}.",
                most=MOST_ADVANTAGES,
            )
        )


def names(sheet: Sheet) -> Findings:
    twice = Message("Two advantages or trinket effects are called {name}. Rename or remove one.")
    yield from repeats([*sheet.bloodline_advantages, *sheet.nightly], twice)


def gear(sheet: Sheet) -> Findings:
    rule = tr("A heroic weapon, armor or item costs 1, and a trinket 2.")
    yield Budget(tr("Heroic gear"), sum(map(_cost, sheet.gear)), GEAR_POINTS, rule)
    twice = Message("Two pieces of gear are called {name}. Rename or remove one.")
    yield from repeats((piece.name for piece in sheet.gear), twice)
    if len(sheet.gear) > MOST_IN_A_LIST:
        yield Fault(
            plural(
                len(sheet.gear),
                "There is {count} piece of gear; the most is {most}.",
                "There are {count} pieces of gear; the most is {most}.",
                most=MOST_IN_A_LIST,
            )
        )
    for piece in sheet.carried("armor"):
        low, high = ARMOR_POINTS[piece.tier]
        if not low <= piece.points <= high:
            has = plural(
                piece.points, "{name} has {count} point.", "{name} has {count} points.", name=piece.name
            )
            yield Fault(sentences(has, tr(_ARMOR_RULES[piece.tier], low=low, high=high)))
    for piece in sheet.gear:
        if piece.tier == "epic":
            yield Notice(tr("{name} is epic, a gift of the GM's.", name=piece.name))


STEPS: tuple[Step, ...] = (bloodline, abilities, skills, magic, advantages, names, gear)


def findings(sheet: Sheet, steps: Iterable[Step] = STEPS) -> Findings:
    return (finding for step in steps for finding in step(sheet))


def faults(sheet: Sheet, steps: Iterable[Step] = STEPS) -> list[str]:
    found = []
    for finding in findings(sheet, steps):
        if isinstance(finding, Fault):
            found.append(finding.text)
        elif isinstance(finding, Budget) and finding.spent > finding.allowed:
            found.append(sentences(finding.text, finding.rule))
    return found


def notices(sheet: Sheet) -> tuple[str, ...]:
    unspent, others = [], []
    for finding in findings(sheet):
        if isinstance(finding, Notice):
            others.append(finding.text)
        elif isinstance(finding, Budget) and (left := finding.allowed - finding.spent) > 0:
            unspent.append(tr("{number} for {what}", number=left, what=finding.what))
    return (tr("Unspent: {budgets}.", budgets=listed(unspent)), *others) if unspent else tuple(others)


def refuse(found: Sequence[str]) -> None:
    """Refuse a sheet with all its faults at once, if it has any."""
    if len(found) == 1:
        raise Refusal(found[0])
    if found:
        lines = [plural(len(found), "This sheet has {count} fault.", "This sheet has {count} faults.")]
        lines += (f"{number}. {fault}" for number, fault in enumerate(found[:MOST_IN_A_LIST], 1))
        if rest := found[MOST_IN_A_LIST:]:
            lines.append(plural(len(rest), "…and {count} more.", "…and {count} more."))
        raise Refusal("\n".join(lines))


def ranked(sheet: Sheet, groups: Mapping[str, tuple[str, ...]]) -> list[str]:
    """By points spent, highest first. If any assignment of the budgets fits, this order does."""
    return sorted(groups, key=lambda group: -sheet.total(groups[group]))


def slots(sheet: Sheet, skill: str) -> int:
    return max(0, sheet.score(skill) - SCORE_BEFORE_SLOTS)


def repeats(names: Iterable[str], fault: Message, **fields: str) -> Iterator[Fault]:
    seen = set()
    for name in names:
        if fold(name) in seen:
            yield Fault(tr(fault, name=name, **fields))
        seen.add(fold(name))


def _cost(piece: Gear) -> int:
    if piece.tier != "heroic":
        return 0
    return 2 if piece.type == "trinket" else 1


def _out_of_bounds(scores: Mapping[str, int], low: int, fault: Message) -> Iterator[Fault]:
    for name, score in scores.items():
        if not low <= score <= lore.TOP_SCORE:
            yield Fault(tr(fault, name=words.term(name), score=score, low=low, high=lore.TOP_SCORE))
