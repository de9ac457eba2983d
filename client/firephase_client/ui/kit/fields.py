"""What a form can ask for, and the controls that ask. Each field keeps its answer in `value`."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, Select, Static

from firephase.locales import _
from firephase.plain import plain
from firephase_client.ui.literal import literal

_LONG_LIST = 12  # in a longer one, typing finds a value


@dataclass
class Field:
    """A row of a form. `about` is shown under the rows while it has the focus."""

    label: str
    _: KW_ONLY
    about: str = ""

    def control(self) -> Widget:
        """A new widget that shows the value."""
        raise NotImplementedError

    def read(self, control: Widget) -> None:
        """Takes the value back from that widget."""

    def objection(self) -> str:
        """Why the form may not go on with this value, or nothing."""
        return ""


@dataclass
class OneOf(Field):
    """One of `choices`, which maps values to their labels."""

    value: str
    choices: Mapping[str, str]
    key: str = ""  # It swaps the first two choices, wherever the focus is.

    def control(self) -> Widget:
        return Chooser(self.choices, self.value)

    def read(self, control: Widget) -> None:
        assert isinstance(control, Chooser)
        self.value = str(control.value)


@dataclass
class Flag(Field):
    """A setting that is on or off."""

    value: bool

    def control(self) -> Widget:
        return Tick(self.value)

    def read(self, control: Widget) -> None:
        assert isinstance(control, Tick)
        self.value = control.value


@dataclass
class Typed(Field):
    """A line of text. Its `example` stands in it while it is empty."""

    value: str
    example: str
    longest: int = 40
    secret: bool = False
    fault: Callable[[str], str] | None = None  # why a text that is not empty will not do
    suggest: Callable[[str], str | None] | None = None  # a longer text that begins as typed

    def control(self) -> Widget:
        text = TextField(self.value, longest=self.longest, secret=self.secret, example=self.example)
        text.suggester = _Suggesting(self.suggest) if self.suggest else None
        return text

    def read(self, control: Widget) -> None:
        assert isinstance(control, TextField)
        self.value = control.value.strip()

    def objection(self) -> str:
        return self.fault(self.value) if self.fault and self.value else ""


class Number(Typed):
    """A number from `low` to `high`.

    Left empty it is what it was, or else 0, if `unset` says what having none means.
    """

    def __init__(
        self,
        label: str,
        value: float | None,
        low: int,
        high: int,
        unset: str = "",
        *,
        whole: bool = True,
    ) -> None:
        shown = "" if value is None else f"{value:g}"
        super().__init__(label, shown, unset or shown, longest=8)
        self._low, self._high, self._whole = low, high, whole
        self._if_empty = "0" if unset else shown

    @property
    def number(self) -> float:
        """It may be typed with a decimal point or comma."""
        number = float(self.value.replace(",", ".") or self._if_empty)
        return int(number) if number.is_integer() else number

    def __int__(self) -> int:
        return int(self.number)

    def objection(self) -> str:
        with suppress(ValueError):
            fits = not self.value or self._low <= self.number <= self._high
            if fits and (isinstance(self.number, int) or not self._whole):
                return ""
        if self._whole:
            words = _("{field}: type a whole number from {low} to {high}.")
        else:
            words = _("{field}: type a number from {low} to {high}.")
        return words.format(field=self.label, low=self._low, high=self._high)


class _Suggesting(Suggester):
    def __init__(self, suggest: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._suggest = suggest

    async def get_suggestion(self, value: str) -> str | None:
        return self._suggest(value)


@dataclass
class Subpage(Field):
    """A row that leads to another page. `visit` shows it, and returns the row's new `value`."""

    value: str
    visit: Callable[[], Awaitable[str]]

    def control(self) -> Widget:
        button = Button(literal(self.value), compact=True)
        button.active_effect_duration = 0
        return button

    async def open(self, button: Button) -> None:
        self.value = await self.visit()
        button.label = literal(self.value)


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
