"""Hotkeys, on any layout, and the line that lists those that work now."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from firephase.locales import _
from firephase_client.ui.text import Line, Span, width_of

# What ЙЦУКЕН sends from the keys that type these on QWERTY.
_RUSSIAN, _LATIN = "йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_LAYOUT = dict(zip(_RUSSIAN, _LATIN, strict=True)) | {",": "?"}

_SHOWN = {
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    "home": "Home",
    "end": "End",
    "delete": "Del",
}


class Offer(NamedTuple):
    """A key that works now. One list of them serves the keyboard, the key line and the menu."""

    key: str
    label: str  # none: it works, and is not listed
    action: Callable[[], object]


def hotkey(key: str, character: str | None) -> str:
    """Textual's name for the key, or the character that it types on a Latin layout."""
    modifiers, _plus, last = key.rpartition("+")
    if modifiers and modifiers != "shift":
        return f"{modifiers}+{_LAYOUT.get(last, last)}"
    if character and character.isprintable() and character != " ":
        return _LAYOUT.get(character.lower(), character.lower())
    return key


def key_name(key: str) -> str:
    return _("Space") if key == "space" else _SHOWN.get(key, key)


def key_spans(offers: Iterable[Offer]) -> Line:
    return [
        span
        for key, label, _action in offers
        if label
        for span in (Span(f" {key_name(key)}", "bar key", key), Span(f" {label} ", "bar", key))
    ]


def key_line(offers: Sequence[Offer], width: int, always: int = 0) -> Line:
    """As many as fit, in order, and the last `always` of them at the right whatever happens."""
    split = len(offers) - always
    line: Line = []
    tail = key_spans(offers[split:])
    room = width - width_of(tail)
    for offer in offers[:split]:
        if width_of(item := key_spans([offer])) <= room:
            line += item
            room -= width_of(item)
    return [*line, Span(" " * room, "bar"), *tail]
