"""Which characters a font file has, and which installed font to use for a letter that ours lack."""

import os
import re
import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
)
# Every one of our own fonts has these, so most nights never load HarfBuzz, which is slow to import.
COMMON = re.compile("[ -~\xa0-\xffŒœ‘’“”„‹›…·–—]")
_DRAWABLE = {"glyf", "CFF ", "CBDT"}  # The tables of outlines and of pictures that SDL can draw.
_EMOJI = "[\ufe0f\u20e3\U0001f000-\U0001faff]"
_CJK = "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"

# Debian's packages that would have had a letter that could not be drawn.
wanted_packages: set[str] = set()


class FontFile(Struct, frozen=True):
    path: str
    family: str = ""
    is_regular: bool = False
    is_emoji: bool = False  # Its glyphs are colour pictures of a fixed size.
    code_points: Collection[int] = ()

    def has(self, text: str) -> bool:
        return all(ord(each) in self.code_points for each in text)


def ours_has(path: str, letter: str) -> bool:
    return bool(COMMON.fullmatch(letter)) or read(path).has(letter)


@cache
def read(path: str) -> FontFile:
    """A file that cannot be drawn from has no characters."""
    from uharfbuzz import Blob, Face, HarfBuzzError, OTNameIdPredefined

    try:
        face = Face(Blob.from_file_path(path))
    except (HarfBuzzError, ValueError):
        return FontFile(path)
    family = face.get_name(OTNameIdPredefined.FONT_FAMILY) or ""
    if family.startswith(".") or _DRAWABLE.isdisjoint(face.table_tags):  # macOS's .LastResort is all boxes.
        return FontFile(path)
    is_regular = face.get_name(OTNameIdPredefined.FONT_SUBFAMILY) in ("Regular", "Book")
    return FontFile(path, family, is_regular, face.has_color_png, face.unicodes)


@lru_cache(maxsize=2048)
def font_for(letter: str) -> str | None:
    """The path of the best installed font that has this letter."""
    script = re.split("[ -]", unicodedata.name(letter[0], ""))[0]  # As in HEBREW LETTER ALEF.
    if is_emoji := bool(re.search(_EMOJI, letter)):
        package, its_family = "fonts-noto-color-emoji", "Noto Color Emoji"
    elif re.match(_CJK, letter):
        script, package, its_family = "CJK", "fonts-noto-cjk", "Noto Sans CJK JP"
    else:
        package, its_family = "fonts-noto-core", "Noto Sans Devanagari"

    def merit(font: FontFile) -> tuple[int, ...]:
        return (
            font.is_emoji == is_emoji,
            font.is_regular,
            font.family.upper().startswith((f"NOTO SANS {script}", f"NOTO SERIF {script}")),
            "Sans" in font.family,
            "CJK" not in font.family,  # Its symbols are twice as wide as others'.
            len(font.code_points),
            -len(font.family),  # DejaVu Sans before DejaVu Sans Condensed.
        )

    if able := [font for font in _installed() if font.has(letter[0])]:
        return max(able, key=merit).path
    if script and all(font.family != its_family for font in _installed()):
        wanted_packages.add(package)
    return None


@cache
def _installed() -> list[FontFile]:
    folders = map(os.path.expanduser, FOLDERS)  # Path.expanduser raises for a user with no home.
    paths = (Path(inner, name) for folder in folders for inner, _, names in os.walk(folder) for name in names)
    return [read(str(path)) for path in sorted(paths) if path.suffix.lower() in (".ttf", ".otf", ".ttc")]
