"""What Votive asks of the Wi-Fi. NetworkManager keeps all the state, and every password."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from votive.core.language import Message, tr
from votive.core.refusal import Refusal, require
from votive.features.wifi import bus, nearby, profiles
from votive.features.wifi.bus import Gone, Service, plain
from votive.features.wifi.nearby import Nearby
from votive.features.wifi.profiles import HOTSPOT_UUID, SECURITY, WIRELESS

NM, ROOT, NOTHING = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager", "/"
DEVICE, WIFI, ACTIVE = f"{NM}.Device", f"{NM}.Device.Wireless", f"{NM}.Connection.Active"
SETTINGS, PROFILE = (f"{ROOT}/Settings", f"{NM}.Settings"), f"{NM}.Settings.Connection"
SYSTEMD = "org.freedesktop.systemd1"
UNITS = ("/org/freedesktop/systemd1", f"{SYSTEMD}.Manager")

_ETHERNET_TYPE, _WIFI_TYPE = 1, 2
_DEVICE_READY, _DEVICE_CONNECTED = 30, 100
_ACTIVATING, _ACTIVATED = 1, 2

POLL = 0.25
LONGEST_JOIN, LONGEST_SCAN, LONGEST_WAKING = 60.0, 8.0, 30.0
NO_RADIO = Message("This computer has no Wi-Fi.")
CHECK_PASSWORD = Message("Votive could not join {network}. Check the password, or move closer.")
MOVE_CLOSER = Message("Votive could not join {network}. Move closer, or use the hotspot.")


class Hotspot(NamedTuple):
    name: str
    password: str


class State(Struct, frozen=True):
    online: bool  # By a cable or any Wi-Fi, the hotspot included.
    has_radio: bool = False
    radio_on: bool = False  # Raspberry Pi OS keeps it off until it has a country.
    hotspot: Hotspot | None = None  # While it is on.
    joined: str = ""  # The network's name.
    forgettable: bool = False  # That network was joined from the menu.


class NotJoined(Refusal):
    """Joining failed, and the Wi-Fi is as it was before."""


class _Saved(NamedTuple):
    path: str
    connection: dict[str, Any]
    wireless: dict[str, Any]

    @property
    def is_hotspot(self) -> bool:
        return bool(self.connection["uuid"] == HOTSPOT_UUID)

    @property
    def from_the_menu(self) -> bool:
        return bool(self.connection["id"].startswith(profiles.JOINED))


@contextmanager
def at(address: str) -> Iterator["Radio"]:
    with bus.connected(address) as connection:
        yield Radio(Service(connection, NM), Service(connection, SYSTEMD))


class Radio:
    def __init__(self, manager: Service, systemd: Service) -> None:
        self._nm, self._systemd = manager, systemd
        devices = {path: manager.properties(path, DEVICE) for path in manager.call(ROOT, NM, "GetDevices")}
        self._wifi = next((path for path, each in devices.items() if each["DeviceType"] == _WIFI_TYPE), "")
        self._devices = devices.values()  # As they were on connecting. Each job connects anew.

    def state(self) -> State:
        online = any(
            device["DeviceType"] in (_ETHERNET_TYPE, _WIFI_TYPE) and device["State"] == _DEVICE_CONNECTED
            for device in self._devices
        )
        if not self._wifi:
            return State(online)
        used = self._in_use()
        if used is None:
            return State(online, True, bool(self._nm.properties(ROOT, NM)["WirelessEnabled"]))
        if used.is_hotspot:
            return State(online, True, True, hotspot=self._hotspot(used))
        name = nearby.name_of(used.wireless["ssid"])
        return State(online, True, True, joined=name, forgettable=used.from_the_menu)

    def start_hotspot(self) -> Hotspot:
        require(self._wifi, NO_RADIO)
        saved = next((saved for saved in self._all_saved() if saved.is_hotspot), None)
        saved = saved or self._saved(self._store(*SETTINGS, "AddConnection", "a{sa{sv}}", profiles.hotspot()))
        with self._restoring_on_failure():
            require(self._activate(saved.path), tr("The hotspot would not start. The Wi-Fi is as it was."))
        return self._hotspot(saved)

    def stop_hotspot(self) -> None:
        """NetworkManager then joins the best network that it knows, as it does at boot."""
        if (used := self._in_use()) and used.is_hotspot:
            self._nm.call(ROOT, NM, "DeactivateConnection", "o", self._active())

    def scan(self) -> list[Nearby]:
        require(self._wifi, NO_RADIO)

        def last_scan() -> object:
            return self._nm.properties(self._wifi, WIFI)["LastScan"]

        before = last_scan()
        with suppress(Refusal):  # It has only just scanned, or is busy. The last list will do.
            self._nm.call(self._wifi, WIFI, "RequestScan", "a{sv}", {})
            _wait(lambda: last_scan() != before, LONGEST_SCAN)
        points = []
        for path in self._nm.call(self._wifi, WIFI, "GetAllAccessPoints"):
            with suppress(Gone):
                points.append(self._nm.properties(path, f"{NM}.AccessPoint"))
        return nearby.networks(points)

    def rejoin(self, network: Nearby) -> None:
        """Join with a password that is already kept."""
        known = self._saved_for(network)
        if not known:
            raise NotJoined(tr(CHECK_PASSWORD, network=network.name))
        best = max(known, key=lambda saved: (saved.from_the_menu, saved.connection.get("timestamp", 0)))
        with self._restoring_on_failure():
            self._join(best.path, network)

    def join(self, network: Nearby, password: str = "") -> None:
        """The profile is saved only once it has connected, so a power cut leaves no wrong password."""
        outdated = [saved for saved in self._saved_for(network) if saved.from_the_menu]
        profile = profiles.on_trial(network.name, network.ssid, network.security, password)
        with self._restoring_on_failure():
            path = self._nm.call(*SETTINGS, "AddConnectionUnsaved", "a{sa{sv}}", profile)
            try:
                self._join(path, network)
                self._store(path, PROFILE, "Update", "a{sa{sv}}", profiles.proven(profile))
            except Refusal:
                self._delete(path)
                raise
        for saved in outdated:
            self._delete(saved.path)

    def forget(self) -> None:
        if (used := self._in_use()) and used.from_the_menu:
            self._delete(used.path)

    def set_country(self, code: str) -> None:
        """It needs root, so a systemd unit does it. The unit also switches the radio on."""
        require(self._wifi, NO_RADIO)
        unit = f"votive-wifi-country@{code}.service"
        self._systemd.call(*UNITS, "StartUnit", "ss", unit, "replace")
        path = self._systemd.call(*UNITS, "LoadUnit", "s", unit)

        status = partial(self._systemd.properties, path, f"{SYSTEMD}.Unit")
        finished = _wait(lambda: not status()["Job"][0], LONGEST_WAKING)
        succeeded = finished and status()["ActiveState"] != "failed"
        require(succeeded, tr("The country could not be set. The log has more."))
        os.sync()  # It is in cmdline.txt, without which a Pi does not start.
        awake = _wait(
            lambda: self._nm.properties(self._wifi, DEVICE)["State"] >= _DEVICE_READY, LONGEST_WAKING
        )
        require(awake, tr("The country is set, but the Wi-Fi has stayed off. Power off, and start again."))

    @contextmanager
    def _restoring_on_failure(self) -> Iterator[None]:
        """If the change fails, reactivate the connection that was in use before it."""
        before = self._in_use()
        try:
            yield
        except Refusal:
            with suppress(Refusal):  # Report the original failure, not this one.
                now = self._in_use()
                if before and not (now and now.path == before.path):
                    self._activate(before.path)
            raise

    def _join(self, path: str, network: Nearby) -> None:
        if not self._activate(path):
            advice = CHECK_PASSWORD if network.needs_password else MOVE_CLOSER
            raise NotJoined(tr(advice, network=network.name))

    def _activate(self, path: str) -> bool:
        active = self._nm.call(ROOT, NM, "ActivateConnection", "ooo", path, self._wifi, NOTHING)

        def progress() -> int:
            return int(self._nm.properties(active, ACTIVE)["State"])

        with suppress(Gone):
            if _wait(lambda: progress() > _ACTIVATING, LONGEST_JOIN):
                return progress() == _ACTIVATED
            self._nm.call(ROOT, NM, "DeactivateConnection", "o", active)
        return False

    def _active(self) -> str:
        return str(self._nm.properties(self._wifi, DEVICE)["ActiveConnection"]) if self._wifi else NOTHING

    def _in_use(self) -> _Saved | None:
        with suppress(Gone):
            if (path := self._active()) != NOTHING:
                active = self._nm.properties(path, ACTIVE)
                return self._saved(active["Connection"]) if active["State"] == _ACTIVATED else None
        return None

    def _saved(self, path: str) -> _Saved:
        settings = self._nm.call(path, PROFILE, "GetSettings")
        return _Saved(path, plain(settings["connection"]), plain(settings.get(WIRELESS, {})))

    def _all_saved(self) -> Iterator[_Saved]:
        for path in self._nm.call(*SETTINGS, "ListConnections"):
            with suppress(Refusal):  # It has gone, or is another user's.
                yield self._saved(path)

    def _saved_for(self, network: Nearby) -> list[_Saved]:
        return [
            saved
            for saved in self._all_saved()
            if saved.wireless.get("ssid") == network.ssid and saved.wireless.get("mode") != "ap"
        ]

    def _hotspot(self, saved: _Saved) -> Hotspot:
        secrets = self._nm.call(saved.path, PROFILE, "GetSecrets", "s", SECURITY)
        return Hotspot(nearby.name_of(saved.wireless["ssid"]), plain(secrets[SECURITY])["psk"])

    def _delete(self, path: str) -> None:
        with suppress(Gone):
            self._store(path, PROFILE, "Delete")

    def _store(self, path: str, interface: str, method: str, signature: str = "", *args: object) -> Any:
        """Raspberry Pi OS Trixie keeps profiles in netplan's files, which a power cut could leave empty."""
        reply = self._nm.call(path, interface, method, signature, *args)
        os.sync()
        return reply


def _wait(done: Callable[[], bool], seconds: float) -> bool:
    give_up = time.monotonic() + seconds
    while not done():
        if time.monotonic() >= give_up:
            return False
        time.sleep(POLL)
    return True
