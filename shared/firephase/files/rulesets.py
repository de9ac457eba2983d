"""Reading a ruleset file. docs/files.md describes the format."""

from functools import lru_cache
from os import PathLike
from pathlib import Path

from firephase.files.armies import is_army
from firephase.files.names import as_latin, look_alike
from firephase.files.text import FileError, read_text
from firephase.files.toml.nodes import Node
from firephase.files.toml.tables import Table, read_table, written
from firephase.locales import _
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Terrain
from firephase.rules.model.ruleset import (
    Kind,
    Level,
    Mount,
    Movement,
    Row,
    Ruleset,
    Trait,
    UnitType,
    Weapon,
)
from firephase.rules.model.units import WOUNDS_TO_KILL, Side

FORMAT = 3
TYPE_SECTIONS = ("soldiers", "vehicles")
LIMIT_KEYS = ("limit", "per_line", "per_points")
PRICE_KEYS = ("cost", "side", *LIMIT_KEYS)
DATA = Path(__file__).parent.parent / "data"
BUILT_IN = DATA / "offensive.toml"
EARLIER = "0.1.0"  # the last release with other tables, which go by its number
EARLIER_TABLES = "earlier_tables.toml"  # what earlier releases had in place of today's numbers
OURS = ("built-in", EARLIER)

_MAX_DISTANCE = 999
MAX_MOVE = 200
_MAX_CARRIED = 32
_MAX_COST = 9999
_DASHES = str.maketrans("–—−", "---")  # what word processors make of a minus
_SOLDIER_TRAITS = (Trait.COMMANDER, Trait.SNIPER, Trait.MEDIC, Trait.CREW)
_VEHICLE_TRAITS = (Trait.CRUSHER, Trait.CRUSHABLE, Trait.GUN)
_TYPE_KEYS = ("name", "move", "armour", "traits", "letter", "job", *PRICE_KEYS)
_SOLDIER_KEYS = ("move_wounded", "weapons")
_VEHICLE_KEYS = ("hits", "seats", "mounts")
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWYZ"  # X is a wreck
_SECTIONS = ("accuracy", "tests", "distances", "movement", "armour", "weapons")

# Merged key by key, a name would keep the old translations, and a vehicle its old weapons.
_REPLACED_WHOLE = ("name", "job", "mounts")
_DEPTH_OF_ENTRY_KEYS = 2  # as in vehicles.khshal.mounts: above it, `name` may be an id


def load_ruleset(path: str | PathLike[str] | None = None) -> Ruleset:
    """Reads a ruleset file, or with no path the built-in ruleset. Raises `FileError`."""
    if path is None:
        return parse_ruleset(BUILT_IN.read_text("utf-8"), str(BUILT_IN))
    return parse_ruleset(read_text(Path(path)), str(Path(path)))


def our_ruleset(name: str) -> Ruleset:
    """Returns the tables that go by one of the names in `OURS`."""
    if name == EARLIER:
        return _ruleset(f'extends = "{EARLIER}"\nname = "Firephase {EARLIER}"')
    return load_ruleset()


def read_data(file: str) -> Table:
    """Reads one of the TOML files that ship with the game."""
    return read_table((DATA / file).read_text("utf-8"))


def is_ruleset(root: Node) -> bool:
    """Tells whether the keys are a ruleset's, though their values may be wrong."""
    return not root.get("map") and any(map(root.get, ("extends", *_SECTIONS, *TYPE_SECTIONS)))


def parse_ruleset(text: str, file: str = "ruleset") -> Ruleset:
    """Reads a ruleset from a text. Raises `FileError`, which calls the text `file`."""
    try:
        return _ruleset(text)
    except FileError as error:
        raise FileError(file, error.place, error.cause, error.line) from None


