"""The game over plain ssh: one client process, on a terminal of its own, for each login.

It needs Unix, so nothing imports it until a host asks for it.
"""

import unicodedata
import warnings
from functools import partial

with warnings.catch_warnings(action="ignore"):  # about ciphers that it wraps and we never offer
    import asyncssh.connection

# The library has no option for this. Its check of a user name refuses an emoji, and Hebrew or
# Arabic beside a digit or a return code. Here a name proves nothing, and `read_login` cleans it.
vars(asyncssh.connection)["saslprep"] = partial(unicodedata.normalize, "NFKC")
