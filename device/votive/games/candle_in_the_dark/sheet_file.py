"""Sheets in and out as TOML."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import asdict

from votive.core import limits
from votive.core.documents import loose_toml
from votive.core.words import did_you_mean, quoted, tidy
from votive.games.candle_in_the_dark import creation, lore, words
from votive.games.candle_in_the_dark.creation import MOST_IN_A_LIST
from votive.games.candle_in_the_dark.sheet import GEAR_TYPES, Gear, Sheet
from votive.games.candle_in_the_dark.words import Word, spelled
from votive.kit import Message, find, listed, sentences, tr

_PARTS = tuple(part for part in Sheet.__struct_fields__ if part != "school")  # That goes under [magic].
_MAGIC_LISTS = (*lore.MAGIC, "common")
_GEAR_KEYS = {
    "weapon": ("kind", "skill", "range"),
    "armor": ("points",),
    "item": (),
    "trinket": ("skill", "effects"),
}


def read(text: str) -> Sheet:
    return checked(loose_toml.parse(text))


def checked(parsed: dict[str, Any]) -> Sheet:
    """A legal sheet, or else a Refusal that lists every fault."""
    reader = _Reader()
    sheet = reader.sheet(parsed)
    creation.refuse(reader.faults + creation.faults(sheet))
    return sheet


def write(sheet: Sheet) -> str:
    blocks = [_lines({"name": sheet.name, "bloodline": sheet.bloodline, "flaws": sheet.flaws})]
    tables: dict[str, Mapping[str, object]] = {
        "bloodline_advantages": sheet.bloodline_advantages,
        "abilities": sheet.abilities,
        "skills": sheet.skills,
        "magic": {"school": sheet.school, **sheet.magic},
        "advantages": sheet.advantages,
    }
    blocks += [f"[{name}]\n{lines}" for name, table in tables.items() if (lines := _lines(table))]
    blocks += [f"[[gear]]\n{_lines(asdict(gear))}" for gear in sheet.gear]
    return "\n".join(blocks)


def _lines(table: Mapping[str, object]) -> str:
    return "".join(
        f"{key if re.fullmatch('[A-Za-z]+', key) else loose_toml.string(key)} = {_value(value)}\n"
        for key, value in table.items()
        if value
    )


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    return loose_toml.string(value) if isinstance(value, str) else str(value)


def _key_of(name: str, key: str) -> str:
    # Translators: A label. {key} is a key of the sheet's file, which is English.
    return tr("{name}'s {key}", name=name, key=key)


class _Reader:
    """Takes what it can from a parsed file, and notes each fault in place of stopping at it."""

    def __init__(self) -> None:
        self.faults: list[str] = []

    def _fault(self, *whole: str) -> None:
        self.faults.append(sentences(*whole))

    def sheet(self, parsed: dict[str, Any]) -> Sheet:
        # Translators: It fills {where} in sentences such as "There is no {given} in {where}."
        parts = self._table(parsed, tr("the sheet"), _PARTS)
        bloodline = self._name(parts.get("bloodline", ""), "bloodline")
        if not bloodline:
            # Translators: The example stays English.
            self._fault(tr('The bloodline is missing. At the top, add a line like bloodline = "lamia".'))
        bloodline = spelled(bloodline, lore.BLOODLINES) or bloodline
        line = lore.bloodline(bloodline)
        fixed = line.flaws or ()
        named = [flaw for flaw in self._names(parts.get("flaws", []), "flaws") if not spelled(flaw, fixed)]
        magic = self._table(parts.get("magic", {}), "[magic]", ("school", *_MAGIC_LISTS))
        return Sheet(
            name=self._name(parts.get("name", ""), "name"),
            bloodline=bloodline,
            flaws=(*fixed, *named),
            bloodline_advantages=self._advantages(parts, "bloodline_advantages", line.advantages),
            abilities=self._abilities(parts.get("abilities", {})),
            skills=self._skills(parts.get("skills", {})),
            school=self._choice(magic.get("school", ""), tr("The school"), lore.SCHOOLS) or "",
            magic={key: names for key in _MAGIC_LISTS if (names := self._names(magic.get(key, []), key))},
            advantages=self._advantages(parts, "advantages", ()),
            gear=tuple(filter(None, map(self._gear, self._list(parts.get("gear", []), "gear")))),
        )

    def _abilities(self, given: object) -> dict[str, int]:
        table = self._table(given, "[abilities]", (*lore.MINORS, *lore.PAIRS))
        scores = {name: self._number(score, name, otherwise=1) for name, score in table.items()}
        minors = {}
        for master, pair in lore.PAIRS.items():
            for minor in pair:
                if minor in scores or master in scores:
                    minors[minor] = scores[minor if minor in scores else master]
            mean = sum(minors.get(minor, 0) for minor in pair) // 2
            if scores.get(master, mean) != mean:
                both = listed(pair)
                rule = tr("A master is its pair's mean, and {pair} make it {mean}.", pair=both, mean=mean)
                self._fault(tr("{name} is {score}.", name=words.term(master), score=scores[master]), rule)
        if missing := listed(minor for minor in lore.MINORS if minor not in minors):
            lacks = Message("{where} lacks {keys}. Each goes from 1 to {most}.")
            self._fault(tr(lacks, where="[abilities]", keys=missing, most=lore.TOP_SCORE))
        return minors

    def _skills(self, given: object) -> dict[str, int]:
        table = self._table(given, "[skills]", lore.SKILLS)
        return {skill: score for skill in table if (score := self._number(table[skill], skill))}

    def _advantages(self, parts: dict[str, Any], part: str, known: tuple[str, ...]) -> dict[str, int]:
        scores: dict[str, int] = {}
        for typed, given in self._entries(parts.get(part, {}), f"[{part}]"):
            name = spelled(typed, known) or self._name(typed, tr("An advantage's name"))
            if not name:
                self._fault(tr("An advantage in {where} has no name.", where=f"[{part}]"))
            elif find(name, scores):
                self._fault(tr("{where} has {name} twice. Keep one.", where=f"[{part}]", name=name))
            elif score := self._number(given, name):
                scores[name] = score
        return scores

    def _gear(self, given: object) -> Gear | None:
        if not isinstance(given, dict):
            stray = quoted(given)
            self._fault(tr("Put {given} under a [[gear]] heading, with a name and a type.", given=stray))
            return None
        table = self._table(given, "[[gear]]", Gear.__struct_fields__)
        name = self._name(table.get("name", table.get("kind", "")), tr("A name in [[gear]]"))
        if not name:
            # Translators: The key "name" stays English.
            self._fault(tr('A piece of gear has no name. Add a line like name = "Lantern".'))
            name = tr("The unnamed gear")
        typed = table.get("type") or ("weapon" if "kind" in table else "")
        if not typed:
            self._fault(tr("{name} needs a type: {choices}.", name=name, choices=listed(GEAR_TYPES, "or")))
        tier = self._choice(table.get("tier", ""), _key_of(name, "tier"), lore.TIER_DICE) or "heroic"
        type = self._choice(typed, _key_of(name, "type"), GEAR_TYPES)
        if type is None:
            return Gear(name, "item", tier)
        for key in table:
            if key not in ("name", "type", "tier", *_GEAR_KEYS[type]):
                no_such_key = Message("{name} is of type {type}, which has no {key}. Remove that line.")
                self._fault(tr(no_such_key, name=name, type=type, key=key))
        match type:
            case "weapon":
                return self._weapon(name, tier, table)
            case "armor":
                least = creation.ARMOR_POINTS[tier][0]
                points = self._number(table.get("points", least), _key_of(name, "points"), otherwise=least)
                return Gear(name, type, tier, points=points)
            case "trinket":
                skill = self._choice(table.get("skill", ""), _key_of(name, "skill"), lore.CHECKS) or ""
                effects = self._names(table.get("effects", []), _key_of(name, "effects"))
                return Gear(name, type, tier, skill=skill, effects=effects)
            case "item":
                return Gear(name, type, tier)

    def _weapon(self, name: str, tier: lore.Tier, table: dict[str, Any]) -> Gear:
        skill = self._choice(table.get("skill", ""), _key_of(name, "skill"), lore.ATTACKS) or ""
        reach = self._choice(table.get("range", ""), _key_of(name, "range"), lore.RANGES) or ""
        if table.get("kind"):
            kind = self._choice(table["kind"], _key_of(name, "kind"), lore.WEAPONS) or ""
        elif table.get("skill") and table.get("range"):
            return Gear(name, "weapon", tier, skill=skill, range=reach)
        elif not (kind := spelled(name, lore.WEAPONS) or ""):
            # Translators: The example stays English.
            needs = tr('{name} needs a kind, as in kind = "rapier", or else a skill and a range.', name=name)
            self._fault(needs)
        uses = lore.WEAPONS[kind].ranges.items() if kind else ()
        if uses and not any(skill in ("", use) and reach in ("", at) for use, at in uses):
            usual = listed((tr("{skill} at {range} range", skill=use, range=at) for use, at in uses), "or")
            other_use = Message("{name} is a {kind}, which means {usual}. For another use, remove its kind.")
            self._fault(tr(other_use, name=name, kind=kind, usual=usual))
        return Gear(name, "weapon", tier, kind)

    def _table(self, given: object, where: str, keys: tuple[str, ...]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for typed, value in self._entries(given, where):
            key = spelled(typed, keys)
            if key is None:
                advice = did_you_mean(typed, keys).strip() or tr("It takes {keys}.", keys=listed(keys))
                self._fault(tr("There is no {given} in {where}.", given=quoted(typed), where=where), advice)
            elif key == "gear" and key in table:
                # [[Gear]] and [[gear]] are two lists to TOML, and one to whoever typed them.
                table[key] = self._list(table[key], key) + self._list(value, key)
            elif key in table:
                self._fault(tr("{key} is in {where} twice. Keep one.", key=key, where=where))
            else:
                table[key] = value
        return table

    def _entries(self, given: object, where: str) -> list[tuple[str, Any]]:
        if isinstance(given, dict):
            return self._list(list(given.items()), where)
        self._fault(tr("{where} must be a heading, with lines like name = 3 under it.", where=where))
        return []

    def _list(self, given: object, what: str) -> list[Any]:
        items = given if isinstance(given, list) else [given]
        if len(items) > MOST_IN_A_LIST:
            too_many = Message("There are {total} entries in {where}; the most is {most}.")
            self._fault(tr(too_many, total=len(items), where=what, most=MOST_IN_A_LIST))
        return items[:MOST_IN_A_LIST]

    def _names(self, given: object, what: str) -> tuple[str, ...]:
        each = tr("Each of {what}", what=what)
        names = tuple(name for item in self._list(given, what) if (name := self._name(item, each)))
        twice = Message("Two of {what} are called {name}. Rename or remove one.")
        self.faults += (fault.text for fault in creation.repeats(names, twice, what=what))
        return names

    def _name(self, given: object, what: str) -> str:
        name, most = tidy(str(given)).replace("’", "'"), limits.NAME_CHARACTERS
        if not isinstance(given, str):
            self._fault(tr("{what} must be text in quotes, not {given}.", what=what, given=quoted(given)))
        elif len(name) > most:
            too_long = Message("{given} has {total} characters; the most is {most}.")
            self._fault(tr(too_long, given=quoted(name), total=len(name), most=most))
        return name[:most]

    def _number(self, given: object, what: str, otherwise: int = 0) -> int:
        if digits := re.fullmatch(r"\+?([0-9]{1,6})(\.0*)?", str(given).strip()):
            return int(digits[1])
        wrong = tr("{what} must be a whole number, 0 or more, not {given}.", what=what, given=quoted(given))
        advice = tr("Put a name that holds a full stop in quotes.") if isinstance(given, dict) else ""
        self._fault(wrong, advice)
        return otherwise

    def _choice(self, given: object, what: str, known: Iterable[Word]) -> Word | None:
        word = spelled(given, known) if isinstance(given, str) else None
        if word is None and given != "":
            choose = tr("Choose {choices}.", choices=listed(known, "or"))
            advice = did_you_mean(str(given), known).strip() or choose
            self._fault(tr("{what} cannot be {given}.", what=what, given=quoted(given)), advice)
        return word
