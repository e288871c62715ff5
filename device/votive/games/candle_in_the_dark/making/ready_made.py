"""An adventure's ready-made character as a sheet, which answers to the same rules as a file."""

from typing import Any

from votive.core.documents import entries
from votive.core.documents.entries import Entry, Terms
from votive.core.roster.ready_made import ReadyMade
from votive.games.candle_in_the_dark import cast, lore, sheet_file, state, words
from votive.games.candle_in_the_dark.making import builder, drafts
from votive.games.candle_in_the_dark.sheet import GEAR_TYPES, Sheet
from votive.kit import Move, Refusal, listed, tr

_ABILITIES = (*lore.MINORS, *lore.PAIRS)
_CHARACTER = Terms(
    dict.fromkeys((*_ABILITIES, *lore.SKILLS), (0, lore.TOP_SCORE)),
    ("bloodline advantages", "flaws", "advantages", "gear", *lore.MAGIC),
    {"bloodline": lore.BLOODLINES, "school": lore.SCHOOLS},
    words.IN_ADVENTURES,
)
_GEAR = Terms(
    {"points": (0, lore.MOST_ARMOR)},
    words={"tier": lore.TIER_DICE, "type": GEAR_TYPES, "kind": lore.WEAPONS, "skill": lore.CHECKS},
    labels=words.IN_ADVENTURES,
)


def _give(move: Move[state.State], who: str, entry: Entry) -> None:
    try:
        sheet = _sheet(entry)
    except Refusal:
        move.ask.remark(tr("This one has no sheet that can be played, so it gives only a name."))
        return
    best = map(words.term, sorted(sheet.skills, key=sheet.score, reverse=True)[:3])
    line = words.bloodline(sheet.bloodline)
    good = tr("{bloodline}, best at {skills}.", bloodline=line, skills=listed(best))
    move.ask.remark(good if sheet.skills else line)
    cast.take_sheet(move, who, sheet)
    drafts.forget_finished(move, who)


def _faults(entry: Entry) -> list[str]:
    """For the terminal. A file's words for a missing part would speak of TOML."""
    if "bloodline" not in entry.words:
        return [f"Name a bloodline: {listed(lore.BLOODLINES, 'or')}."]
    scored = entry.numbers
    if missing := [
        each for master, pair in lore.PAIRS.items() for each in pair if not {each, master} & {*scored}
    ]:
        return [f"Give a score to {listed(missing)}, as in “{missing[0]} 3”."]
    try:
        _sheet(entry)
    except Refusal as refusal:
        return [str(refusal)]
    return []


def _sheet(entry: Entry) -> Sheet:
    numbers, lists = entry.numbers, entry.lists
    magic = {
        works: [entries.item(each, Terms()).name for each in lists.get(works, ())] for works in lore.MAGIC
    }
    inborn = map(entries.scored, lists.get("bloodline advantages", ()))
    return sheet_file.checked(
        {
            "name": entry.name,
            "bloodline": entry.words.get("bloodline", ""),
            "flaws": [words.to_store(entries.scored(each)[0]) for each in lists.get("flaws", ())],
            "bloodline_advantages": {words.to_store(name): score for name, score in inborn},
            "abilities": {name: score for name, score in numbers.items() if name in _ABILITIES},
            "skills": {name: score for name, score in numbers.items() if name in lore.SKILLS},
            "magic": {"school": entry.words.get("school", ""), **magic},
            "advantages": dict(map(entries.scored, lists.get("advantages", ()))),
            "gear": [_gear(entries.item(each, _GEAR)) for each in lists.get("gear", ())],
        }
    )


def _gear(piece: Entry) -> dict[str, Any]:
    """It is a common item, unless its name or its brackets say more."""
    kind = piece.words.get("kind") or words.meant(piece.name, lore.WEAPONS)
    usual = (
        {"type": "weapon", "tier": lore.WEAPONS[kind].tier} if kind else {"type": "item", "tier": "common"}
    )
    return {"name": piece.name, **usual, **piece.words, **piece.numbers}


READY_MADE = ReadyMade(_give, _CHARACTER, cast.FOE, state.CASTING, faults=_faults, group=builder.GROUP)
