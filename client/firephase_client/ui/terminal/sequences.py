"""Cutting a terminal's input into text, pastes and whole escape sequences.

A sequence that is broken, or that we do not know, is dropped whole: its bytes are never keys.
"""

import codecs
import re
import sys
from collections.abc import Iterator

from textual.events import Paste

ESCAPE_DELAY = 0.1
"""Seconds after which a lone ESC is the Escape key."""
PATIENCE = 2.0
"""Seconds that the rest of a sequence or of a paste may take, over a slow link."""

_MOST_HELD = 64 * 1024
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"

# How far any sequence reaches, known or not. The next ESC cuts it short, and so do Ctrl+C and
# Ctrl+Q, which must always work.
_EXTENT = rb"""(?x)\x1b(?:
          \[M [^\x1b]{0,3}                          # an old-style mouse report: three raw bytes
        | \[[2-8]\$                                 # rxvt's keys, which lack a final letter
        | (?:\[\[?|O) [^@-~\x1b\x03\x11]* [@-~]?    # a control sequence
        | [\]PX^_] [^\x07\x1b\x03\x11]* \x07?       # a string, whose other end is dropped as Alt
        | [^\x1b\x03\x11] [\x80-\xbf]{0,3}          # Alt and a character
    )?"""
_UNFINISHED = rb"(?s)\x1b(\[M.{0,2}|(\[\[?|O)[^@-~]*|[\]PX^_][^\x07]*|)"
_KNOWN = rb"""(?x)\x1b(?:
          [\[O][A-DFHPQSa-d] | O[MRj-km-y] | \[Z | \[\[[A-E] | [\t\x7fbf]   # keys
        | \[1;\d{1,3}[A-DFHPQS]                                             # with modifiers
        | \[(?:[1-8]|1[1-57-9]|2[0134])(?:;\d{1,3})?~ | \[[235-8]\^ | \[[378]\$
        | \[[IO]                    # the window gains or loses the focus
        | \[\?2026;\d\$y            # whether it can draw a frame at once
    )"""
_KITTY_KEY = rb"\x1b\[(\d{1,7})(?:;(\d{0,3})(?:;(\d{1,7}(?::\d{1,7})*))?)?u"
_MOUSE = rb"\x1b\[(<?)(\d{1,3});(\d{1,4});(\d{1,4})([Mm])"
_TAIL = rb"\[[0-?]*[@-~]"

_RELEASED, _MOVED, _WHEEL, _EXTRA_BUTTONS = 3, 32, 64, 128


Piece = str | Paste
"""A string is one character, a lone ESC for the Escape key, or one sequence that Textual knows."""


class Splitter:
    """Turns the bytes of a terminal, however they are cut up, into pieces."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._held = b""  # the start of a sequence or of a paste
        self._last_input = 0.0
        self._escape_timed_out = False
        self._pressed = 0  # an old-style report of a release does not say of which button

    def feed(self, data: bytes, now: float) -> Iterator[Piece]:
        """The pieces that are whole by `now`. Call it with no data too, as time passes."""
        waited = now - self._last_input
        if data:
            if self._escape_timed_out and waited < PATIENCE and re.match(_TAIL, data):
                self._held = b"\x1b"  # that ESC began a sequence after all
            elif waited >= PATIENCE:
                yield from self._give_up()
            self._last_input, self._escape_timed_out = now, False
            yield from self._split(self._held + data)
        elif waited >= (ESCAPE_DELAY if self._held == b"\x1b" else PATIENCE):
            yield from self._give_up()

    def _give_up(self) -> Iterator[Piece]:
        held, self._held = self._held, b""
        if held == b"\x1b":
            self._escape_timed_out = True
            yield "\x1b"
        elif held.startswith(_PASTE_START):
            yield self._pasted(held)

    def _split(self, data: bytes) -> Iterator[Piece]:
        at = 0
        while (start := data.find(b"\x1b", at)) >= 0:
            yield from self._decoder.decode(data[at:start], final=True)
            found = re.compile(_EXTENT).match(data, start)
            assert found
            sequence, at = found[0], found.end()
            if sequence == _PASTE_START:
                if (end := data.find(_PASTE_END, at)) < 0:
                    return self._hold(data[start:])
                yield self._pasted(data[start:end])
                at = end + len(_PASTE_END)
            elif (
                at == len(data)
                and re.fullmatch(_UNFINISHED, sequence)
                and not re.match(_KNOWN, sequence)
            ):
                return self._hold(sequence)
            else:
                yield from self._understood(sequence)
        self._held = b""
        yield from self._decoder.decode(data[at:])

    def _hold(self, start: bytes) -> None:
        """The last bytes of an endless sequence are kept too, since they may begin its end."""
        self._held = start[:_MOST_HELD] + start[_MOST_HELD:][-len(_PASTE_END) :]

    def _pasted(self, paste: bytes) -> Paste:
        return Paste(paste[len(_PASTE_START) : _MOST_HELD].decode(self._encoding, "ignore"))

    def _understood(self, sequence: bytes) -> Iterator[str]:
        if sequence == b"\x1b" or re.fullmatch(_KNOWN, sequence):
            yield sequence.decode()
        elif key := re.fullmatch(_KITTY_KEY, sequence):
            yield from _kitty_keys(*key.groups(b""))
        elif report := re.fullmatch(_MOUSE, sequence):
            modern, *numbers, end = report.groups()
            code, x, y = map(int, numbers)
            if modern:
                yield from _mouse(code, x, y, end.decode())
            elif end == b"M":  # urxvt's form of the old style
                yield from self._old_mouse(code - 32, x, y)
        elif sequence.startswith(b"\x1b[M") and len(sequence) == 6:
            yield from self._old_mouse(*(byte - 32 for byte in sequence[3:]))

    def _old_mouse(self, code: int, x: int, y: int) -> Iterator[str]:
        if code & (_MOVED | _WHEEL):
            return _mouse(code, x, y, "M")
        if code & _RELEASED == _RELEASED:
            return _mouse(self._pressed, x, y, "m")
        self._pressed = code
        return _mouse(code, x, y, "M")


def _mouse(code: int, x: int, y: int, end: str) -> Iterator[str]:
    """Rewrites a report in the modern form. Textual would take the Back button for the left one."""
    if 0 <= code < _EXTRA_BUTTONS and x > 0 and y > 0:
        yield f"\x1b[<{code};{x};{y}{end}"


def _kitty_keys(key: bytes, modifiers: bytes, text: bytes) -> Iterator[str]:
    """One for each character: an input method sends whole words, too long for Textual."""
    for character in text.split(b":"):
        if all(_is_character(int(code)) for code in (key, character) if code):
            fields = b";".join((key, modifiers, character)).rstrip(b";")
            yield f"\x1b[{fields.decode()}u"


def _is_character(code: int) -> bool:
    return code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF
