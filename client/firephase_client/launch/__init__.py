"""The work of a command that reaches a server: with the screen, or with none."""
