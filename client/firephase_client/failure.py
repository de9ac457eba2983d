"""How a command ends when it cannot do what was asked."""


class Failure(Exception):
    """Ends the command with this one line and exit status 1."""
