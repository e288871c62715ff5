"""The guided character builder. Each step edits a draft in the notes; only finishing makes a move."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from votive.core.naming import THINGS_NAME, Introduction
from votive.core.words import did_you_mean, find, listed, sentences
from votive.games.candle_in_the_dark import creation, lore, sheet_file, words
from votive.games.candle_in_the_dark.cast import load_sheet, take_sheet
from votive.games.candle_in_the_dark.making import drafts
from votive.games.candle_in_the_dark.sheet import GEAR_TYPES, Gear, GearType, Sheet
from votive.games.candle_in_the_dark.state import CASTING, State
from votive.kit import Form, Message, Move, Refusal, Situation, Verb, replace, require, tr

GROUP = Message("Make a character")

# Translators: Ideas for a character's name.
_NAMES = (
    Message("Ysolde"),
    Message("Corvin"),
    Message("Maren"),
    Message("Lucan"),
    Message("Odile"),
    Message("Anselm"),
)
# Translators: Ideas for an advantage.
_ADVANTAGES = (
    Message("Allies"),
    Message("Contacts"),
    Message("Duellist"),
    Message("Familiar"),
    Message("Noble birth"),
    Message("Reputation"),
    Message("Wealth"),
)
_INBORN = (Message("Night sight"), Message("Glamour"), Message("Claws"))
_FLAWS = (Message("Hunger"), Message("Marked"), Message("Unholy"))
_EFFECTS = (Message("Reveal"), Message("Beguile"), Message("Mend"))
_GEAR_NAMES = {"armor": Message("Breastplate"), "item": Message("Lockpicks"), "trinket": Message("Locket")}
# Translators: Ideas for the names of potions, spells and wards.
_WORKS = {
    "recipes": (Message("Elixir"), Message("Poison"), Message("Sleeping draught"), Message("Vitriol")),
    "spells": (Message("Curse"), Message("Scrying"), Message("Shroud"), Message("Summoning")),
    "wards": (Message("Banishing"), Message("Blessing"), Message("Circle"), Message("Sanctuary")),
    "common": (Message("Charm"), Message("Salve"), Message("Prayer")),
}
_EVEN_ABILITIES = {
    minor: score
    for pair, score in zip(lore.PAIRS.values(), creation.MASTER_SCORES, strict=True)
    for minor in pair
}


def introductions(situation: Situation[State]) -> Iterator[Introduction]:
    about = tr("Skip this if it is on paper. It can also be made later, or on a phone.")
    for player in situation.state.players:
        who = player.name
        yield CASTING.introduction(situation, who)
        question = tr("{name}, make your character's sheet?", name=who)
        yield Introduction(question, "build", {"who": who}, "", about, done=player.sheet is not None)


def begin(move: Move[State]) -> None:
    ask = move.ask
    who = move.who(tr("Player"))
    player = move.state.cast[who]
    drafts.ask_about(move, who)
    draft = drafts.of(move.state, move.notes, player)
    sheet = draft or player.sheet or Sheet(abilities=_EVEN_ABILITIES)
    called = (draft and draft.name) or CASTING(move.state, move.notes).get(who, who)
    name = ask.name("name", tr("Character's name"), default=called, suggestions=(who, *map(tr, _NAMES)))
    usual = sheet.bloodline or "barbarus"
    shown = words.term(usual) if usual in lore.BLOODLINES else usual
    known = words.terms(lore.BLOODLINES).values()
    typed = ask.name("bloodline", tr("Bloodline"), default=shown, suggestions=known) or usual
    bloodline = words.meant(typed, lore.BLOODLINES) or typed
    if bloodline not in lore.BLOODLINES:
        own = tr("{bloodline} counts as a bloodline of your own.", bloodline=bloodline)
        ask.remark(own + did_you_mean(bloodline, known))
    if bloodline != sheet.bloodline:
        if lost := listed(map(words.named, sheet.bloodline_advantages)):
            ask.confirm(tr("A change of bloodline takes away {advantages}.", advantages=lost))
        sheet = replace(sheet, bloodline=bloodline, bloodline_advantages={}, flaws=())
    flaws = lore.bloodline(bloodline).flaws
    if flaws is None:
        flaws = _ask_names(ask, "flaws", tr("Flaws"), sheet.flaws, _FLAWS, tr("Flaw"))
    has = tr("Flaws: {names}.", names=", ".join(map(words.named, flaws))) if flaws else tr("Flaws: none.")
    ask.remark(sentences(has, tr("The other steps open once this one is saved.")))
    _save(move, who, replace(sheet, name=name, flaws=flaws))


def name_character(move: Move[State]) -> None:
    """A draft of the same character takes the new name too."""
    before = CASTING(move.state, move.notes)
    who = CASTING.ask_name(move)
    player = move.state.cast[who]
    draft = drafts.of(move.state, move.notes, player)
    if draft and (not player.sheet or draft.name == before.get(who, who)):
        name = CASTING(move.state, {**move.notes, **move.written}).get(who, who)
        drafts.keep(move, who, replace(draft, name=name))


def bloodline(move: Move[State]) -> None:
    who, sheet = _open(move)
    line, had = lore.bloodline(sheet.bloodline), sheet.bloodline_advantages
    scores = {
        name: _ask_score(move.ask, name, words.named(name), had.get(name, 0)) for name in line.advantages
    }
    if line.open:
        others = {name: score for name, score in had.items() if name not in scores}
        scores |= _ask_named_scores(move.ask, others, _INBORN, taken=scores)
    sheet = replace(sheet, bloodline_advantages=_held(scores))
    if sheet.flaws:
        score = max(sheet.flaw_scores.values())
        move.ask.remark(tr("Each flaw scores {score}, as high as the best of these.", score=score))
    _save(move, who, sheet, creation.bloodline, creation.names)


def abilities(move: Move[State]) -> None:
    who, sheet = _open(move)
    ask, (best, middle, least) = move.ask, creation.MASTER_SCORES
    ranked = creation.ranked(sheet, lore.PAIRS)
    first = _ask_master(ask, "best", best, lore.PAIRS, ranked[0])
    ranked.remove(first)
    masters = {first: best, _ask_master(ask, "second", middle, ranked, ranked[0]): middle}
    scores = {}
    for master, (potential, effect) in lore.PAIRS.items():
        score = masters.get(master, least)
        kept = sheet.score(potential) if sheet.total((potential, effect)) == 2 * score else score
        scores[potential] = ask.integer(potential, words.term(potential), 1, 2 * score - 1, default=kept)
        scores[effect] = 2 * score - scores[potential]
        pair = ", ".join(words.scores({minor: scores[minor] for minor in (potential, effect)}))
        ask.remark(tr("{ability} {score}: {pair}.", ability=words.term(master), score=score, pair=pair))
    _save(move, who, replace(sheet, abilities=scores))


def skills(move: Move[State]) -> None:
    who, sheet = _open(move)
    scores: dict[str, int] = {}
    for group, members in lore.SKILL_GROUPS.items():
        move.ask.heading(words.term(group))
        for skill in members:
            scores[skill] = _ask_score(move.ask, skill, words.term(skill), sheet.score(skill))
    _save(move, who, replace(sheet, skills=_held(scores)), creation.skills)


def magic(move: Move[State]) -> None:
    who, sheet = _open(move)
    ask = move.ask
    only_lamia = {lore.LAMIA_SCHOOL: tr("Only a lamia may study arcana nocte.")}
    barred = {} if sheet.bloodline == "lamia" else only_lamia
    schools = {lore.NONE: words.none(), **words.terms(lore.SCHOOLS)}
    school = ask.one_of("school", tr("School"), schools, default=sheet.school or lore.NONE, barred=barred)
    known = {}
    for works, ideas in _WORKS.items():
        had = sheet.magic.get(works, ())
        if works == "common":
            known[works] = _ask_names(ask, works, tr("Common magic (free)"), had, ideas, tr("Magic"))
        elif had or creation.slots(sheet, lore.MAGIC[works]):
            known[works] = _ask_names(ask, works, tr(words.HEROIC_WORKS[works]), had, ideas, tr("Magic"))
    if len(known) == 1:
        least = creation.SCORE_BEFORE_SLOTS
        ask.remark(tr("Heroic magic needs alchemy, sorcery or devotion above {number}.", number=least))
    chosen = {works: names for works, names in known.items() if names}
    sheet = replace(sheet, school="" if school == lore.NONE else school, magic=chosen)
    _save(move, who, sheet, creation.magic)


def advantages(move: Move[State]) -> None:
    who, sheet = _open(move)
    scores = _ask_named_scores(move.ask, sheet.advantages, _ADVANTAGES)
    _save(move, who, replace(sheet, advantages=_held(scores)), creation.advantages, creation.names)


def add_gear(move: Move[State]) -> None:
    who, sheet = _open(move)
    ask = move.ask
    if sheet.gear:
        ask.remark(tr("So far: {gear}.", gear=listed(gear.name for gear in sheet.gear)))
    # Translators: Type is a noun: weapon, armor, item or trinket.
    type = cast(GearType | None, ask.maybe_one_of("type", tr("Type to add"), words.terms(GEAR_TYPES)))
    if type is None:
        ask.submit = tr("No more gear")
        _save(move, who, sheet, creation.gear, strict=False)
        return
    ask.submit, ask.repeats = tr("Add it"), True
    kind = ""
    if type == "weapon":
        kind = ask.one_of("kind", tr("Kind"), words.alphabetical(lore.WEAPONS), start="rapier")
    name = _ask_gear_name(ask, _GEAR_NAMES.get(type) or words.WEAPONS[kind])
    lowest = lore.WEAPONS[kind].tier if kind else "common"
    tiers = words.terms(["heroic"]) | ({"common": tr("Common (free)")} if lowest == "common" else {})
    gear = Gear(name, type, cast(lore.Tier, ask.one_of("tier", tr("Tier"), tiers, default="heroic")), kind)
    if type == "armor":
        low, high = creation.ARMOR_POINTS[gear.tier]
        gear = replace(gear, points=ask.integer("points", tr("Armor points"), low, high, default=low))
    if type == "trinket":
        skill = ask.one_of("skill", tr("Rolled with"), words.alphabetical(lore.CHECKS), start="sorcery")
        stem = tr(Message("Effect", "of a trinket"))
        effects = _ask_names(ask, "effects", tr("Effects"), (), _EFFECTS, stem)
        gear = replace(gear, skill=skill, effects=effects)
    _save(move, who, replace(sheet, gear=(*sheet.gear, gear)), creation.gear, creation.names)


def drop_gear(move: Move[State]) -> None:
    who, sheet = _open(move)
    require(sheet.gear, tr("{name}'s draft has no gear yet.", name=who))
    name = move.ask.one_of("name", tr("Gear"), [gear.name for gear in sheet.gear])
    move.ask.remark(tr("{item} comes off the draft.", item=name))
    _save(move, who, replace(sheet, gear=tuple(gear for gear in sheet.gear if gear.name != name)))


def finish(move: Move[State]) -> None:
    who, sheet = _open(move)
    move.ask.submit = tr("Finish, and play it")
    faults = creation.faults(sheet)
    for remark in faults or creation.notices(sheet):
        move.ask.remark(remark)
    if faults and move.ask.draft:
        return  # A refusal would take the step off the list, and nobody would learn why.
    sheet = sheet_file.read(sheet_file.write(sheet))  # So that it is exactly what its download would load.
    take_sheet(move, who, sheet)
    drafts.keep(move, who, sheet, finished=True)


def discard(move: Move[State]) -> None:
    who, _ = _open(move)
    move.ask.submit = tr("Throw it away")
    move.ask.remark(tr("Undo cannot bring a draft back. The sheet in play stays."))
    drafts.discard(move, who)


def _open(move: Move[State]) -> tuple[str, Sheet]:
    held = {player.name: drafts.of(move.state, move.notes, player) for player in move.state.players}
    none = {who: tr("{name} has no draft yet. Start with step 1.", name=who) for who in held if not held[who]}
    who = move.who(tr("Player"), barred=none)
    drafts.ask_about(move, who)
    return who, cast(Sheet, held[who])


def _save(move: Move[State], who: str, sheet: Sheet, *steps: creation.Step, strict: bool = True) -> None:
    """Say what is left to spend and what is wrong, and keep the draft unless it breaks these steps' rules."""
    for finding in creation.findings(sheet, steps):
        if not isinstance(finding, creation.Fault):
            move.ask.remark(finding.text)
    for fault in creation.faults(sheet, (step for step in creation.STEPS if step not in steps or not strict)):
        move.ask.remark(fault)
    if strict:
        creation.refuse(creation.faults(sheet, steps))
    drafts.keep(move, who, sheet)


