"""A line of text to type or paste."""

from textual import events
from textual.widgets import Input

from firephase.plain import plain


class TextField(Input):
    """A line of text to type or paste, which shows its `example` while it is empty."""

    def __init__(
        self, value: str = "", *, longest: int, secret: bool = False, example: str = ""
    ) -> None:
        super().__init__(plain(value)[:longest], plain(example), password=secret, compact=True)
        self._longest = longest
        self.cursor_blink = False  # an idle screen sends nothing

    def replace(self, text: str, start: int, end: int) -> None:
        """Takes as much of the text as there is room for, with nothing unprintable."""
        room = self._longest - len(self.value) + abs(end - start)
        super().replace(plain(text[:room]), start, end)

    def on_paste(self, event: events.Paste) -> None:
        """Joins the pasted lines, where Textual's own keeps only the first."""
        event.prevent_default()
        event.stop()
        lines = (line.strip() for line in event.text.splitlines())
        self.replace(" ".join(filter(None, lines)), *self.selection)
