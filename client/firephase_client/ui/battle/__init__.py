"""The battle screen: its parts, its modes, and what they draw."""

from importlib import import_module
from typing import TYPE_CHECKING

if not TYPE_CHECKING:

    class _Dialogs:
        """Stands for `dialogs` until one is opened: the first frame needs none of their widgets."""

        def __getattr__(self, name: str) -> object:
            return getattr(import_module(f"{__name__}.dialogs"), name)

    dialogs = _Dialogs()
