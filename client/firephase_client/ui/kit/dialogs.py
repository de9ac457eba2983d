"""Small boxes over another screen."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.widgets import Static

from firephase.locales import _
from firephase_client.ui.kit.page import Page
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.literal import literal

T = TypeVar("T")


class Dialog(Page[T]):
    """A page as small as its contents, with the screen under it still in view."""


class Confirm(Dialog[bool]):
    """It closes with True for yes. With no `yes`, it only tells. `text` may be paragraphs."""

    def __init__(self, heading: str, text: str | Sequence[str], yes: str = "") -> None:
        super().__init__(heading)
        self._paragraphs, self._yes = [text] if isinstance(text, str) else text, yes

    def body(self) -> ComposeResult:
        yield from (Static(literal(text)) for text in self._paragraphs)

    def shortcuts(self) -> list[Shortcut]:
        """Enter or y for yes, and n for no."""
        yes = partial(self.close, True)
        return [
            Shortcut("enter", self._yes, yes),
            Shortcut("y", "", yes),
            Shortcut("n", "", partial(self.close, False)),
        ]

    def way_out(self) -> Shortcut:
        """Esc is a no."""
        return Shortcut("escape", _("back"), partial(self.close, False))
