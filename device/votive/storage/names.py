"""File names that every disk takes: FAT on a stick, Windows, and the data folder's own."""

import itertools
import os
import re
from pathlib import Path

from votive.core.words import tidy

MOST_BYTES = 120  # Of a stem. A name may have 255, which leaves room for a number and endings.

_ENDING = re.compile(r"\.[A-Za-z0-9]{1,10}\Z")


def portable(name: str) -> str:
    """As near to `name` as can be. It is never hidden, and never a path."""
    from pathvalidate import sanitize_filename  # It would slow every start.

    ending = found[0] if (found := _ENDING.search(name)) else ""
    stem = tidy(sanitize_filename(tidy(name.removesuffix(ending)), " "))
    # Windows takes "nul .txt" for a device too, which pathvalidate sees only without the space.
    stem = sanitize_filename(re.sub(r"^[. ~]+| +(?=\.)", "", stem), max_len=MOST_BYTES)
    return (stem.strip(". ") or "Unnamed") + ending


def unused(path: Path) -> Path:
    """`path`, numbered if its name is taken in any letter case."""
    taken = {name.casefold() for name in os.listdir(path.parent)}  # noqa: PTH208
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if each.name.casefold() not in taken)
