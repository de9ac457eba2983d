"""The parts of the battle screen that are lines of text: one widget, and what each one shows."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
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
    """Shows what `lines` gives for a width and a height. A span with a `click` is a link."""

    @dataclass
    class LinkClicked(Message):
        """A link was clicked with the left button."""

        link: Hashable

    def __init__(self, mode: Mode[Any], id: str, lines: Callable[[int, int], list[Line]]) -> None:
        super().__init__(id=id)
        self._mode, self._lines = mode, lines

    def draw(self, width: int, height: int) -> list[Line]:
        return self._lines(width, height)

    def on_click(self, event: events.Click) -> None:
        """Reports the link under the pointer."""
        if event.button == 1 and (span := self.span_at(event.x, event.y)) and span.click:
            self.post_message(self.LinkClicked(span.click))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """A review's graph follows the pointer."""
        if (span := self.span_at(event.x, event.y)) and self._mode.hover_link(span.click):
            self._mode.screen.repaint()


def parts_of(mode: Mode[Any], actions: Callable[[], list[KeyAction]]) -> list[Part]:
    """Makes the header, the panel, the caption under the log, the hint and the key line."""

    def keys(width: int, _height: int) -> list[Line]:
        return [_key_line(mode.keymap, [(key.action, key.shown) for key in actions()], width)]

    return [
        Part(mode, "header", lambda width, _height: [_header(mode, width)]),
        Part(mode, "panel", partial(_panel, mode)),
        Part(mode, "caption", lambda width, _height: mode.caption(width)),
        Part(mode, "hint", lambda width, _height: [fit([Span("▸ ", "key"), *mode.hint()], width)]),
        Part(mode, "keys", keys),
    ]


def _header(mode: Mode[Any], width: int) -> Line:
    """Adds the keys for the help and the menu. Long notes may take the room of their labels."""
    notes = mode.notes()
    keys = [span for key in _IN_HEADER for span in _key_spans(mode.keymap, key, _(key.label))]
    if width < WIDE and len("".join(notes)) > _ROOM_FOR_NOTES:
        keys = [*keys[::2], Span(" ", "bar")]
    return mode.header(notes, width - width_of(keys)) + keys


def _panel(mode: Mode[Any], width: int, height: int) -> list[Line]:
    """Draws the mode's lines behind an edge, which runs down the whole height."""
    edge = Span("│" if width < _CRAMPED else "│ ", "rule")
    lines = mode.panel(width - len(edge.text), height)
    return [[edge, *line] for line in lines] + [[edge]] * (height - len(lines))


@remembered
def _key_line(keymap: Keymap, actions: list[tuple[Action, str]], width: int) -> Line:
    """Draws as many keys as fit, in order."""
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
