"""The headless commands that add and review an adventure. They open files, as the table's verbs may not."""

from collections.abc import Callable
from pathlib import Path

from votive.adventures import files
from votive.adventures.choices import section_id
from votive.cli import plain_text, splitting
from votive.core.form import values
from votive.core.refusal import Refusal, require
from votive.core.words import listed, quoted, sentences
from votive.features.context import Context


def _add(context: Context, *words: str) -> None:
    given, library = _pairs(words, "file", "replace"), context.table.adventures
    with files.naming(path := Path(given["file"])):
        added = library.add(path.name, files.load(path), replacing=given.get("replace", ""))
    context.table.notices.say(sentences(added.news, *library.review(added.name).outline.cautions()))


def _review(context: Context, *words: str) -> str:
    given, library = _pairs(words, "adventure", "show", "hide", "secrets"), context.table.adventures
    name, with_secrets = given["adventure"], values.flag("secrets", given.get("secrets", "no"))
    library.read_new_files()
    sections = {str(number): each for number, each in enumerate(library.review(name).outline.sections, 1)}
    moves = [
        (key, number.strip()) for key in ("show", "hide") if key in given for number in given[key].split(",")
    ]
    for key, number in moves:
        require(number in sections, f"{key} takes numbers from 1 to {len(sections)}, not {quoted(number)}.")
        require(sections[number].movable, f"Section {number} has no plain prose, so it stays the GM's.")
    for key, number in moves:
        library.move(name, section_id(sections[number]), public=key == "show")
    review = library.review(name)
    library.approve(name, review.id)
    return "\n".join(plain_text.adventure(review.outline, with_secrets=with_secrets))


def _pairs(words: tuple[str, ...], needed: str, *optional: str) -> dict[str, str]:
    given = splitting.pairs(list(words))
    for key in given.keys() - {needed, *optional}:
        raise Refusal(f"There is no field {quoted(key)} here. This takes {listed((needed, *optional))}.")
    require(given.get(needed), f"Add {needed}=….")
    return given


COMMANDS: dict[str, Callable[..., str | None]] = {
    "add-adventure file=FILE [replace=TITLE]": _add,
    "review-adventure adventure=TITLE [show=N,N] [hide=N,N] [secrets=yes]": _review,
}
