"""A list with one item highlighted, moved by keys, wheel or click."""

from collections.abc import Sequence

from firephase_client.ui.text import Line, Span, fit

_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "wheel-up": -1, "wheel-down": 1}
_LEAPS = {"pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}


class Highlight:
    def __init__(self, index: int = 0) -> None:
        self.index = index

    def move(self, press: str, count: int, *, at_once: bool = True) -> str:
        """What is left of the press: a click on an item is an Enter, or `at_once` a first one."""
        name, _, argument = press.partition(" ")
        if name in _STEPS and count:
            self.index = (self.index + _STEPS[name]) % count
        elif name in _LEAPS:
            self.index = max(0, min(count - 1, self.index + _LEAPS[name]))
        elif name == "item":
            again, self.index = self.index == int(argument), int(argument)
            return "enter" if at_once or again else ""
        else:
            return press
        return ""

    def draw(self, items: Sequence[Line], width: int, height: int) -> list[Line]:
        self.index = max(0, min(self.index, len(items) - 1))
        first = max(0, min(self.index - height // 2, len(items) - height))
        return [
            self._row(items[n], n, width) for n in range(first, min(len(items), first + height))
        ]

    def _row(self, item: Line, n: int, width: int) -> Line:
        chosen = n == self.index
        spans = fit([Span("▸ " if chosen else "  "), *item], width)
        return [Span(span.text, "chosen" if chosen else span.ink, f"item {n}") for span in spans]
