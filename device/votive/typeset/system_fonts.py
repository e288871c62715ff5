"""Finding an installed font for a letter that our own lacks. Nothing is searched until there is one."""

import os
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
)
EMOJI_SIZE = 109  # Noto's emoji are pictures, which come in this size alone.
_EMOJI_FONT, _CJK_FONT = "notocoloremoji", "notosanscjk-regular"
# By their files' names: Linux's, then those of Windows and macOS.
_GENERAL = (
    *("dejavusans", "notosans-regular", _CJK_FONT, "notosanssymbols2-regular", "notosanssymbols-regular"),
    *(_EMOJI_FONT, "droidsansfallbackfull", "wqy-microhei", "freeserif"),
    *("segoeui", "seguisym", "msyh", "malgun", "nirmala", "leelawui", "arial unicode"),
)
_EMOJI = "[\ufe0f\u20e3\U0001f000-\U0001faff]"
_CJK = "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"

# Debian's packages that would have had a letter that could not be drawn.
wanted_packages: set[str] = set()


@lru_cache(maxsize=2048)
def font_for(letter: str) -> str | None:
    """The file of a font that has this letter."""
    words = re.split("[ -]", unicodedata.name(letter[0], "").lower())
    if re.search(_EMOJI, letter):
        best, package, sample = [_EMOJI_FONT], "fonts-noto-color-emoji", _EMOJI_FONT
    elif re.match(_CJK, letter):
        best, package, sample = [_CJK_FONT], "fonts-noto-cjk", _CJK_FONT
    else:  # Unicode's name for a letter starts with its script, and so does Noto's for a font.
        scripts = ("".join(words[:count]) for count in (1, 2, 3))
        best = [f"noto{style}{script}-regular" for script in scripts for style in ("sans", "serif")]
        package, sample = "fonts-noto-core", "notosansdevanagari-regular"
    installed = _installed()
    paths = [installed[name] for name in (*best, *_GENERAL) if name in installed]
    found = next((path for path in paths if has(path, letter[0])), None)
    if not found and words[0] and sample not in installed:
        wanted_packages.add(package)
    return found


@cache
def is_emoji(path: str) -> bool:
    return path.lower().endswith(f"{_EMOJI_FONT}.ttf")


@lru_cache(maxsize=2048)
def has(path: str, character: str) -> bool:
    """Pillow cannot be asked, so see whether the font draws what it draws for a non-character."""
    from PIL import ImageFont

    try:
        font = ImageFont.truetype(
            path, EMOJI_SIZE if is_emoji(path) else 14, layout_engine=ImageFont.Layout.BASIC
        )
        ours, missing = ((font.getlength(each), bytes(font.getmask(each))) for each in (character, "\ufdd0"))
    except (OSError, ValueError):
        return False
    return ours != missing


@cache
def _installed() -> dict[str, str]:
    paths = (
        Path(folder, name)
        for top in FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(top))  # noqa: PTH111  Path's fails with no home.
        for name in names
    )
    return {path.stem.lower(): str(path) for path in paths if path.suffix.lower() in (".ttf", ".otf", ".ttc")}
