"""The small widgets of the battle screen. Each draws literal text that it asks the mode for."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from textual import events
from textual.message import Message

from firephase.locales import _
from firephase_client.keys import Action, Keymap
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.line_view import LineView, remembered
from firephase_client.ui.text import Line, Span, fit, width_of

WIDE = 120  # columns from which the panel runs down beside the log

_IN_HEADER = (Action.HELP, Action.MENU)  # which leaves the key line to the battle
_ROOM_FOR_NOTES = 11
_CRAMPED = 26  # columns of a panel that can spare none after its edge


class Part(LineView):
    """A part of the screen, in which a span with a `click` is a link."""

    @dataclass
    class LinkClicked(Message):
        """A link was clicked with the left button."""

        link: Hashable

    def __init__(self, mode: Mode[Any], id: str) -> None:
        super().__init__(id=id)
        self.mode = mode

    def on_click(self, event: events.Click) -> None:
        """Reports the link under the pointer."""
        if event.button == 1 and (span := self.span_at(event.x, event.y)) and span.click:
            self.post_message(self.LinkClicked(span.click))


class Header(Part):
    """The top line: the mode's own, and the keys for the help and the menu."""

    def draw(self, width: int, height: int) -> list[Line]:
        """On a narrow screen, long notes take the room of the keys' labels."""
        notes, keymap = self.mode.notes(), self.mode.keymap
        keys = [
            span for action in _IN_HEADER for span in _key_spans(keymap, action, _(action.label))
        ]
        if width < WIDE and len("".join(notes)) > _ROOM_FOR_NOTES:
            keys = [*keys[::2], Span(" ", "bar")]
        return [self.mode.header(notes, width - width_of(keys)) + keys]


class Panel(Part):
    """The column beside the map."""

    def draw(self, width: int, height: int) -> list[Line]:
        """Draws the mode's lines behind an edge."""
        edge = Span("│" if width < _CRAMPED else "│ ", "rule")
        return [[edge, *line] for line in self.mode.panel(width - len(edge.text), height)]


class Caption(Part):
    """The lines under the log, such as a lesson's coach. Most modes have none."""

    def draw(self, width: int, height: int) -> list[Line]:
        return self.mode.caption(width)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """A review's graph follows the pointer."""
        if (span := self.span_at(event.x, event.y)) and self.mode.hover_link(span.click):
            self.mode.screen.repaint()


class HintLine(Part):
    """The line above the keys."""

    def draw(self, width: int, height: int) -> list[Line]:
        return [fit([Span("▸ ", "key"), *self.mode.hint()], width)]


class KeyLine(Part):
    """The bottom line: the keys that work now."""

    def __init__(self, mode: Mode[Any], actions: Callable[[], list[KeyAction]], id: str) -> None:
        super().__init__(mode, id)
        self._actions = actions

    def draw(self, width: int, height: int) -> list[Line]:
        """Draws as many keys as fit, in order."""
        return [_key_line(self.mode.keymap, [(a.action, a.shown) for a in self._actions()], width)]


@remembered
def _key_line(keymap: Keymap, actions: list[tuple[Action, str]], width: int) -> Line:
    line: Line = []
    for action, label in actions:
        if action not in _IN_HEADER:
            spans = _key_spans(keymap, action, label)
            if (needed := width_of(spans)) <= width:
                line, width = line + spans, width - needed
    return [*line, Span(" " * width, "bar")]


def _key_spans(keymap: Keymap, action: Action, label: str) -> Line:
    if not (label and (key := keymap.name(action))):
        return []
    return [Span(f" {key}", "bar key", action), Span(f" {label} ", "bar", action)]
