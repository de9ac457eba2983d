"""What each sign on the map means: a tab of the help."""

from firephase.locales import _
from firephase.rules.model.grid import Terrain
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.units import Side
from firephase.signs import DEAD, OBJECTIVE, ON_WATCH, VETERAN, WOUNDED_VETERAN
from firephase.words.names import named, side_name, terrain_name
from firephase.words.units import type_letter
from firephase_client.glyphs import ARRIVAL, WRECK, terrain_glyph
from firephase_client.ui.map import marks
from firephase_client.ui.text import Line, Span, flow, rule


def legend(rules: Ruleset, overwatch: bool, width: int) -> list[Line]:
    """Lists the map's signs, with this ruleset's letters, and overwatch if it is in force."""
    units = (
        ("R", "steel", _("Steel: capitals")),
        ("r", "empire", _("Empire: small letters")),
        ("R", "steel-done", _("has acted")),
        ("R" + VETERAN, "steel", _("has a skill")),
        ("R!", "steel", _("wounded")),
        ("R" + WOUNDED_VETERAN, "steel", _("wounded, with a skill")),
        ("R_", "steel-down", _("unconscious")),
        ("R†", "wreck", _("dead")),
        ("T→", "steel", _("a vehicle, and the way that it faces")),
        ("→", "damaged-nose", _("damaged")),
        ("T→", "steel-down", _("no crew")),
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
        marks.PATH: _("the way that a unit has come"),
        marks.FIRE: _("can fire here"),
        marks.CLOSE: _("close range"),
        marks.SHADOW: _("in range, no line"),
        marks.LINE: _("line of fire"),
        marks.ONE_WAY: _("a line that runs one way only"),
        marks.SECTOR: _("the edge of a vehicle's sector"),
        marks.DESTINATION: _("where a unit is heading"),
        marks.SPREAD: _("machine-gun spread"),
        marks.AREA: _("blast or flame"),
        marks.COMMAND: _("command range"),
    }
    overlays = [
        *(
            (mark.glyph or mark.sign + " ", f"open {mark.ink}", meaning)
            for mark, meaning in meanings.items()
        ),
        (marks.REACH.sign + " ", f"reach {marks.WAY.ink}", _("path")),
        ("##", "blocked", _("blocks the line")),
        ("r ", "target underlined", _("can be attacked")),
        ("r" + marks.SHOOTER.sign, marks.SHOOTER.ink, _("could fire at this cell without moving")),
        ("r" + marks.ENEMY_HIT.sign, "target", _("will be attacked")),
        (marks.ENEMY_MOVE.sign, "open enemy-zone", _("this enemy can move here")),
        (marks.ENEMY_FIRE.sign, "open enemy-zone", _("he can then attack here")),
    ]
    bands = marks.band_limits()
    sections = {
        _("Units"): units,
        _("Letters"): [(letter, "key", meaning) for letter, meaning in lettered],
        _("Ground"): [
            *ground,
            (OBJECTIVE + " ", "open objective", _("objective")),
            *(
                (zone.sign + " ", zone.ink, _("{side} deploys here").format(side=side_name(side)))
                for side, zone in marks.ZONES.items()
            ),
            (ARRIVAL + "3", "steel-text", _("a reinforcement enters here in turn 3")),
        ],
        _("At the edge"): [
            ("r►", "title empire-text", _("an enemy out of view")),
            (OBJECTIVE + "▼", "key", _("an objective out of view")),
        ],
        _("Danger: the likely chance of being put out of action next turn"): [
            (mark.sign + " ", mark.ink, band) for mark, band in zip(marks.BANDS, bands, strict=True)
        ],
        _("Overlays"): overlays,
        _("The last turn"): [
            (marks.TRACKS[Side.EMPIRE].sign, "empire-text", _("an enemy's tracks")),
            (DEAD, "title steel-text", _("a man fell here")),
        ],
    }
    if overwatch:
        sections[_("House rules")] = [
            ("r" + ON_WATCH, "empire underlined", _("on watch")),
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
