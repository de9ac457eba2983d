"""The Textual app. Every screen is lines of spans, so no text is ever parsed as markup."""

import os
import sys
from types import ModuleType

# Textual reads this as it loads. Left to TERM, it would undo a palette picked in the settings.
os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"


class _Unused(ModuleType):
    """Stands in for a module whose classes Textual imports, and the game never calls."""

    def __getattr__(self, name: str) -> object:
        return object if name[0].isupper() else super().__getattribute__(name)


# The command palette is switched off, but loading it and its widgets would still take 10 ms.
sys.modules.setdefault("textual.command", _Unused("textual.command"))