def _held(scores: Mapping[str, int]) -> dict[str, int]:
    return {name: score for name, score in scores.items() if score}


def _ask_score(form: Form, name: str, label: str, now: int) -> int:
    key = name.lower().replace("'", "").replace(" ", "-")
    return form.integer(key, label, 0, lore.TOP_SCORE, default=now)


def _ask_master(form: Form, key: str, score: int, choices: Iterable[str], usual: str) -> str:
    return form.one_of(key, tr("Master ability at {score}", score=score), words.terms(choices), default=usual)


def _ask_gear_name(form: Form, usual: Message) -> str:
    """A command that gives none gets the same name in every language."""
    # Translators: An idea for the name of a piece of gear.
    ideas = (tr(usual), tr("Heirloom"), tr("Keepsake"))
    name = form.name("name", tr(THINGS_NAME), default=usual.text, start=ideas[0], suggestions=ideas)
    return name or usual.text


def _ask_names(
    form: Form, key: str, label: str, now: tuple[str, ...], ideas: Iterable[Message], stem: str
) -> tuple[str, ...]:
    most = creation.MOST_IN_A_LIST
    stand_ins = tuple(f"{stem} {number}" for number in range(1, most + 1))
    names = form.many_of(key, label, (*now, *map(tr, ideas)), start=now, open=True, stand_ins=stand_ins)
    too_many = tr("“{label}” may hold {most} names, not {total}.", label=label, most=most, total=len(names))
    require(len(names) <= most, too_many)
    return names if form.given(key) else now


