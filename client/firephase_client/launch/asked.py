"""How the command line asked for things to be shown."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from firephase_client.connection.hosting import OpenHosting


class Asked:
    """What `--lang` and `--ascii` said. It goes before the user's settings."""

    language: str | None = None
    ascii = False
    open_hosting: "OpenHosting | None" = None  # not asked for, but only it can import a server
