"""Running a server from the client. No other part of the client knows the server's package."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from firephase_client.hosting.embedded import Embedded


def open_hosting() -> "Embedded":
    """Returns this process's own servers, under the built-in ruleset."""
    from firephase import load_ruleset
    from firephase_client.hosting.embedded import Embedded

    return Embedded(load_ruleset())
