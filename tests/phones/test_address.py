"""Which of this machine's addresses the code names."""

import ifaddr
import pytest

from votive.features.phones import adapters
from votive.features.phones.address import Address

WI_FI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.23")
CABLE = ("Realtek PCIe GbE Family Controller", "10.1.1.4")
UNPLUGGED = ("Realtek USB GbE Family Controller", "169.254.8.1")
WSL = ("Hyper-V Virtual Ethernet Adapter", "172.20.16.1")
VIRTUALBOX = ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")
VPN = ("WireGuard Tunnel", "10.8.0.2")
SWITCH = ("Hyper-V Virtual Ethernet Adapter #2", "192.168.1.40")  # It has taken over the real adapter.
LOOPBACK = ("lo", "127.0.0.1")


def named(monkeypatch, cards, routed=None):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(at, 24, name)], index) for index, (name, at) in enumerate(cards)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(adapters, "_default_route", lambda: cards.index(routed) if routed else None)
    return adapters.on_the_network()


@pytest.mark.parametrize(
    ("cards", "routed", "right"),
    [
        ([WSL, VIRTUALBOX, UNPLUGGED, WI_FI], WI_FI, WI_FI),
        ([WSL, VPN, WI_FI], VPN, WI_FI),
        ([WSL, WI_FI], None, WI_FI),
        ([CABLE, WI_FI], WI_FI, WI_FI),
        ([WSL, UNPLUGGED, SWITCH], SWITCH, SWITCH),
    ],
)
def test_on_windows_it_is_the_real_adapter_with_the_default_route(monkeypatch, cards, routed, right):
    monkeypatch.setattr(adapters, "_PHYSICAL", adapters._PHYSICAL_ON_WINDOWS)
    assert named(monkeypatch, cards, routed) == right[1]


@pytest.mark.parametrize(
    "cards",
    [
        [LOOPBACK, ("docker0", "172.17.0.1"), ("eth0", "169.254.3.3"), ("wlan0", "192.168.4.7")],
        [("utun3", "10.8.0.2"), ("bridge100", "172.16.0.1"), ("en0", "192.168.4.7")],
    ],
)
def test_elsewhere_it_is_the_wi_fi_before_a_bridge_or_a_tunnel(monkeypatch, cards):
    monkeypatch.setattr(adapters, "_PHYSICAL", adapters._PHYSICAL_ELSEWHERE)
    assert named(monkeypatch, cards) == "192.168.4.7"
    assert Address("0.0.0.0", 8010).url == "http://192.168.4.7:8010"


def test_it_is_the_hotspot_even_beside_a_cable(monkeypatch):
    assert named(monkeypatch, [("eth0", "10.0.0.5"), ("wlan0", adapters.HOTSPOT)]) == adapters.HOTSPOT


def test_with_no_network_it_is_this_machine(monkeypatch):
    assert named(monkeypatch, [LOOPBACK]) is None
    everywhere = Address("0.0.0.0", 8010)
    assert (everywhere.url, everywhere.is_offline) == ("http://127.0.0.1:8010", True)


def test_the_system_is_asked_for_its_addresses_and_its_route():
    found = ifaddr.get_adapters()
    assert (adapters.on_the_network() or "127.0.0.1") in [ip.ip for each in found for ip in each.ips]
    assert adapters._default_route() in [None, *(each.index for each in found)]