def _ask_named_scores(
    form: Form, now: Mapping[str, int], ideas: Sequence[Message], taken: Iterable[str] = ()
) -> dict[str, int]:
    """Pairs of a name and a score. An empty pair follows the last, and a score of 0 drops one."""
    scores: dict[str, int] = {}
    rows = list(now.items())
    for number in range(1, creation.MOST_ADVANTAGES + 1):
        had, score = rows[number - 1] if number <= len(rows) else (words.none(), 1)
        unused = [idea for idea in map(tr, ideas) if not find(idea, scores)]
        label = tr("Advantage {number}", number=number)
        name = form.name(f"name{number}", label, default=had, suggestions=(words.none(), *unused))
        if words.is_none(name):
            form.ignore(f"score{number}")
            if number > len(rows) and not form.given(f"name{number + 1}"):
                break
        elif find(name, [*taken, *scores]):
            raise Refusal(tr("Two advantages are called {name}. Rename one.", name=name))
        else:
            scores[name] = _ask_score(form, f"score{number}", tr("{name}: score", name=name), score)
    return scores


VERBS: tuple[Verb[State], ...] = tuple(
    Verb(name, label, run, "anyone", GROUP, personal=True, step=step)
    for step, name, label, run in (
        (1, "build", Message("Name and bloodline"), begin),
        (2, "build-bloodline", Message("Bloodline advantages"), bloodline),
        (3, "build-abilities", Message("Abilities"), abilities),
        (4, "build-skills", Message("Skills"), skills),
        (5, "build-magic", Message("Magic"), magic),
        (6, "build-advantages", Message("Advantages"), advantages),
        (7, "build-gear", Message("Add gear"), add_gear),
        (8, "build-finish", Message("Finish, and play it"), finish),
        (0, "build-drop", Message("Take gear off the draft"), drop_gear),
        (0, "build-discard", Message("Throw the draft away"), discard),
        (0, "sheet", Message("Load a sheet from a file"), load_sheet),
    )
)
