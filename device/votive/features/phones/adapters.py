"""Which of this machine's addresses the phones can most likely reach."""

import ctypes
import re
import sys
from ipaddress import IPv4Address

import ifaddr

HOTSPOT = "10.42.0.1"  # Phones on the hotspot can reach no other address.
# The names of real adapters, unlike a container's bridge or a tunnel. Windows gives its maker's description.
_PHYSICAL_ON_WINDOWS = r"(?i)(?!.*(virtual|vpn|tun|tap-|wireguard|zerotier|bluetooth|loopback))"
_PHYSICAL_ELSEWHERE = r"wl|en|eth"
_PHYSICAL = _PHYSICAL_ON_WINDOWS if sys.platform == "win32" else _PHYSICAL_ELSEWHERE


def on_the_network() -> str | None:
    """None with no network. The system is asked, so nothing is sent and no router is needed."""
    routed = _default_route()
    usable = []
    for card in ifaddr.get_adapters():
        rank = (not re.match(_PHYSICAL, card.nice_name), card.index != routed)
        for address in (IPv4Address(ip.ip) for ip in card.ips if ip.is_IPv4):
            if not address.is_loopback:
                usable.append((address.is_link_local, rank, not address.is_private, str(address)))
    if any(address == HOTSPOT for *_, address in usable):
        return HOTSPOT
    return min(usable)[-1] if usable else None


def _default_route() -> int | None:
    """The index of its adapter on Windows, where names say least. It ranks after them, as a VPN takes it."""
    if sys.platform == "win32":
        index = ctypes.c_ulong()
        if ctypes.windll.iphlpapi.GetBestInterface(0, ctypes.byref(index)) == 0:
            return index.value
    return None
