"""The Wi-Fi menu, and the way from "Join by phone" to a network that phones can share."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from votive.console.dialogs import ListDialog, Question
from votive.console.menus import DEVICE
from votive.core.display import Menu
from votive.core.language import Message, tr
from votive.core.part import MenuEntry, Part
from votive.core.refusal import Refusal, require
from votive.features.context import Context
from votive.features.wifi import radio
from votive.features.wifi.countries import ask_country
from votive.features.wifi.dialogs import HotspotCode, Waiting
from votive.features.wifi.nearby import Nearby
from votive.features.wifi.password import PasswordPicker
from votive.features.wifi.radio import NO_RADIO, Hotspot, NotJoined, Radio, State

T = TypeVar("T")

LOOKING = Message("Looking at the network…")
PHONES_DROP = Message("Phones that have joined will have to scan again.")


class Wifi(Part):
    def __init__(self, context: Context, bus_address: str, show_join_code: Callable[[], None]) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._bus_address, self._show_join_code = bus_address, show_join_code
        self.busy = False  # There is one radio, so one job runs at a time.
        self._phones_were_on = self._table.settings.phones
        self._for_phones = False  # Opened from "Join by phone", so show the join code once connected.

    def menu_entries(self) -> Iterator[MenuEntry]:
        look = partial(self._run, tr(LOOKING), Radio.state, self._open_menu)
        yield MenuEntry(tr("Wi-Fi…"), look, group=DEVICE)

    def lead_to_join_code(self) -> None:
        """Offer a network first, if there is none. If NetworkManager fails, just show the code."""
        self._run(tr(LOOKING), Radio.state, self._offer_a_network, otherwise=lambda _: self._show_join_code())

    def step(self, now: float) -> None:
        """The hotspot is there for phones, so it goes off when they do."""
        if self._table.settings.phones:
            self._phones_were_on = True
        elif self._phones_were_on and not self.busy:
            self._phones_were_on = False
            self._start(Radio.stop_hotspot, lambda _: None)  # A failure is in the log already.

    def _offer_a_network(self, state: State) -> None:
        self._for_phones = True
        if state.hotspot:
            self._show_codes(state.hotspot)
        elif state.online or not state.has_radio:
            self._show_join_code()
        else:
            self._open_list(
                tr("Join by phone"),
                tr("Phones need a network, and there is none."),
                self._ways_to_connect(state),
            )

    def _open_menu(self, state: State) -> None:
        require(state.has_radio, NO_RADIO)
        self._for_phones = False
        if state.hotspot:
            status = tr("The hotspot {network} is on.", network=state.hotspot.name)
            entries = [
                # Translators: The hotspot's QR codes.
                MenuEntry(tr("Show its codes"), partial(self._show_codes, state.hotspot)),
                MenuEntry(tr("Switch the hotspot off"), self._ask_to_stop),
            ]
        else:
            status = (
                tr("Votive is on {network}.", network=state.joined)
                if state.joined
                else tr("Votive is on no Wi-Fi network.")
            )
            entries = self._ways_to_connect(state)
            if state.forgettable:
                entries.append(
                    MenuEntry(tr("Forget this network"), partial(self._ask_to_forget, state.joined))
                )
            entries.append(MenuEntry(tr("Set the country…"), partial(self._ask_country, lambda: None)))
        self._open_list(tr("Wi-Fi"), status, entries)

    def _ways_to_connect(self, state: State) -> list[MenuEntry]:
        start = partial(self._ask_to_start, state.joined) if state.joined else self._start_hotspot
        return [
            MenuEntry(label, way if state.radio_on else partial(self._ask_country, way))
            for label, way in ((tr("Start a hotspot"), start), (tr("Join a network…"), self._scan))
        ]

    def _ask_country(self, then: Callable[[], None]) -> None:
        def chosen(code: str) -> None:
            self._menus.close()
            work = partial(Radio.set_country, code=code)
            self._run(tr("Setting the country…"), work, lambda _: then(), success=tr("The country is set."))

        ask_country(self._menus, chosen)

    def _ask_to_start(self, joined: str) -> None:
        leaving = tr("Votive will leave {network} until the hotspot is switched off.", network=joined)
        self._confirm(self._start_hotspot, tr("Start a hotspot?"), leaving)

    def _start_hotspot(self) -> None:
        self._menus.close()
        success = tr("The hotspot is on.")
        self._run(tr("Starting the hotspot…"), Radio.start_hotspot, self._show_codes, success=success)

    def _show_codes(self, hotspot: Hotspot) -> None:
        self._menus.open(HotspotCode(self._menus, hotspot, self._show_join_code))

    def _ask_to_stop(self) -> None:
        def stop() -> None:
            self._menus.close()
            self._run(tr("Switching the hotspot off…"), Radio.stop_hotspot, success=tr("The hotspot is off."))

        going_back = tr("Votive will go back to a network that it knows, if one is near.")
        self._confirm(stop, tr("Switch the hotspot off?"), going_back)

    def _ask_to_forget(self, name: str) -> None:
        def forget() -> None:
            self._menus.close()
            success = tr("Votive has forgotten {network}.", network=name)
            # Translators: "It" is a Wi-Fi network.
            self._run(tr("Forgetting it…"), Radio.forget, success=success)

        self._confirm(forget, tr("Forget {network}?", network=name))

    def _scan(self) -> None:
        self._menus.close()
        self._run(tr("Looking for networks…"), Radio.scan, self._list_networks)

    def _list_networks(self, networks: list[Nearby]) -> None:
        entries = [
            MenuEntry(each.name, partial(self._choose, each), f"{each.strength}%") for each in networks
        ]
        # Translators: Of Wi-Fi networks in a list.
        status = tr("The strongest come first.") if networks else tr("No network was found.")
        self._open_list(tr("Join a network"), status, [*entries, MenuEntry(tr("Look again"), self._scan)])

    def _choose(self, network: Nearby) -> None:
        require(
            network.security != "unsupported",
            tr(
                "{network} needs a user name, or an old kind of key. Use the hotspot instead.",
                network=network.name,
            ),
        )
        self._join(network, "")

    def _join(self, network: Nearby, password: str) -> None:
        """Until a password has been typed, it tries one that is kept."""
        with_a_kept_one = network.needs_password and not password

        def joined(_: None) -> None:
            self._menus.close()
            if self._for_phones:
                self._show_join_code()

        def failed(refusal: Refusal) -> None:
            if not (isinstance(refusal, NotJoined) and network.needs_password):
                raise refusal
            self._menus.open(PasswordPicker(self._menus, network, password, partial(self._join, network)))
            if password:
                raise refusal

        self._run(
            tr("Joining {network}…", network=network.name),
            lambda wifi: wifi.rejoin(network) if with_a_kept_one else wifi.join(network, password),
            joined,
            success=tr("Votive is on {network}.", network=network.name),
            otherwise=failed,
        )

    def _confirm(self, yes: Callable[[], None], title: str, *lines: str) -> None:
        self._menus.open(Question(self._menus, Menu(title, (*lines, tr(PHONES_DROP))), yes))

    def _open_list(self, title: str, status: str, entries: list[MenuEntry]) -> None:
        self._menus.open(ListDialog(title, lambda: entries, (status,)))

    def _run(
        self,
        doing: str,
        work: Callable[[Radio], T],
        then: Callable[[T], None] = lambda _: None,
        *,
        success: str = "",
        otherwise: Callable[[Refusal], None] | None = None,
    ) -> None:
        """Work while a page says `doing`. If someone closes it, `then` and `otherwise` are skipped."""
        page = Waiting(doing)

        def ended(job: Future[T]) -> None:
            watched = page.is_open
            self._menus.dismiss(page)
            if watched and otherwise and isinstance(error := job.exception(), Refusal):
                otherwise(error)
                return
            value = job.result()
            if success:
                self._context.say(success)
            if watched:
                then(value)

        self._start(work, ended)
        self._menus.open(page)

    def _start(self, work: Callable[[Radio], T], ended: Callable[[Future[T]], None]) -> None:
        def connect_and_work() -> T:
            with radio.at(self._bus_address) as wifi:
                return work(wifi)

        def finish(job: Future[T]) -> None:
            self.busy = False
            ended(job)

        require(not self.busy, tr("The Wi-Fi is still busy. Try again in a moment."))
        self._context.in_background(connect_and_work, finish)
        self.busy = True
