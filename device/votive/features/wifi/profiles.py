"""The settings that Votive hands to NetworkManager, as nm-settings-dbus(5) names them."""

import re
import secrets
import uuid
from typing import Any, Literal, TypeAlias

from votive.core.language import tr
from votive.core.refusal import require
from votive.features.phones.adapters import HOTSPOT
from votive.features.phones.seating.keys import random_word

Profile: TypeAlias = dict[str, dict[str, tuple[str, Any]]]  # Each value stands after its D-Bus type.
Security: TypeAlias = Literal["open", "owe", "wpa-psk", "sae", "unsupported"]

WIRELESS, SECURITY = "802-11-wireless", "802-11-wireless-security"
HOTSPOT_UUID = "0b5c1d0e-7a63-4c1f-9d52-6f1e0c8a4b27"
JOINED = "Votive: "  # Begins the name of each profile made from the menu. No other is ever changed.
LONGEST_PASSWORD = 64


def hotspot() -> Profile:
    """With a new name and password. It never starts by itself, so a reboot goes back to the home network."""
    return {
        "connection": _connection("Votive hotspot", HOTSPOT_UUID),
        WIRELESS: {
            "ssid": ("ay", f"Votive-{secrets.randbelow(10_000):04}".encode()),
            "mode": ("s", "ap"),
            # Every phone has this channel, and every country allows it.
            "band": ("s", "bg"),
            "channel": ("u", 6),
        },
        SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", random_word(12)),
            # Plain WPA2. Left alone, NetworkManager would offer WPA 1 and protected frames as well.
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", 1),
        },
        "ipv4": {
            "method": ("s", "shared"),
            "address-data": ("aa{sv}", [{"address": ("s", HOTSPOT), "prefix": ("u", 24)}]),
        },
        "ipv6": {"method": ("s", "disabled")},
    }


def on_trial(name: str, ssid: bytes, security: Security, password: str) -> Profile:
    """A venue's network, with autoconnect off until it has been `proven`."""
    profile: Profile = {
        "connection": _connection(JOINED + name, str(uuid.uuid4())),
        WIRELESS: {"ssid": ("ay", ssid), "mode": ("s", "infrastructure")},
        "ipv4": {"method": ("s", "auto")},
        "ipv6": {"method": ("s", "auto")},
    }
    if security != "open":
        profile[SECURITY] = {"key-mgmt": ("s", security)} | ({"psk": ("s", password)} if password else {})
    return profile


def proven(profile: Profile) -> Profile:
    """The profile with autoconnect on, at a lower priority than the home network's 0."""
    autoconnect = {"autoconnect": ("b", True), "autoconnect-priority": ("i", -1)}
    return profile | {"connection": profile["connection"] | autoconnect}


def check_password(security: Security, password: str) -> None:
    require(password, tr("This network needs a password."))
    require(
        security == "sae" or 8 <= len(password.encode()) <= 63 or re.fullmatch("[0-9A-Fa-f]{64}", password),
        tr("A Wi-Fi password has from 8 to 63 characters."),
    )


def _connection(name: str, its_uuid: str) -> dict[str, tuple[str, Any]]:
    return {"id": ("s", name), "uuid": ("s", its_uuid), "type": ("s", WIRELESS), "autoconnect": ("b", False)}
