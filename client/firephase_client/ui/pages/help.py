"""Help: the game in a page, the keys, the map's legend and the battle's own tables."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from firephase.locales import _, pgettext
from firephase.protocol.entries import Entry
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Level, Ruleset
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Side
from firephase.signs import OBJECTIVE
from firephase.words.names import cell_meaning, named, short_face_name, side_name
from firephase_client.keys import Action, Group, Keymap, key_name
from firephase_client.ui.cards.dice import row_line, totals_line
from firephase_client.ui.cards.mission import house_rule_lines
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.map.marks import BANDS, band_limits
from firephase_client.ui.pages.legend import legend
from firephase_client.ui.text import Line, Span, beside, pad, paragraph, rule

_KEY_COLUMN = 17


def key_names(keymap: Keymap, action: Action) -> str:
    """Every key of the action, as the screen spells them."""
    return ", ".join(map(key_name, keymap.keys(action))) or _("(none)")


def help_tabs(
    rules: Ruleset, keymap: Keymap, house_rules: Sequence[HouseRule] = ()
) -> dict[str, Writer]:
    """Returns the help as a `Reader`'s tabs."""
    return {
        _("Basics"): lambda width: (
            _basics(rules, keymap, width) + house_rule_lines(house_rules, width)
        ),
        _("Keys"): partial(_keys, keymap),
        _("Legend"): partial(legend, rules, HouseRule.OVERWATCH in house_rules),
        _("Weapons"): partial(_weapons, rules),
        _("Armour"): partial(_armour, rules),
    }


def battle_help(battle: Battle, last: Entry, keymap: Keymap) -> Reader:
    """Returns the help with what vouches for this battle, whose log has come as far as `last`."""
    tabs = help_tabs(battle.rules, keymap, battle.scenario.house_rules)
    if battle.war:
        tabs[_("Campaign")] = partial(_campaign, keymap)
    tabs[pgettext("help", "Record")] = partial(_record, battle, last)
    return Reader(tabs, heading=_("Help"))


def _campaign(keymap: Keymap, width: int) -> list[Line]:
    topics = {
        _("The war"): _(
            "{war_map} opens the war map, with both rosters. Only the last battle decides the "
            "war. Each sector before it gives a prize that counts there."
        ),
        _("Merit"): _(
            "A man earns it by coming through a battle, by a kill, and by treating a wound. "
            "Enough of it gives a rank (★) and a skill."
        ),
        _("Losses"): _(
            "The dead are gone, and the wounded miss a battle. The beaten side's men who are "
            "under fire take one more wound. Its unconscious are lost, unless a medic brings "
            "them out."
        ),
        _("Giving up"): _(
            "{withdraw} withdraws in your own turn: the sector is lost, and whoever is not under "
            "fire is saved. It shows the cost first. To resign gives up the whole war."
        ),
    }
    return _topics(topics, keymap, 12, width)


def _record(battle: Battle, last: Entry, width: int) -> list[Line]:
    revision = _("Played by revision {n} of the rules.").format(n=battle.revision)
    words = _(
        "This is the log's hash at entry {n}. If both players see the same one, they saw the "
        "same battle. firephase verify prints a record's last hash."
    )
    told = paragraph(words.format(n=last.n), width)
    return [*paragraph(revision, width), [], *told, [], [Span(last.hash, "key")]]


def editor_help_tabs(rules: Ruleset, keymap: Keymap) -> dict[str, Writer]:
    """The same for the editor."""
    return {
        _("Basics"): partial(_editor_basics, keymap),
        _("Keys"): partial(_editor_keys, keymap),
        _("Legend"): partial(legend, rules, False),
    }


def _editor_basics(keymap: Keymap, width: int) -> list[Line]:
    topics = {
        _("Ground"): _(
            "Tab picks a brush, and Enter or a click paints. Space or a drag draws, {rectangle} "
            "begins a rectangle, {fill} fills, and {mirror} mirrors it all."
        ),
        _("Units"): _(
            "{add_unit} picks a type, and Enter puts one down, or into a vehicle. Enter on a unit "
            "carries it. Or mark both zones with {zone}, and the players buy their armies."
        ),
        _("Mission"): _(
            "{objectives} adds an objective, which becomes the brush. {terms} has the name, the "
            "briefing and the rules."
        ),
        _("Trying"): _(
            "{try_out} plays it against a bot, and {simulate} shows the balance. {undo} and {redo} "
            "undo and redo anything. {save} saves, even while there are faults."
        ),
    }
    return _topics(topics, keymap, 12, width)


def _editor_keys(keymap: Keymap, width: int) -> list[Line]:
    shared = {
        Action.CONFIRM: _("paint, put a unit down, or pick one up"),
        Action.UNDO: _("take the last change back"),
        Action.TURN_RIGHT: _("turn a vehicle right"),
        Action.TURN_LEFT: _("turn a vehicle left"),
        Action.LEAP_RIGHT: _("five cells, in any direction"),
        Action.LEAVE: _("leave the editor"),
    }
    own = {action: _(action.help) for action in Action if action.group is Group.EDITOR}
    views = {action: _(action.help) for action in (Action.GO_TO, Action.OVERVIEW, Action.ZOOM)}
    return list(_key_lines(own | shared | views, keymap, width))


