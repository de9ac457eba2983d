"""Small boxes over another screen: a question, a short list, a line to type, or a wait."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Label, ProgressBar, Static

from firephase.locales import _
from firephase_client.ui.kit.fields import TextField
from firephase_client.ui.kit.page import Page, Shortcut, answer
from firephase_client.ui.kit.widgets.item_list import ItemList
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span, pad

T = TypeVar("T")
_UNNOTICED = 0.3  # seconds: a shorter wait gets no dialog


class Dialog(Page[T]):
    """A page as small as its contents, with the screen under it still in view."""


class Confirm(Dialog[bool]):
    """Asks a question, and closes with True for yes. With no `yes`, it only tells."""

    def __init__(self, heading: str, text: str | Sequence[str], yes: str = "") -> None:
        super().__init__(heading)
        self._paragraphs, self._yes = [text] if isinstance(text, str) else text, yes

    def body(self) -> ComposeResult:
        yield from (Static(literal(text)) for text in self._paragraphs)

    def shortcuts(self) -> list[Shortcut]:
        yes = partial(self.close, True)
        return [
            Shortcut("enter", self._yes, yes),
            Shortcut("y", "", yes),
            Shortcut("n", "", partial(self.close, False)),
        ]


class MenuItem(NamedTuple, Generic[T]):
    """A line of a menu. Its `key` picks it at once, and is printed as `shown`."""

    value: T
    label: str
    key: str = ""
    shown: str = ""


class Menu(Dialog[T]):
    """A short list, which closes with the value of the item that was picked."""

    def __init__(self, heading: str, items: Sequence[MenuItem[T]]) -> None:
        super().__init__(heading)
        self._items = items
        column = max(cell_len(item.shown) for item in items)
        self._list = ItemList(
            [Span(pad(item.shown, column + 1) if column else "", "key"), Span(item.label)]
            for item in items
        )

    def body(self) -> ComposeResult:
        yield self._list

    def shortcuts(self) -> list[Shortcut]:
        highlighted = self._items[self._list.highlighted or 0]
        return [
            Shortcut("enter", _("choose"), partial(self.close, highlighted.value)),
            *(Shortcut(item.key, "", partial(self.close, item.value)) for item in self._items),
        ]


class Ask(Dialog[str]):
    """Asks for a line of text in the last two rows, so the screen above stays in view.

    What `reading` makes of the text so far is shown after the question, unless that is None.
    """

    def __init__(
        self,
        question: str,
        value: str = "",
        *,
        longest: int,
        example: str = "",
        reading: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(question)
        self._question, self._reading = Label(literal(question)), reading
        self._field = TextField(value, longest=longest, example=example)

    def compose(self) -> ComposeResult:
        with Vertical(id="strip"):
            yield Horizontal(self._question, self._key_line)
            yield self._field

    def on_input_changed(self, event: TextField.Changed) -> None:
        """Shows how the text is read."""
        if self._reading:
            read = self._reading(event.value)
            self._question.update(literal(f"{self._heading} {read or ''}".rstrip()))

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("enter", _("done"), lambda: self.close(self._field.value.strip()))]


class WaitBox(Dialog[bool]):
    """A box to wait under, until some work is done or the user gives it up."""

    def __init__(self, heading: str, text: str, *, stop: str = "") -> None:
        super().__init__(heading, back=stop or _("give up"))
        self._until: asyncio.Future[Any] | None = None
        self._text = Static(literal(text))
        self._bar = ProgressBar(total=1, show_eta=False)
        self._bar.display = False  # until there is something to measure

    def body(self) -> ComposeResult:
        yield self._text
        yield self._bar

    async def wait_for(self, app: App[Any], work: Awaitable[T]) -> T:
        """Returns the work's result, and opens if that is slow. Giving up raises `Cancelled`."""
        task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task], timeout=_UNNOTICED)
            if not task.done():
                self._until = task
                task.add_done_callback(lambda _done: self.call_later(self.repaint))
                await answer(app, self)
            return task.result()
        finally:
            task.cancel()

    def advance(self, done: int, total: int, text: str) -> None:
        """Shows how far the work has come."""
        if self.is_mounted:
            self._text.update(literal(text))
            self._bar.display = True
            self._bar.update(total=total, progress=done)

    def repaint(self) -> None:
        """Closes if the work is done, which it may have been under another dialog."""
        if self._until and self._until.done():
            self.close(True)


async def in_thread(app: App[Any], text: str, work: Callable[[], T]) -> T:
    """Does slow work while the screen stays alive. Giving it up raises `Cancelled`."""
    return await WaitBox(_("One moment"), text).wait_for(app, asyncio.to_thread(work))
