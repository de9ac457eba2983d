"""A whole screen with a title above and its keys below."""

from collections.abc import Iterable
from typing import TypeVar

from textual.widget import Widget

from firephase_client.ui.canvas import Canvas
from firephase_client.ui.keys import key_line
from firephase_client.ui.text import Line, Span, fit, indented
from firephase_client.ui.view import View

T = TypeVar("T")


class Page(View[T]):
    def heading(self) -> Line:
        raise NotImplementedError

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def parts(self) -> Iterable[Widget]:
        yield Canvas(self._paint, "page")

    def _paint(self, width: int, height: int) -> list[Line]:
        room = height - 3
        body = indented(self.body(width - 2, room)[:room])
        return [
            fit([Span(" ", "bar"), *self.heading()], width, "bar"),
            [],
            *body,
            *[[]] * (room - len(body)),
            key_line(self.offers(), width, always=1),
        ]


def title(text: str) -> Line:
    return [Span(text, "bar title")]
