"""How the command line asked for things to be shown."""


class Asked:
    """What `--lang` and `--ascii` said. It goes before the user's settings."""

    language: str | None = None
    ascii = False
