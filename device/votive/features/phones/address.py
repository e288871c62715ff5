"""Where the server listens, and the address by which phones reach it."""

import re
import socket

from msgspec import Struct

from votive.core.refusal import Refusal, require
from votive.core.words import quoted

LOOPBACK = "127.0.0.1"
EVERYWHERE = {"0.0.0.0": LOOPBACK, "::": "::1"}  # Each with this machine's own address of its kind.
_HOST = r"[A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\]"


class Address(Struct, frozen=True):
    host: str
    port: int
    public_url: str = ""  # As a browser spells it in Origin.

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            return socket.create_server((self.host, self.port), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
            raise Refusal(
                f"Phones cannot be served at {self.host}:{self.port}: {cause}. "
                "Give another address with --phones, or under [phones] in the config."
            ) from error

    @property
    def url(self) -> str:
        """For the phones."""
        return self.public_url or self._url_at(self._host_for_phones() or LOOPBACK)

    @property
    def url_here(self) -> str:
        """For a browser on this machine."""
        return self._url_at(EVERYWHERE.get(self.host, self.host))

    @property
    def is_offline(self) -> bool:
        """It is meant for a network, and this machine is on none."""
        return not (self.public_url or self._host_for_phones())

    def _host_for_phones(self) -> str | None:
        from votive.features.phones.adapters import on_the_network  # Importing ifaddr starts a process.

        return on_the_network() if self.host in EVERYWHERE else self.host

    def _url_at(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def host_and_port(typed: str) -> tuple[str, int]:
    parts = re.fullmatch(rf"({_HOST}):([0-9]{{1,5}})", typed.strip())
    if parts is None or int(parts[2]) > 65_535:
        raise Refusal(f"--phones takes HOST:PORT, such as 0.0.0.0:8010, not {quoted(typed)}.")
    return parts[1].strip("[]"), int(parts[2])


def origin(typed: str) -> str:
    """`public_url`, without the parts that a browser would drop."""
    url = typed.strip().lower().rstrip("/")
    require(
        not url or re.fullmatch(rf"https?://({_HOST})(:[0-9]{{1,5}})?", url),
        f"[phones] public_url cannot be {quoted(typed)}. Write it like https://example.org, with no path.",
    )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")
