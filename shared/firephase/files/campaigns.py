"""Reading a campaign's file. docs/campaign.md describes the format."""

import re

from msgspec.structs import replace

from firephase.files.battlefields import (
    BATTLEFIELD_KEYS,
    MAX_BRIEFING,
    MAX_SIDE,
    read_arrival,
    read_battlefield,
    read_type,
)
from firephase.files.names import normal
from firephase.files.rulesets import read_data
from firephase.files.skills import MOST_SKILLS_A_UNIT, Skills
from firephase.files.toml.nodes import Node
from firephase.locales import _
from firephase.rules.model.campaign import (
    LAST,
    MAX_FIGHTER_NAME,
    Campaign,
    Front,
    Names,
    Prize,
    Rank,
    Sector,
)
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.setup.muster import is_sound_name

MAX_BATTLES = 9
MAX_SECTORS = 12
MAX_FRONTS = 4
MAX_OWN_UNITS = 100  # of a sector: with two armies and the prizes, it is still a sound scenario
MAX_CELLS = MAX_SIDE**2  # in all its maps, so that it takes no longer to read than one scenario

CAMPAIGN_KEYS = (
    *("name", "briefing", "battles", "first", "kept_vehicle_cost", "wounded_cost"),
    *("ranks", "fronts", "sectors", "last", "names"),
)

_MOST_SKILLS_A_RANK = 4
_MOST_PRIZE_UNITS = 4
_MOST_SUPPLY = 999
_LONGEST_TITLE = 40
_ROSTER_ID = re.compile(rf"({'|'.join(Side)})-(relief-)?\d+")


def is_campaign(root: Node) -> bool:
    return any(root.get(key) for key in ("sectors", "fronts", "last"))


def require_no_sectors_key(root: Node) -> None:
    """Raises `FileError` if a key that sets out one battle stands at the top of a campaign."""
    for key in (*BATTLEFIELD_KEYS, "front", "prize"):
        if key not in CAMPAIGN_KEYS and (node := root.get(key)):
            node.fail(_("this key belongs to a sector: put it under each [sectors.ID], or [last]"))


def read_campaign(root: Node, ruleset: Ruleset, skills: Skills) -> Campaign:
    """Reads a table of `CAMPAIGN_KEYS`. Raises `FileError`."""
    listed = root["sectors"].items(MAX_SECTORS, "sectors")
    _require_small(root, [*(node for _key, node in listed), root["last"]])
    last = _battlefield(root["last"].only(*BATTLEFIELD_KEYS), ruleset, skills, LAST)
    fronts = {key.id(): _front(key.id(), node) for key, node in root["fronts"].items(MAX_FRONTS)}
    sectors = {key.id(): _sector(key, node, fronts, last) for key, node in listed}
    for key, node in root["fronts"].items():
        if all(sector.front != key.id() for sector in sectors.values()):
            node.fail(_("no sector lies on this front"))
    battles = root["battles"].integer(2, MAX_BATTLES)
    if battles - 1 > len(sectors):
        words = _("{n} sectors and the last are enough for {most} battles at most")
        root["battles"].fail(words.format(n=len(sectors), most=len(sectors) + 1))
    return Campaign(
        ruleset,
        last.map,
        (),
        name=root.optional("name", {}).localised(),
        briefing=root.optional("briefing", {}).localised(MAX_BRIEFING),
        turns=last.turns,
        first=root.optional("first", "steel").one_of(Side, "side"),
        skills=skills,
        battles=battles,
        fronts=fronts,
        sectors=sectors,
        last=Sector(LAST, last),
        ranks=_ranks(root.optional("ranks", []), skills),
        names=_names(root.optional("names", {})),
        kept_vehicle_cost=root.optional("kept_vehicle_cost", 100).integer(0, 100),
        wounded_cost=root.optional_integer("wounded_cost", 0, 100),
    )


def _require_small(root: Node, battlefields: list[Node]) -> None:
    cells = sum(len("".join(node["map"].text().split())) for node in battlefields)
    if cells > MAX_CELLS:
        words = _("its maps have {n} cells in all, which is more than the limit of {most}")
        root.fail(words.format(n=cells, most=MAX_CELLS))


def _front(front_id: str, node: Node) -> Front:
    node.only("name", "supply")
    return Front(front_id, node.title(front_id, _LONGEST_TITLE), _supply(node))


def _sector(key: Node, node: Node, fronts: dict[str, Front], last: Scenario) -> Sector:
    if key.id() == LAST:
        key.fail(_("the last battle goes under [last], and no sector has that id"))
    node.only("front", "prize", *BATTLEFIELD_KEYS)
    scenario = _battlefield(node, last.ruleset, last.skills, key.id())
    front = node["front"].one_of(fronts, "front")
    return Sector(key.id(), scenario, front, _prize(node.optional("prize", {}), last))


def _battlefield(node: Node, ruleset: Ruleset, skills: Skills, sector_id: str) -> Scenario:
    if not node.get("deployment"):
        node.fail(_("a campaign's battle needs a 'deployment', with a budget and two zones"))
    node.optional("units", []).elements(MAX_OWN_UNITS, "units")
    scenario = read_battlefield(node, ruleset, skills)
    for unit in scenario.units:
        if _ROSTER_ID.fullmatch(unit.id):
            node["units"].fail(_("an id such as {id!r} is kept for the roster").format(id=unit.id))
    return replace(scenario, name=node.title(sector_id))


def _prize(node: Node, last: Scenario) -> Prize:
    node.only("supply", "first_move", "arrives", *Side)
    units = {
        side: tuple(
            last.ruleset.types[read_type(kind, last.ruleset, side)]
            for kind in listed.elements(_MOST_PRIZE_UNITS, "units")
        )
        for side in Side
        if (listed := node.get(side))
    }
    turn = read_arrival(node, last.turns)
    return Prize(_supply(node), node.optional("first_move", False).boolean(), units, turn)


def _supply(node: Node) -> int:
    return node.optional("supply", 0).integer(0, _MOST_SUPPLY)


def _ranks(listed: Node, skills: Skills) -> tuple[Rank, ...]:
    ranks: list[Rank] = []
    for node in listed.elements(MOST_SKILLS_A_UNIT):
        node.only("name", "merit", "cost", "skills")
        merit = node["merit"].integer(ranks[-1].merit + 1 if ranks else 1, 999)
        cost = node.optional("cost", 0).integer(0, 999)
        offered = node["skills"].elements(_MOST_SKILLS_A_RANK)
        if not offered:
            node["skills"].fail(_("a rank offers at least one skill"))
        choice = tuple(skill.look_up(skills, "skill") for skill in offered)
        ranks.append(Rank(node["name"].localised(_LONGEST_TITLE), merit, cost, choice))
    return tuple(ranks)


def _names(node: Node) -> dict[Side, Names]:
    """Reads the campaign's own lists of names. Ours stand in for any that it leaves out."""
    usual = read_data("names.toml")

    def listed(side: Side, key: str) -> tuple[Localised, ...]:
        own = node.only(*Side).optional(side, {}).only("soldiers", "vehicles")
        names = own.optional(key, usual[side][key])
        return tuple(map(_name, names.elements() or names.fail(_("the list has no name"))))

    return {side: Names(listed(side, "soldiers"), listed(side, "vehicles")) for side in Side}


def _name(node: Node) -> Localised:
    name = {language: normal(text) for language, text in node.localised().items()}
    if not is_sound_name(name):
        words = _("a name has 1 to {most} printable characters, in up to four languages")
        node.fail(words.format(most=MAX_FIGHTER_NAME))
    return name
