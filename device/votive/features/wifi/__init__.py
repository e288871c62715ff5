"""The Wi-Fi menu: a hotspot, or a venue's network."""

import os
from collections.abc import Iterator

from votive.core.language import Message
from votive.core.part import Part
from votive.features.context import Context
from votive.features.feature import Feature, nothing
from votive.features.phones.switch import Switch


def build(context: Context) -> Iterator[Part]:
    """Only the service's unit says where NetworkManager is, so no other run touches the network."""
    if address := os.environ.get("VOTIVE_NETWORK_BUS"):
        yield from on_bus(address, context)


def on_bus(address: str, context: Context) -> Iterator[Part]:
    from votive.features.wifi.part import Wifi

    if switch := context.find(Switch):
        wifi = Wifi(context, address, switch.show_code)
        switch.lead_to_code = wifi.lead_to_join_code
        yield wifi


FEATURE = Feature(Message("Wi-Fi"), build, headless=nothing, doctor=f"{__name__}.doctor")
