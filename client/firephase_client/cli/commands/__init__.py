"""The subcommands. Each one parses its arguments, calls the work, and prints the result."""
