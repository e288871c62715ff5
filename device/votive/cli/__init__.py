"""The command line: a module for each subcommand, and the headless console."""
