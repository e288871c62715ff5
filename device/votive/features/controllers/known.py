"""What each device has been taught, and which of two alike is which."""

from collections.abc import KeysView, Mapping

from msgspec import Struct, field

from votive.core.buttons import CONSOLE, PAUSE, SEATS, TALK
from votive.core.language import Label
from votive.features.controllers.controller import Controller, Identity
from votive.storage.folder import DataFolder

BUTTONS = (*CONSOLE, PAUSE, TALK, *SEATS)
KEYBOARD = Controller("Keyboard", Identity("keyboard"))  # SDL reports every keyboard and clicker as one.


class Record(Struct, eq=False):
    name: str  # For whoever reads the file.
    identity: Identity
    buttons: dict[str, str] = field(default_factory=dict)  # By control.


class Stored(Struct):
    devices: list[Record]


class Known:
    """Each device that is plugged in has one record, taught or not. No two share one."""

    def __init__(self, data: DataFolder) -> None:
        self._file = data.small_file("controllers.json", Stored)
        self._records = list(self._file.value.devices) if self._file.value else []
        self._present: dict[Controller, Record] = {}
        self.add([KEYBOARD])

    @property
    def present(self) -> KeysView[Controller]:
        return self._present.keys()

    @property
    def any_taught(self) -> bool:
        return any(record.buttons for record in self._records)

    def taught(self, controller: Controller) -> Mapping[str, str]:
        buttons = self._present[controller].buttons
        return {control: button for control, button in buttons.items() if button in BUTTONS}

    def buttons(self, controller: Controller) -> Mapping[str, str]:
        return self.taught(controller) or controller.standard

    def marks(self, controller: Controller) -> dict[str, Label]:
        """What is printed on each of its buttons, where that is known."""
        buttons = self.buttons(controller)
        return {buttons[key]: mark for key, mark in controller.marks.items() if key in buttons}

    def add(self, controllers: list[Controller]) -> None:
        """Give each a record. The best matches by serial number and port go first, and the rest in order."""
        waiting = list(controllers)
        for least in (3, 2, 1):
            for controller in list(waiting):
                if record := self._record_for(controller, least):
                    # An identical device may hold it as a weaker match, and must then find another.
                    if twin := self._holder(record):
                        del self._present[twin]
                        waiting.append(twin)
                    self._present[controller] = record
                    waiting.remove(controller)
        for controller in waiting:
            record = self._record_for(controller, 0) or Record(controller.name, controller.identity)
            if record not in self._records:
                self._records.append(record)
            self._present[controller] = record

    def remove(self, controller: Controller) -> None:
        del self._present[controller]

    def teach(self, lessons: Mapping[Controller, dict[str, str]]) -> None:
        for controller, buttons in lessons.items():
            self._present[controller].buttons = buttons
        for controller, record in self._present.items():
            record.identity = controller.identity
        # An identical untaught device is stored too, or next time it could match the taught one's record.
        models = {record.identity.model for record in self._records if record.buttons}
        self._file.save(Stored([record for record in self._records if record.identity.model in models]))

    def forget(self) -> None:
        self._records = list(self._present.values())
        for record in self._records:
            record.buttons = {}
        self._file.save(None)

    def _record_for(self, controller: Controller, least: int) -> Record | None:
        for record in self._records:
            likeness, holder = _likeness(controller, record), self._holder(record)
            if likeness >= least and (holder is None or likeness > _likeness(holder, record)):
                return record
        return None

    def _holder(self, record: Record) -> Controller | None:
        return next((controller for controller, held in self._present.items() if held is record), None)


def _likeness(controller: Controller, record: Record) -> int:
    """-1 for another device. Otherwise 2 for the same serial number, plus 1 for the same port."""
    found, kept = controller.identity, record.identity
    if found.model != kept.model or (found.serial and kept.serial and found.serial != kept.serial):
        return -1
    same_serial = bool(found.serial) and found.serial == kept.serial  # Cheap devices may share one.
    same_port = bool(found.port) and found.port == kept.port
    return 2 * same_serial + same_port
