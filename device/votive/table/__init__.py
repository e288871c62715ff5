"""The running game: the Table, its history, its own commands and its dice."""