@lru_cache(maxsize=8)
def _ruleset(text: str) -> Ruleset:
    """Reads a text, which takes 3 ms. Every battle's log brings one, nearly always the same."""
    root = Node.parse(text, "")
    if root.get("sectors"):
        root.fail(_("this is a campaign, and a ruleset is needed"))
    if root.get("map") and not any(map(root.get, _SECTIONS)):
        root.fail(_("this is a scenario, and a ruleset is needed"))
    if is_army(root) and not is_ruleset(root):
        root.fail(_("this is an army, and a ruleset is needed"))
    root.no_newer_than(FORMAT)
    root.only("format", "name", "extends", "cost_per_point", *_SECTIONS, *TYPE_SECTIONS)
    if extends := root.get("extends"):
        return _extension(root, extends.one_of(OURS, "ruleset"))
    if missing := [section for section in _SECTIONS if not root.get(section)]:
        hint = _('a file of additions and changes begins with extends = "built-in"')
        root.fail(_("the key {key!r} is missing; {hint}").format(key=missing[0], hint=hint))
    return _tables(root, text)


def _extension(root: Node, name: str) -> Ruleset:
    """Merges a file into our tables. Its `source` holds them all, so a log needs no other file."""
    base = read_table(load_ruleset().source)
    if name == EARLIER:
        base = _merged(base, read_data(EARLIER_TABLES)[EARLIER], 0)
    base.pop("name", None)  # It is no longer ours.
    whole = _merged(base, root.value, 0) | {"format": base["format"]}
    del whole["extends"]
    _tables(root.holding(whole), "")  # so that an error names a line of the author's own file
    return _ruleset(written(whole))


def _tables(root: Node, text: str) -> Ruleset:
    armour = {key: _row(node, "+-") for key, node in root["armour"].by_id().items()}
    weapons = {key: _weapon(key, node) for key, node in root["weapons"].by_id().items()}
    types: dict[str, UnitType] = {}
    for section in TYPE_SECTIONS:
        for key, node in root.optional(section, {}).by_id().items():
            if key in types:
                node.fail(_("a soldier type has this id already"))
            types[key] = _unit_type(key, node, armour, weapons, section == "vehicles")
    accuracy = root["accuracy"].only(*Level)
    distances = root["distances"].only("command", "spread")
    return Ruleset(
        name=root.title("ruleset"),
        accuracy={level: accuracy[level.value].integer(1, 7) for level in Level},
        dodge=root["tests"].only("dodge")["dodge"].integer(1, 7),
        command=distances["command"].integer(0, _MAX_DISTANCE),
        spread=distances["spread"].integer(0, _MAX_DISTANCE),
        movement=_movement(root["movement"]),
        weapons=weapons,
        types=types,
        source=text,
        cost_per_point=root.optional_integer("cost_per_point", 1, _MAX_COST),
    )


def _row(node: Node, symbols: str) -> Row:
    node.only("row", "book")
    for roll in node.optional("book", []).elements(11):
        roll.integer(2, 12)
    row = node["row"]
    cells = "".join(row.text().translate(_DASHES).split())
    for cell in cells:
        if cell not in symbols:
            use = _("use {symbols}").format(symbols=" ".join(symbols))
            hint = look_alike(cell) if as_latin(cell) in symbols else use
            row.fail(_("{cell!r} cannot stand in this row: {hint}").format(cell=cell, hint=hint))
    if len(cells) != 11:
        words = _("the row has {n} cells; it needs 11, for the totals 2 to 12")
        row.fail(words.format(n=len(cells)))
    return cells


def _movement(node: Node) -> Movement:
    node.only("soldier", "vehicle", "diagonal", "reverse", "turn")
    soldier, vehicle = (
        {key.one_of(Terrain, "terrain"): cost.number(0.01, 100) for key, cost in node[who].items()}
        for who in ("soldier", "vehicle")
    )
    diagonal, reverse = (node[key].number(0.01, 100) for key in ("diagonal", "reverse"))
    return Movement(soldier, vehicle, diagonal, reverse, node["turn"].number(0, 100))


