"""What a form can ask for. Each field keeps its answer in `value`."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import KW_ONLY, dataclass

from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Button

from firephase_client.ui.kit.widgets.controls import Chooser, TextField, Tick
from firephase_client.ui.literal import literal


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