def _basics(rules: Ruleset, keymap: Keymap, width: int) -> list[Line]:
    topics = {
        _("A turn"): _(
            "You move your units, press Space, fire with them, and press Space again. The line "
            "above the keys always says what Enter will do."
        ),
        _("Winning"): _(
            "Hold the places marked {place} to score. In most battles only soldiers hold them, "
            "they score more in later turns, and a side that loses most of its strength breaks. "
            "{mission} gives this battle's terms."
        ),
        _("A shot"): _(
            "Three rolls: accuracy (one die, {standard}+), damage (two dice on the weapon's row), "
            "and armour (two dice on the target's row). At close range there is no accuracy roll, "
            "and within {command} cells of a commander it is easier."
        ),
        _("Cover"): _(
            "Walls, forest, vehicles and standing soldiers block fire. Forest hides those behind "
            "it, not a man in its edge. With the cover rule, he is harder to hit there."
        ),
        _("Danger"): _(
            "Each cell in reach shows the likely chance that the enemy's next turn puts the unit "
            "out of action there: {bands}. {danger} grades the whole map."
        ),
        _("Wounds"): _(
            "One slows a soldier, two knock him out, three kill. A medic heals a neighbour in "
            "place of firing. Enemies side by side are in melee and cannot shoot."
        ),
        _("Vehicles"): _(
            "Only guns, anti-tank weapons and flame harm them. Sides and rear are thinner. Two "
            "hits stop one, three wreck it. A crew can bail out, and take any empty vehicle."
        ),
    }
    numbers = {"standard": rules.accuracy[Level.STANDARD], "command": rules.command}
    bands = ", ".join(f"{mark.sign} {at}" for mark, at in zip(BANDS, band_limits(), strict=True))
    return _topics(topics, keymap, 10, width, place=OBJECTIVE, bands=bands, **numbers)


def _keys(keymap: Keymap, width: int) -> list[Line]:
    lines = []
    for group in (group for group in Group if group is not Group.EDITOR):
        helps = {action: _(action.help) for action in Action if action.group is group}
        lines += [rule(width, _(group.value)), *_key_lines(helps, keymap, width), []]
    mouse = _("click to point, and again to act; keys and names can be clicked")
    lines += _entry(_("mouse"), mouse, width)
    return [*lines, [], *paragraph(_("The settings can change the keys."), width, "dim")]


def _weapons(rules: Ruleset, width: int) -> list[Line]:
    cells = ", ".join(f"{cell} {cell_meaning(cell, vehicle=cell == 'c')}" for cell in "wdkc")
    words = _(
        "{cells}. Armour can stop those; a capital letter is sure. Against a vehicle, a wound is "
        "one damage."
    )
    lines = paragraph(words.format(cells=cells), width, "dim")
    for heading, against_vehicles in (
        (_("Against soldiers"), False),
        (_("Against vehicles"), True),
    ):
        titles = Span(pad(heading, 32), "title"), Span(pad(_("range, close"), 14), "dim")
        lines += [[], [*titles, *totals_line()]]
        for weapon in rules.weapons.values():
            if row := weapon.vehicle if against_vehicles else weapon.infantry:
                reach = f"{weapon.range:5} {weapon.close or '':5}"
                lines.append(
                    [Span(pad(named(weapon.name), 32)), Span(f"{reach:14}", "dim"), *row_line(row)]
                )
    return lines


def _armour(rules: Ruleset, width: int) -> list[Line]:
    lines = [[Span(pad(_("+ holds, - fails"), 46), "dim"), *totals_line()]]
    for kind in sorted(rules.types.values(), key=lambda kind: not kind.is_vehicle):
        sold_to = kind.side or kind.id  # The oldest rulesets name a side only in the id.
        side = next((side_name(side) for side in Side if sold_to.startswith(side)), "")
        for n, (face, row) in enumerate(kind.armour.items()):
            name = "" if n else named(kind.name)
            where = short_face_name(face) if face else side
            lines.append([Span(pad(name, 34)), Span(pad(where, 12), "dim"), *row_line(row)])
    return lines


def _topics(
    topics: Mapping[str, str], keymap: Keymap, indent: int, width: int, **values: object
) -> list[Line]:
    """Sets each topic beside its text, in which the keys and the `values` are filled in."""
    lines = []
    for topic, text in topics.items():
        lines += [*_entry(topic, keymap.fill(text, **values), width, indent), []]
    return lines[:-1]


def _key_lines(helps: Mapping[Action, str], keymap: Keymap, width: int) -> Iterator[Line]:
    for action, text in helps.items():
        if keymap.keys(action):
            yield from _entry(key_names(keymap, action), text, width)


def _entry(term: str, text: str, width: int, indent: int = _KEY_COLUMN) -> list[Line]:
    return beside([[Span(term, "key")]], indent, paragraph(text, width - indent))
