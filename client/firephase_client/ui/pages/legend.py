"""What each sign on the map means: a tab of the help."""

from firephase.locales import _
from firephase.rules.model.grid import Terrain
from firephase.rules.model.ruleset import Ruleset
from firephase.words.names import (
    named,
    terrain_name,
)
from firephase.words.units import type_letter
from firephase_client.glyphs import FELL, ON_WATCH, WENT, WRECK, terrain_glyph
from firephase_client.play.threats import HIGH_FROM, MEDIUM_FROM
from firephase_client.ui.map import marks
from firephase_client.ui.text import Line, Span, flow, rule


def legend(rules: Ruleset, overwatch: bool, width: int) -> list[Line]:
    """Lists the map's signs, with this ruleset's letters, and overwatch if it is in force."""
    units = (
        ("R ", "steel", _("Steel: capitals")),
        ("r ", "empire", _("Empire: small letters")),
        ("R ", "steel-done", _("has acted")),
        ("R!", "steel", _("wounded")),
        ("R_", "steel-down", _("unconscious")),
        ("R†", "wreck", _("dead")),
        ("T>", "steel", _("a vehicle; its barrel shows its facing")),
        ("T>", "steel damaged", _("damaged")),
        ("T>", "steel-down", _("no crew")),
        (WRECK, "wreck", _("a wreck")),
    )
    letters = {
        "R": _("rifle or submachine gun"),
        "C": _("commander"),
        "M": _("machine gun"),
        "S": _("sniper"),
        "A": _("anti-tank"),
        "F": _("flame"),
        "H": _("medic"),
        "K": _("crew"),
    }
    own = [kind for kind in rules.types.values() if kind.is_vehicle or kind.letter]
    lettered = [*letters.items(), *((type_letter(kind, rules), named(kind.name)) for kind in own)]
    ground = [(terrain_glyph(terrain), terrain.value, terrain_name(terrain)) for terrain in Terrain]
    meanings = {
        marks.REACH: _("can move here"),
        marks.PATH: _("path"),
        marks.FIRE: _("can fire here"),
        marks.CLOSE: _("close range"),
        marks.SHADOW: _("in range, no line"),
        marks.LINE: _("line of fire"),
        marks.BLOCKED: _("blocks the line"),
        marks.SPREAD: _("machine-gun spread"),
        marks.AREA: _("blast or flame"),
        marks.COMMAND: _("command range"),
    }
    overlays = [
        *((mark.sign + " ", f"open {mark.ink}", meaning) for mark, meaning in meanings.items()),
        ("r<", "empire target", _("will be attacked")),
        (" " + marks.ENEMY_MOVE.sign, "open enemy-zone", _("this enemy can move here")),
        (" " + marks.ENEMY_FIRE.sign, "open enemy-zone", _("he can then attack here")),
    ]
    bands = (
        _("safe"),
        _("under {chance}%").format(chance=MEDIUM_FROM),
        _("under {chance}%").format(chance=HIGH_FROM),
        _("{chance}% or more").format(chance=HIGH_FROM),
    )
    sections = {
        _("Units"): units,
        _("Letters"): [(letter, "key", meaning) for letter, meaning in lettered],
        _("Ground"): [
            *ground,
            (".*", "open objective", _("objective")),
            ("+3", "steel-text", _("a reinforcement enters here in turn 3")),
        ],
        _("At the edge"): [
            ("r→", "title empire-text", _("an enemy out of view")),
            ("*↓", "key", _("an objective out of view")),
        ],
        _("Threat: the chance to be put out of action next turn"): [
            (mark.sign + " ", mark.ink, band) for mark, band in zip(marks.BANDS, bands, strict=True)
        ],
        _("Overlays"): overlays,
        _("The last turn"): [
            (WENT[0], "title empire-text", _("an enemy went that way from here")),
            (FELL, "title steel-text", _("a man fell here")),
        ],
    }
    if overwatch:
        sections[_("House rules")] = [
            ("r" + ON_WATCH, "empire on-watch", _("on watch")),
            (
                marks.WATCHED.sign + " ",
                f"open {marks.WATCHED.ink}",
                _("the way here draws overwatch"),
            ),
        ]
    lines = []
    for heading, entries in sections.items():
        items = [[Span(glyph, ink), Span(" " + meaning)] for glyph, ink, meaning in entries]
        lines += [rule(width, heading), *flow(items, width, gap=3), []]
    return lines[:-1]
