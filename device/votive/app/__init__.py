"""One whole device: its loop, its clocks, its config and the list of its parts."""
