"""Whether takes, adventures and stored games each cost the same when there are ten times as many."""

import shutil
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from votive.app.device import Device
from votive.bench import harness
from votive.bench.checks import check
from votive.core.action import Action
from votive.storage.backup import reading
from votive.storage.backup.writing import Packer
from votive.voice import recordings, wav

USUAL = {"takes": 60, "adventures": 20, "games": 20}
TIMES = 10
SOUND = bytes(wav.BYTES_A_SECOND // 2)
# They share a title, as the drafts of one adventure do, so each needs a number.
ADVENTURE = "# The Ferry\n\n## Opening\n\nThe fog comes in for night {}.\n\n## Goal\n\nReach the island.\n"


def measure(folder: Path, rounds: int = 5, usual: dict[str, int] = USUAL) -> dict[str, float]:
    """Processor time for each one of a kind, to start a table, go through them all, and back them up."""
    times: dict[str, list[float]] = {}
    for kind, (furnish, go_through) in _KINDS.items():
        counts = {f"{kind}_usual": usual[kind], f"{kind}_many": usual[kind] * TIMES}
        for name, count in counts.items():
            with closing(harness.device(folder / name)) as device:
                device.table.do(harness.NEW_GAME)
                furnish(device, count)
        for _ in range(rounds):
            for name, count in counts.items():
                times.setdefault(name, []).append(_timed(folder / name, go_through, count) / count)
    return {name: statistics.median(taken) for name, taken in times.items()}


def _timed(data: Path, go_through: Callable[[Device], int], count: int) -> float:
    began = time.process_time()
    with closing(harness.device(data)) as device, data.with_suffix(".zip").open("w+b") as file:
        found = go_through(device)
        packer = Packer(data, device.saved_games, device.context.preferences)
        packer.write(file)
        file.flush()
        with reading.opened(data.with_suffix(".zip")) as archive:
            files = archive.manifest.files
    taken = time.process_time() - began
    check(
        found == count <= files and not packer.faults, f"Of {count}, it found {found} and backed up {files}."
    )
    return taken


def _add_takes(device: Device, count: int) -> None:
    names = [recordings.new_name() for _ in range(count)]
    with harness.unsaved(device):
        for name in names:
            device.table.do(Action("remember", voice=name))
    with device.table.editing() as journal:
        for name in names:
            journal.recordings.add_take(name, wav.header(len(SOUND)) + SOUND)
            journal.recordings.set_words(name, "The bridge is out.")


def _read_takes(device: Device) -> int:
    device.table.pages()
    return sum(line.by_ear for line in device.table.story)


def _add_adventures(device: Device, count: int) -> None:
    (folder := device.options.data / "adventures").mkdir()
    for number in range(count):
        (folder / f"{number}.md").write_text(ADVENTURE.format(number), "utf-8")


def _list_adventures(device: Device) -> int:
    device.table.offer("new", {})
    return sum(not entry.game for entry in device.table.adventures.entries().values())


def _add_games(device: Device, count: int) -> None:
    device.table.do(harness.NEW_GAME)  # This closes the first, which can then be copied.
    for number in range(3, count + 1):
        shutil.copyfile(device.saved_games.path(1), device.saved_games.path(number))


def _list_games(device: Device) -> int:
    (field,) = device.table.offer("open", {}).fields
    return len(field.choices) + 1  # And the one that is open.


_KINDS = {
    "takes": (_add_takes, _read_takes),
    "adventures": (_add_adventures, _list_adventures),
    "games": (_add_games, _list_games),
}
