"""The stick that is in: noticing it, running one transfer at a time, and saying how each went."""

import logging
from collections.abc import Iterator

from votive.core.language import Message, tr
from votive.core.part import Part
from votive.core.refusal import Refusal, refusing_os_errors, require, required
from votive.features.context import Context
from votive.features.stick.bringing_in import Importer
from votive.features.stick.ports import Ports, Stick
from votive.features.stick.transfer import Transfer, Work

log = logging.getLogger(__name__)

UNMOUNT_TIMEOUT = 10.0  # Seconds to wait for systemd. The files are synced either way.
READING = Message("Votive is reading the USB stick. Leave it in.")
WRITING = Message("Votive is writing to the stick. Leave it in.")
PULLED = Message("The stick was pulled out too soon. Nothing here is lost. Put it in again, and start over.")


class UsbStick(Part):
    def __init__(self, context: Context, ports: Ports) -> None:
        self._context, self._ports = context, ports
        self.stick: Stick | None = None
        self._transfer: Transfer | None = None
        self._following: Iterator[None] = iter(())

    def step(self, now: float) -> None:
        sticks = self._ports.sticks()
        if self.stick not in sticks:
            self.stick = None
        next(self._following, None)
        if sticks and not (self.stick or self._transfer):
            self.stick = sticks[-1]
            self.read(self.importer().bring_in_our_folder)
            next(self._following, None)

    def status(self) -> dict[str, str]:
        return {"stick": "busy" if self._transfer else "in"} if self.stick else {}

    def close(self) -> None:
        if self._transfer:
            self._transfer.stop(timeout=2)

    def read(self, work: Work, notice: Message = READING) -> None:
        self._start(work, notice, writing=False)

    def write(self, work: Work) -> None:
        """Its outcome is told only once the stick is safe to pull."""
        self._start(work, WRITING, writing=True)

    def require_idle(self) -> None:
        require(not self._transfer, tr("The stick is busy. Leave it in."))

    def claim_data_folder(self) -> None:
        with refusing_os_errors(Message("Nothing can be copied onto this device: {cause}.")):
            self._context.data.claim()

    def importer(self) -> Importer:
        self.claim_data_folder()
        return Importer(self._context.data.path, self._context.table.adventures)

    def _start(self, work: Work, notice: Message, *, writing: bool) -> None:
        stick = required(self.stick, tr("Put a USB stick in first. It must be FAT32 or exFAT."))
        self.require_idle()
        self._transfer = Transfer(stick.root, work, self._ports.bytes_a_second)
        self._following = self._follow(self._transfer, self._context.clock.now(), writing)
        self._context.say(tr(notice))

    def _follow(self, transfer: Transfer, began: float, writing: bool) -> Iterator[None]:
        """Each `yield` waits for the next step."""
        now = self._context.clock.now
        while self.stick and not transfer.has_ended(now() - began):
            yield
        if pulled := not transfer.outcome.done():
            transfer.stop()
            while not transfer.has_ended(now() - began):
                yield
        give_up = now() + UNMOUNT_TIMEOUT
        while writing and self.stick and not self._ports.at_rest(self.stick) and now() < give_up:
            yield
        self._transfer = None
        news = _news_of(transfer)  # Even after a pull: a restore may have read all that it needs.
        self._context.table.notices.report(tr(PULLED) if pulled else news)


def _news_of(transfer: Transfer) -> str:
    try:
        outcome = transfer.outcome.result()
        return outcome if isinstance(outcome, str) else outcome()
    except Refusal as refusal:
        return str(refusal)
    except Exception:
        log.exception("The work with the stick failed")
        return tr("Something went wrong with the stick. Play goes on; the log has more.")
