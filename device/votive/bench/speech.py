"""What writing words costs a real headless table. It needs a model, and Linux: it reads /proc."""

import statistics
import wave
from pathlib import Path
from time import perf_counter

from votive.bench import proc
from votive.bench.checks import Skipped, check
from votive.bench.table_process import TableProcess
from votive.speech import models

# "The bridge is out, and the river has been rising since the sun went away", in piper's ljspeech voice.
CLIP = Path(__file__).with_name("truth.wav")
TAKES_A_ROUND = 3
ALLOWED_GROWTH = 10 * 2**20


def measure(folder: Path, rounds: int = 3, presses: int = 40) -> dict[str, float]:
    if reason := models.why_not():
        raise Skipped(reason)
    proc.require_linux()
    with _Table(folder) as table:
        table.begin_truths()
        table.say(f'hear "{CLIP}"')  # With nobody holding. It loads `av`, which a real table never does.
        table.press()
        before = proc.resident(proc.status(table.pid))
        table.say("set listen=yes")
        idle: list[float] = []
        busy: list[float] = []
        for _ in range(rounds):
            table.begin_truths()
            idle += [table.press()[0] for _ in range(presses)]
            for line in ("pin burn down", f'hear "{CLIP}"', "pin burn up") * TAKES_A_ROUND:
                table.say(line)
            # Let time pass, since a tap just after a move is ignored. `wait` would finish the words.
            table.say(f'hear "{CLIP}"')
            while (pressed := table.press())[1] and len(busy) < 100 * presses:
                busy.append(pressed[0])
            check(not table.say("wait 1")["transcribing"], "The words were never written.")
            check(table.say("read truths")["text"].count("river") == TAKES_A_ROUND, "The words were wrong.")
        check(busy, "No button was pressed while words were being written.")
        grown, writing = proc.peak(proc.status(table.pid)) - before, table.worker_seconds()
    with wave.open(str(CLIP)) as clip:
        spoken = rounds * TAKES_A_ROUND * clip.getnframes() / clip.getframerate()
    buttons = {"button_busy": statistics.median(busy), "button_idle": statistics.median(idle)}
    return {"writing": writing, "spoken": spoken, "grown": grown, "allowed": ALLOWED_GROWTH, **buttons}


class _Table(TableProcess):
    def begin_truths(self) -> None:
        for line in ("new ten-candles players=Ann,Bo", "snuff", "wait 15"):
            self.say(line)

    def press(self) -> tuple[float, bool]:
        """The seconds until a tap has ended a turn, and whether a take was waiting all the while."""
        before = self.say("show")["facts"]["speaker"]
        start = perf_counter()
        reply = self.say("press ok")
        taken = perf_counter() - start
        check(
            reply["saved"] and reply["facts"]["speaker"] != before, "A button's move was not made and saved."
        )
        self.say("undo")
        return taken, reply["transcribing"] > 0

    def worker_seconds(self) -> float:
        """Processor time, with that of starting and loading. One process must have done all the work."""
        workers, (_, of_ended) = proc.children(self.pid), proc.seconds(self.pid)
        check(len(workers) == 1 and not of_ended, "The process that writes words was restarted.")
        return sum(proc.seconds(workers[0]))