def _weapon(weapon_id: str, node: Node) -> Weapon:
    node.only("name", "kind", "range", "close", "blast", "ammo", "infantry", "vehicle")
    kind = node["kind"].one_of(Kind, "kind")
    infantry, vehicle = node.get("infantry"), node.get("vehicle")
    if not (infantry or vehicle):
        node.fail(_("a weapon needs an 'infantry' row, a 'vehicle' row or both"))
    if (blast := node.get("blast")) and kind is not Kind.GRENADE:
        blast.fail(_("only a grenade has a blast"))
    return Weapon(
        weapon_id,
        node.title(weapon_id),
        kind,
        range=node["range"].integer(1, _MAX_DISTANCE),
        close=node.optional("close", 0).integer(0, _MAX_DISTANCE),
        blast=node.optional_integer("blast", 0, _MAX_DISTANCE),
        ammo=node.optional_integer("ammo", 0, 999),
        infantry=_row(infantry, "-wWdDkK") if infantry else None,
        vehicle=_row(vehicle, "-wWdDkKcC") if vehicle else None,
    )


def _letter(node: Node) -> str:
    typed = node.text().strip()
    if len(typed) == 1 and as_latin(typed) != typed:
        words = _("{typed!r} cannot stand on the map: {why}")
        node.fail(words.format(typed=typed, why=look_alike(typed)))
    if len(typed) != 1 or not typed.isascii() or typed.upper() not in LETTERS:
        node.fail(_("expected one Latin letter other than X, which marks a wreck"))
    return typed.upper()


def _unit_type(
    type_id: str, node: Node, armour: dict[str, Row], weapons: dict[str, Weapon], is_vehicle: bool
) -> UnitType:
    node.only(*_TYPE_KEYS, *(_VEHICLE_KEYS if is_vehicle else _SOLDIER_KEYS))
    move, plates = node["move"].number(0, MAX_MOVE), node["armour"]
    faces: dict[Face | None, Node] = {None: plates}
    if is_vehicle:
        faces = {face: plates.only(*Face)[face.value] for face in Face}
    allowed = _VEHICLE_TRAITS if is_vehicle else _SOLDIER_TRAITS
    traits = node.optional("traits", []).elements(len(Trait))
    return UnitType(
        type_id,
        node.title(type_id),
        is_vehicle,
        hits=node["hits"].integer(1, 99) if is_vehicle else WOUNDS_TO_KILL,
        move=move,
        move_wounded=move if is_vehicle else node["move_wounded"].number(0, MAX_MOVE),
        armour={face: plate.look_up(armour, "armour") for face, plate in faces.items()},
        weapons=(_mounted if is_vehicle else _carried)(node, weapons),
        traits=frozenset(trait.one_of(allowed, "trait") for trait in traits),
        seats=node.optional("seats", 0).integer(0, 99),
        letter=_letter(letter) if (letter := node.get("letter")) else None,
        cost=node.optional_integer("cost", 1, _MAX_COST),
        side=side.one_of(Side, "side") if (side := node.get("side")) else None,
        limit=node.optional_integer("limit", 1, 999),
        per_line=node.optional("per_line", 0).integer(0, 999),
        per_points=node.optional("per_points", 0).integer(0, _MAX_COST),
        job=node.optional("job", {}).localised(),
    )


def _carried(node: Node, weapons: dict[str, Weapon]) -> dict[str, Mount]:
    """Reads a soldier's weapons. He has every melee weapon too."""
    listed = [one.one_of(weapons, "weapon") for one in node["weapons"].elements(_MAX_CARRIED)]
    melee = [weapon.id for weapon in weapons.values() if weapon.kind is Kind.MELEE]
    return dict.fromkeys(listed + melee, Mount.OPEN)


def _mounted(node: Node, weapons: dict[str, Weapon]) -> dict[str, Mount]:
    mounts = node["mounts"].items(_MAX_CARRIED)
    return {key.one_of(weapons, "weapon"): mount.one_of(Mount, "mount") for key, mount in mounts}


def _merged(base: Table, changes: Table, depth: int) -> Table:
    merged = dict(base)
    for key, new in changes.items():
        old = base.get(key)
        whole = depth == _DEPTH_OF_ENTRY_KEYS and key in _REPLACED_WHOLE
        # A new row does not keep the old one's list of the cells that come from the book.
        if isinstance(old, dict) and isinstance(new, dict) and not whole and "row" not in old:
            new = _merged(old, new, depth + 1)
        merged[key] = new
    return merged
