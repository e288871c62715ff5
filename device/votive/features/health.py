"""Whether a part works, said once: a loose wire must flood neither the table nor the log."""

import logging
import math
from collections.abc import Callable

from votive.core.language import Message, tr

log = logging.getLogger(__name__)

QUIET = 10 * 60.0  # Seconds after one complaint about a part before the next.


class Health:
    def __init__(self, name: str, lost: Message, say: Callable[[str], None], expected: bool = False) -> None:
        """`name` is for the log. The table is told that it is `lost` if it has worked, or is `expected`."""
        self.ok = False
        self._name, self._lost, self._say, self._expected = name, lost, say, expected
        self._logged = False
        self._quiet_until = -math.inf

    def report(self, fault: str, now: float) -> None:
        """Say how the part is now: `fault` is empty when it works."""
        self.ok = not fault
        if self.ok:
            if self._logged:
                log.info("%s: working again", self._name)
            self._logged, self._expected = False, True
        elif not self._logged and now >= self._quiet_until:
            self._logged = True
            log.log(logging.WARNING if self._expected else logging.INFO, "%s: %s", self._name, fault)
            if self._expected:
                self._quiet_until = now + QUIET
                self._say(tr(self._lost))
