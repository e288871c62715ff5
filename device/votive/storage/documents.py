"""A folder of the owner's own texts, such as adventures. Votive adds files to it, and changes none."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from votive.core import limits
from votive.storage.files import write_whole
from votive.storage.names import portable, unused

ENDINGS = {"adventures": ("", ".md", ".markdown", ".txt", ".text"), "sheets": (".toml",)}  # By folder.


class Documents:
    def __init__(self, data: Path, kind: str) -> None:
        self._folder, self._endings = data / kind, ENDINGS[kind]

    def paths(self) -> list[Path]:
        try:
            paths = sorted(self._folder.iterdir())
        except FileNotFoundError:
            return []
        return [path for path in paths if path.suffix.lower() in self._endings and path.name[0] not in ".~"]

    def add(self, name: str, content: bytes) -> bool:
        """Say whether it was new. One that only shares a name with another is kept beside it."""
        digest = _digest(content)
        if digest in self._digests:
            return False
        self._folder.mkdir(exist_ok=True, mode=0o700)
        write_whole(unused(self._folder / portable(name)), content)
        self._digests.add(digest)
        return True

    @cached_property
    def _digests(self) -> set[bytes]:
        digests = set()
        for path in self.paths():
            with suppress(OSError):
                if path.is_file() and path.stat().st_size <= limits.DOCUMENT_BYTES:
                    digests.add(_digest(path.read_bytes()))
        return digests


def _digest(content: bytes) -> bytes:
    import hashlib  # It loads OpenSSL, which the first picture should not wait for.

    return hashlib.sha256(content).digest()
