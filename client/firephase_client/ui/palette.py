"""The inks, picked by hand for each kind of terminal. Each overlay has a glyph as well."""
# ruff: noqa: E501

import os
from functools import cache

from rich.style import Style

from firephase_client.user.settings import PALETTES

# fmt: off
_INKS = {
    # ink           true colour                   256 colours           16 colours                      no colour
    "text":        ("#d5d8dc on #14171c",         "252 on 233",         "white on black",               ""),
    "dim":         ("#8b929c",                    "245",                "white",                        ""),
    "faint":       ("#5c636e",                    "241",                "bright_black",                 "dim"),
    "title":       ("bold #ffffff",               "bold 231",           "bold bright_white",            "bold"),
    "key":         ("bold #f2d06b",               "bold 221",           "bold bright_yellow",           "bold"),
    "good":        ("#7fd6a4",                    "115",                "bright_green",                 ""),
    "warn":        ("#f2d06b",                    "221",                "bright_yellow",                ""),
    "bad":         ("#ff8278",                    "210",                "bright_red",                   ""),
    "chat":        ("italic #d7b3f5",             "italic 183",         "bright_magenta",               "italic"),
    "rule":        ("#39404b",                    "238",                "bright_black",                 "dim"),
    "frame":       ("#8b929c",                    "245",                "white",                        ""),
    "bar":         ("#d5d8dc on #252b34",         "252 on 236",         "bright_white on black",        ""),
    "chosen":      ("bold #14171c on #f2d06b",    "bold 16 on 221",     "black on white",               "bold reverse"),
    "field":       ("#ffffff on #252b34",         "231 on 236",         "underline bright_white",       "underline"),
    "hover":       ("on #39404b",                 "on 238",             "bold underline",               "bold underline"),
    "alert":       ("bold #ffffff on #a8322a",    "bold 231 on 124",    "bold bright_white on red",     "bold reverse"),
    "tag":         ("",                           "",                   "",                             "reverse"),
    "die":         ("bold #14171c on #e8e8e8",    "bold 16 on 254",     "black on white",               "reverse"),
    "steel-text":  ("#86bdff",                    "111",                "bright_cyan",                  ""),
    "empire-text": ("#ffb066",                    "215",                "bright_yellow",                ""),

    "open":        ("#56604f on #1b211c",         "240 on 234",         "bright_black",                 "dim"),
    "road":        ("#8a7f66 on #2b2921",         "101 on 235",         "white",                        "dim"),
    "rough":       ("#a8935c on #22231b",         "137 on 234",         "yellow",                       "dim"),
    "forest":      ("#57a85c on #17301c",         "71 on 234",          "green",                        "dim"),
    "wall":        ("#a9adb5 on #4b4f57",         "250 on 240",         "bright_white",                 ""),
    "water":       ("#5aa7d6 on #122c42",         "74 on 17",           "cyan",                         "dim"),
    "objective":   ("#d9b84a on #38331a",         "220 on 236",         "bright_yellow",                "not dim"),

    "steel-zone":  ("#5f86b3 on #1a2a3d",         "67 on 17",           "cyan",                         "dim"),
    "empire-zone": ("#b3814f on #372716",         "137 on 52",          "yellow",                       "dim"),
    "reach":       ("#9cc3e6 on #27405a",         "153 on 24",          "bright_white on blue",         "not dim"),
    "fire":        ("#c9b98a on #3b3a2c",         "187 on 238",         "bright_white on blue",         "not dim"),
    "close":       ("#f0dc9c on #585234",         "229 on 241",         "bright_yellow on blue",        "not dim"),
    "shadow":      ("on #0b0d10",                 "on 16",              "",                             ""),
    "spread":      ("#ffd9a0 on #6b4d26",         "223 on 94",          "bright_white on magenta",      "not dim"),
    "area":        ("bold #ffe3b0 on #9c4a14",    "bold 230 on 130",    "bold bright_yellow on red",    "not dim"),
    "path":        ("bold #ffffff on #4673a0",    "bold 231 on 31",     "black on cyan",                "not dim bold"),
    "line":        ("bold #ffffff on #80702f",    "bold 231 on 100",    "black on cyan",                "not dim bold"),
    "better":      ("bold #ffffff on #2f8f5b",    "bold 231 on 29",     "black on green",               "not dim bold"),
    "graph":       ("#4f8ad1 on #7a4a22",         "68 on 94",           "cyan on black",                ""),
    "graph-here":  ("#d5e8ff on #ffb066",         "189 on 215",         "bright_white on yellow",       "reverse"),
    "blocked":     ("bold #ffffff on #c23a30",    "bold 231 on 160",    "bold bright_white on red",     "not dim bold underline"),
    "command":     ("bold #c9a6ff",               "bold 183",           "bright_magenta",               "not dim"),
    "sector":      ("#e4e4e4",                    "254",                "bright_white",                 "not dim"),
    "enemy-zone":  ("#ef8fd8",                    "212",                "bright_magenta",               "not dim"),

    "safe":        ("bold #b8f5cc on #1f6b41",    "bold 157 on 22",     "black on green",               "not dim bold"),
    "low":         ("#b5d4ef on #27405a",         "153 on 24",          "bright_white on blue",         "not dim"),
    "medium":      ("#f5dc8c on #5c4a1c",         "222 on 58",          "bright_yellow on blue",        "dim"),
    "high":        ("bold #ffb3a8 on #682622",    "bold 217 on 52",     "bright_white on red",          "dim"),
    "safe-sign":   ("#5fbf85",                    "71",                 "green",                        "not dim bold"),
    "low-sign":    ("#7d9bb8",                    "67",                 "cyan",                         "dim"),
    "medium-sign": ("#c9a84f",                    "179",                "yellow",                       "dim"),
    "high-sign":   ("#e0645a",                    "167",                "red",                          "dim"),

    "steel":       ("bold #06121f on #6fb1ff",    "bold 16 on 75",      "black on bright_cyan",         "bold"),
    "empire":      ("bold #1f0f00 on #ffa04d",    "bold 16 on 215",     "black on bright_yellow",       "bold"),
    "steel-done":  ("#dcebff on #35608f",         "231 on 25",          "bold bright_cyan on black",    ""),
    "empire-done": ("#ffe9d4 on #8f5524",         "231 on 130",         "bold bright_yellow on black",  ""),
    "steel-down":  ("strike #86bdff on #1d2a3a",  "strike 111 on 236",  "strike cyan on black",         "strike"),
    "empire-down": ("strike #ffb066 on #382a1d",  "strike 215 on 236",  "strike yellow on black",       "strike"),
    "wreck":       ("#8b929c on #2a2a2e",         "245 on 236",         "white on black",               ""),
    "damaged":     ("italic #9e0000",             "italic 88",          "italic red",                   "italic"),
    "on-watch":    ("underline",                  "underline",          "underline",                    "underline"),
    "target":      ("underline #ffffff on #d1453b", "underline 231 on 160", "underline bright_white on red", "underline"),
    "selected":    ("bold underline #06121f on #9ff0c0", "bold underline 16 on 121", "underline black on bright_green", "bold italic underline"),
    "cursor":      ("bold #000000 on #ffffff",    "bold 16 on 231",     "black on bright_white",        "bold reverse"),
}
# fmt: on


def detect_palette() -> str:
    """The richest palette that the environment says the terminal has."""
    """The one that the environment says the terminal can show."""
    if os.environ.get("NO_COLOR"):
        return "mono"
    if os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or os.name == "nt":
        return "truecolor"
    return "256" if os.environ.get("TERM", "").endswith(("256color", "kitty", "direct")) else "16"


@cache  # It saves 1.5 ms on each key.
def style_of(palette: str, ink: str) -> Style:
    """`ink` names layers, the last on top. "forest/fg" is the forest's colour with no ground."""
    return Style.combine(_layer(palette, name) for name in ("text", *ink.split()))


def ink_styles(palette: str) -> dict[str, Style]:
    """Each ink by itself, to be laid over whatever style a widget has."""
    return {name: _layer(palette, name) for name in _INKS}


def _layer(palette: str, name: str) -> Style:
    words = _INKS[name.removesuffix("/fg")][PALETTES.index(palette)].split()
    style = Style.parse(" ".join(f"color({word})" if word.isdigit() else word for word in words))
    return Style(color=style.color) if name.endswith("/fg") else style
