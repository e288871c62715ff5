"""From a text file's bytes to its text, whichever editor saved it."""

import re
from contextlib import suppress

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# What Windows and older systems use for Latin, Cyrillic, Greek, Hebrew and Arabic letters.
CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "koi8-r")


def decode(raw: bytes, code_pages: tuple[str, ...] = CODE_PAGES) -> str | None:
    """None if it is not text."""
    import chardet  # It is slow to import, and many starts read no file.

    found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=UNICODE + code_pages)
    with suppress(UnicodeDecodeError):
        if found["encoding"] and "\0" not in (text := raw.decode(found["encoding"])):
            return plain_lines(text)
    return None


def plain_lines(text: str) -> str:
    return re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
