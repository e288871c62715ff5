"""When the Wi-Fi is wanted at all, what it may do, and what the doctor says of it."""

import re

import pytest

from tests.support.needs import ROOT
from tests.support.rig import Rig
from votive.features.checkup import Checkup
from votive.features.wifi import FEATURE
from votive.features.wifi import doctor as wifi
from votive.features.wifi.part import Wifi


def test_only_a_bus_that_is_named_is_used_and_never_when_headless(tmp_path, monkeypatch):
    with Rig(tmp_path / "data") as rig:
        assert list(FEATURE.build(rig.device.context)) == []
        monkeypatch.setenv("VOTIVE_NETWORK_BUS", f"unix:path={tmp_path}/none")
        assert [type(part) for part in FEATURE.build(rig.device.context)] == [Wifi]
        rig.restart()
        assert rig.device.parts.find(Wifi) is None


def test_the_doctor_checks_the_rights_that_the_rule_gives():
    rule = (ROOT / "systemd" / "50-votive-network.rules").read_text()
    assert tuple(re.findall(r'"org\.freedesktop\.NetworkManager\.(.+)"', rule)) == wifi.RIGHTS


@pytest.mark.parametrize(
    ("unlike", "status", "words"),
    [
        ({}, "ok", "can start a hotspot"),
        ({"device": ""}, "absent", "not running"),
        ({"device": "ethernet\nloopback"}, "absent", "no Wi-Fi"),
        ({"permissions": "org.freedesktop.NetworkManager.wifi.scan:yes"}, "fault", "may not"),
        ({"dnsmasq": None}, "fault", "no address"),
        ({"wifi": "disabled"}, "absent", "country"),
    ],
)
def test_the_doctor(monkeypatch, unlike, status, words):
    rights = "\n".join(f"org.freedesktop.NetworkManager.{right}:yes" for right in wifi.RIGHTS)
    answers = {
        "device": "wifi\nloopback",
        "permissions": rights,
        "wifi": "enabled",
        "dnsmasq": "there",
    } | unlike
    monkeypatch.setattr(wifi, "answer", lambda *command: answers[command[-1]])
    monkeypatch.setattr(wifi.shutil, "which", lambda name, path: answers[name])
    (finding,) = wifi.check(Checkup(None, None, installed=True))
    assert finding.status == status
    assert words in finding.detail
