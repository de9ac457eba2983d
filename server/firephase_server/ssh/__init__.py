"""The game over plain ssh: one client process, on a terminal of its own, for each login.

It needs Unix, so nothing imports it until a host asks for it.
"""

import warnings

with warnings.catch_warnings(action="ignore"):  # about ciphers that it wraps and we never offer
    import asyncssh  # noqa: F401
