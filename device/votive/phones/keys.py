"""The device's own secrets, which outlast any one game: its two links, its cookies and who the GM is."""

import hashlib
import hmac
import logging
import secrets
from pathlib import Path
from typing import NewType

import msgspec

from votive.storage.preferences import write_whole

log = logging.getLogger(__name__)

# One browser, known by a hash of its cookie, so that nothing stored can be sent back as a cookie.
Phone = NewType("Phone", str)

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # Someone may have to type the key into a TV.


class Kept(msgspec.Struct):
    key: str
    gm_key: str
    signing: str
    gm: str = ""


class Keys:
    def __init__(self, data: Path) -> None:
        self._path = data / "phones.json"
        try:
            self._kept = msgspec.json.decode(self._path.read_bytes(), type=Kept)
        except (OSError, ValueError, msgspec.DecodeError) as error:
            if not isinstance(error, FileNotFoundError):
                log.warning("%s cannot be read, so every phone must join again: %s", self._path, error)
            self._kept = Kept(_word(16), _word(26), secrets.token_hex(32))
            self._save()

    @property
    def key(self) -> str:
        return self._kept.key

    @property
    def gm_key(self) -> str:
        return self._kept.gm_key

    @property
    def gm(self) -> str:
        return self._kept.gm

    def set_gm(self, phone: str) -> None:
        self._kept.gm = phone
        self._save()

    def new_cookie(self) -> str:
        return self._signed(secrets.token_urlsafe(24))

    def phone(self, cookie: str) -> Phone | None:
        """Whose cookie this is, if it is one of ours."""
        ours = same(cookie, self._signed(cookie.partition(".")[0]))
        return Phone(hashlib.sha256(cookie.encode()).hexdigest()) if ours else None

    def _signed(self, token: str) -> str:
        signature = hmac.new(self._kept.signing.encode(), token.encode(errors="replace"), "sha256")
        return f"{token}.{signature.hexdigest()}"

    def _save(self) -> None:
        try:
            write_whole(self._path, msgspec.json.format(msgspec.json.encode(self._kept)))
            self._path.chmod(0o600)
        except OSError as error:
            log.warning("%s cannot be written, so phones will not outlast a restart: %s", self._path, error)


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _word(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
