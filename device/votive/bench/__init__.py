"""The benchmarks behind `votive bench`."""

import os

# pygame greets on standard output, which belongs to the figures.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
