"""A form's controls: a line of text, one of several values, and a tick."""

from collections.abc import Mapping

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Checkbox, Input, Label, Select, Static

from firephase.locales import _
from firephase.plain import plain
from firephase_client.ui.literal import literal

_LONG_LIST = 12  # in a longer one, typing finds a value


class Chooser(Select[str], inherit_bindings=False):
    """One of several values. Left and Right step through them, and Enter lists them."""

    BINDINGS = [("enter,space", "show_overlay"), ("left", "step(-1)"), ("right", "step(1)")]

    def __init__(self, choices: Mapping[str, str], value: str) -> None:
        self._choices = dict(choices)
        first = value if value in choices else next(iter(choices))
        super().__init__(
            _options(choices),
            allow_blank=False,
            value=first,
            type_to_search=len(choices) > _LONG_LIST,
        )

    def offer(self, choices: Mapping[str, str], value: str) -> None:
        """Takes other choices, with this one chosen."""
        if choices != self._choices:
            self._choices = dict(choices)
            self.set_options(_options(choices))
            self.value = value
            label = literal(choices[value])  # the same value may have another one now
            self.query_one("SelectCurrent #label", Static).update(label)

    def compose(self) -> ComposeResult:
        yield _Arrow(self, -1)
        yield from super().compose()
        yield _Arrow(self, 1)

    def swap(self) -> None:
        """Goes from the first value to the second, and from any other to the first."""
        first, second, *_others = self._choices
        self.value = second if self.value == first else first

    def action_step(self, by: int) -> None:
        """Goes to the next value or the one before, and round at either end."""
        values = list(self._choices)
        self.value = values[(values.index(str(self.value)) + by) % len(values)]


def _options(choices: Mapping[str, str]) -> list[tuple[Text, str]]:
    return [(literal(label), key) for key, label in choices.items()]


class _Arrow(Label):
    def __init__(self, chooser: Chooser, by: int) -> None:
        super().__init__(" ◂ " if by < 0 else " ▸ ", classes="back" if by < 0 else "forward")
        self._chooser, self._by = chooser, by

    def on_click(self) -> None:
        self._chooser.action_step(self._by)


class Tick(Checkbox):
    """A box that says on or off in words, since Textual's own differs by colour alone."""

    BINDINGS = [("left,right", "toggle_button")]

    def __init__(self, value: bool) -> None:
        super().__init__(value=value, compact=True)

    def render(self) -> Content:
        return Content("[x] " + _("on") if self.value else "[ ] " + _("off"))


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
