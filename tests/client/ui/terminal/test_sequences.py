"""From a terminal's bytes to events."""

import random

import pytest
from textual import events

from firephase_client.ui.terminal.patches import InputParser
from firephase_client.ui.terminal.sequences import ESCAPE_DELAY, PATIENCE

KNOWN = {
    "aя \r": ["a", "я", "space", "enter"],
    "\x1b": ["escape"],
    "\x1b\x1b[A": ["escape", "up"],
    "\x1bOB\x1b[1;2C\x1b[a\x1b[5~\x1b[3$": [
        "down",
        "shift+right",
        "shift+up",
        "pageup",
        "shift+delete",
    ],
    "\x1b[Z\x1b\t\x1b[[A\x1bOM": ["shift+tab", "shift+tab", "f1", "enter"],
    "\x1b[27u\x1b[32;;32u\x1b[113;5u": ["escape", "space", "ctrl+q"],
    "\x1b[0;;1079:1076:1088:1072:1074:1086:1084:1099u": list("здравомы"),
    "\x1b[I\x1b[O": ["AppFocus", "AppBlur"],
    "\x1b[?2026;2$y": ["TerminalSupportsSynchronizedOutput"],
    "\x1b[<0;100;10M\x1b[<0;100;10m": ["MouseDown 1 99,9", "MouseUp 1 99,9"],
    "\x1b[M \udc84*\x1b[M#\udc84*": ["MouseDown 1 99,9", "MouseUp 1 99,9"],
    '\x1b[M"é\x1b[M#é': ["MouseDown 3 162,136", "MouseUp 3 162,136"],
    "\x1b[M`!!\x1b[MC!!": ["MouseScrollUp 0 0,0", "MouseMove 0 0,0"],
    "\x1b[32;100;10M\x1b[35;100;10M": ["MouseDown 1 99,9", "MouseUp 1 99,9"],
    "\x1b[200~q\r\x1b[A\x1b я\x1b[201~x": ["Paste q\r\x1b[A\x1b я", "x"],
    "\x1b[200~never ended": ["Paste never ended"],
    "\x1b[1;\x11": ["ctrl+q"],
    "\x1b]11;\x03": ["ctrl+c"],
}
NOTHING = [
    "\udcff\udcfe\udce2\udc82",
    "\x1b[M \x00*",  # past the last column that such a report can name
    "\x1b[M ",
    "\x1b[<0;12",
    "\x1b[<0;-3;4M",
    "\x1b[<128;5;5M",
    "\x1b[<0;" + "9" * 5000 + ";1M",
    "\x1b[48;24;80;0;0t",
    "\x1b[48;9999;9999;1;1t",
    "\x1b[?2048;2$y",
    "\x1b[?62;4 q",
    "\x1b[12;40R",
    "\x1b[32~",  # rxvt's F18, which has the number of Space
    "\x1b[13A",
    "\x1b[1\r;2 я q",
    "\x1b[9999999u",
    "\x1b[55296u",
    "\x1b[32;1:3u",
    "\x1b[201~",
    "\x1bO z",
    "\x1b]11;rgb:ee/ee/ee q\r\x07",
    "\x1bP>|term 1.0\x1b\\",
    "\x1b_G" + "q " * 40_000 + "\x1b\\",
    "\x1b ",
    "\x1b\r",
]


def named(event):
    if isinstance(event, events.Key):
        return event.key
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__} {event.button} {event.x},{event.y}"
    return f"Paste {event.text}" if isinstance(event, events.Paste) else type(event).__name__


def parsed(*reads, gap=0.01, encoding="utf-8"):
    """The events from these reads, and from the silence after each."""
    parser, found, now = InputParser(encoding), [], 100.0
    for data in reads:
        found += parser.parse(data, now)
        found += parser.parse(b"", now := now + gap)
    return [*map(named, found), *map(named, parser.parse(b"", now + PATIENCE + 1))]


def raw(text):
    return text.encode(errors="surrogateescape")


@pytest.mark.parametrize("text", [*KNOWN, *NOTHING], ids=lambda text: ascii(text[:24]))
def test_each_sequence_is_what_it_says_or_nothing_however_it_is_cut(text):
    data, meant = raw(text), KNOWN.get(text, [])
    step = 1 + len(data) // 200
    assert parsed(data) == meant
    assert parsed(*(data[at : at + step] for at in range(0, len(data), step))) == meant
    assert parsed(data + b"\x1b[B")[-1] == "down" or "never" in text


def test_a_slow_link_does_not_turn_the_end_of_a_sequence_into_keys():
    slow = 5 * ESCAPE_DELAY
    assert parsed(b"\x1b[<0;1", b"2;5m", gap=slow) == ["MouseUp 1 11,4"]
    assert parsed(b"\x1b", b"[<0;12;5m", gap=slow) == ["escape", "MouseUp 1 11,4"]
    assert parsed(b"\x1b[200~a", b" \r\x1b[201~", gap=slow) == ["Paste a \r"]


def test_keys_work_again_after_a_sequence_that_never_ends():
    assert parsed(b"\x1b", b"[", b"q", gap=5 * ESCAPE_DELAY)[::2] == ["escape", "q"]
    assert parsed(b"\x1b]0;", b"q", gap=PATIENCE + 1) == ["q"]


def test_keys_are_read_in_the_terminals_encoding():
    assert parsed("й".encode("koi8-r"), encoding="koi8-r") == ["й"]


def test_no_control_sequence_types_a_character_or_raises():
    chance = random.Random(1)
    for _ in range(20_000):
        body = "".join(chance.choices("0123456789;;;:<?$ ", k=chance.randrange(8)))
        final = chance.choice([chr(code) for code in range(64, 127) if chr(code) not in "[uM"])
        if body[1:2] != "$":  # that ends a key of rxvt's
            found = parsed(f"\x1b[{body}{final}".encode())
            keys = {name.rpartition("+")[2] for name in found}
            assert len(found) <= 1
            assert not any(len(key) == 1 or key in ("space", "enter", "escape") for key in keys)
        parsed(f"\x1b[{body}u\x1b[{body}M".encode() + chance.randbytes(4))
