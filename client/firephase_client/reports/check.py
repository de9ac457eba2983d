"""What `firephase check` says of a file that is right."""

from collections.abc import Iterator
from textwrap import wrap

from rich.text import Text

from firephase import Battle, Cell, Ruleset, Scenario, Side, Unit
from firephase.files.differences import differences
from firephase.files.dumping import rectangles
from firephase.locales import _, ngettext
from firephase.plain import plain
from firephase.rules.model.campaign import Campaign, Sector
from firephase.rules.model.grid import column_name
from firephase.signs import OBJECTIVE
from firephase.words.campaigns import prize_words, skill_words, supply_words, wounded_words
from firephase.words.names import facing_name, named, side_name, state_name, task_name
from firephase.words.objectives import further_terms
from firephase.words.terms import edited_tables, house_rules_notice
from firephase_client.editor.warnings import likely_mistakes
from firephase_client.glyphs import IN_ASCII, ZONE_SIGNS, terrain_glyph, unit_glyph
from firephase_client.reports.columns import SIDE_STYLES, Words, columns, dim, tag

_OBJECTIVE_MARKS = "123456789" + IN_ASCII[OBJECTIVE] * 7
_TO_ASCII = str.maketrans(IN_ASCII)  # The map is printed in the signs of its file.
_WIDTH = 79


def mission_lines(file: str, mission: Scenario) -> Iterator[Words]:
    """Yields the lines about a scenario or a campaign."""
    if isinstance(mission, Campaign):
        yield _("{file} is a valid campaign.").format(file=plain(file))
        yield from (*_edits(mission.ruleset), "")
        yield from campaign_lines(mission)
    else:
        yield _("{file} is a valid scenario.").format(file=plain(file))
        yield ""
        yield _heading(mission)
        yield from (*_edits(mission.ruleset), "")
        yield from _battlefield_lines(mission)


def tables_lines(file: str, rules: Ruleset) -> Iterator[Words]:
    """Yields the lines about a ruleset."""
    vehicles = sum(kind.is_vehicle for kind in rules.types.values())
    yield _("{file} is a valid ruleset.").format(file=plain(file))
    yield ""
    yield Text(named(rules.name), "bold")
    counts = {
        _("weapons"): len(rules.weapons),
        _("soldier types"): len(rules.types) - vehicles,
        _("vehicles and guns"): vehicles,
    }
    yield from columns([(str(count), what) for what, count in counts.items()], right=(0,))
    yield from _edits(rules)


def _edits(rules: Ruleset) -> Iterator[str]:
    if places := differences(rules):
        yield edited_tables(places, most=len(places))


def _heading(scenario: Scenario) -> Text:
    """Returns its name, its size, its length and who moves first."""
    facts = _("{width}x{height} cells, turn limit {turns}, {side} moves first").format(
        width=scenario.map.width,
        height=scenario.map.height,
        turns=scenario.turns,
        side=side_name(scenario.first),
    )
    name = named(scenario.name)
    return Text.assemble((name, "bold"), ": " if name else "", facts)


def _battlefield_lines(scenario: Scenario) -> Iterator[Words]:
    """Yields the map, the forces, the objectives and terms, and a note on each likely mistake."""
    battle = Battle.start(scenario)
    yield from _map(battle)
    yield ""
    yield from _rosters(battle)
    if scenario.objectives:
        yield Text(_("Objectives"), "bold")
        yield from _objectives(battle)
    yield from further_terms(scenario)
    yield from (mistake.text for mistake in likely_mistakes(scenario))


def _map(battle: Battle) -> Iterator[Words]:
    letters = [column_name(x).rjust(2) for x in range(battle.map.width)]
    for place in (0, 1):  # AB is written downwards, to keep a gap between columns
        if heading := " ".join(name[place] for name in letters).rstrip():
            yield dim(f"    {heading}")
    for y in range(battle.map.height):
        cells = (_glyph(battle, Cell(x, y)) for x in range(battle.map.width))
        yield Text.assemble(dim(f"{y + 1:>3} "), *cells)


def _glyph(battle: Battle, cell: Cell) -> Text:
    """An objective's or a zone's mark takes the second column of its ground."""
    if unit := battle.occupants.get(cell):
        return _marker(battle, unit)
    ground = terrain_glyph(battle.map.terrain[cell]).translate(_TO_ASCII)
    deployment = battle.scenario.deployment
    for mark, objective in zip(_OBJECTIVE_MARKS, battle.scenario.objectives, strict=False):
        if cell in objective.cells:
            return Text(ground[0] + mark, "bold")
    for side, mark in ZONE_SIGNS.items():
        if deployment and cell in deployment.zones[side]:
            return Text(ground[0] + mark, SIDE_STYLES[side])
    return dim(ground)


def _marker(battle: Battle, unit: Unit) -> Text:
    return Text(unit_glyph(unit, battle.rules).translate(_TO_ASCII), SIDE_STYLES[unit.side])


def _rosters(battle: Battle) -> Iterator[Words]:
    forces = {side: [u for u in battle.scenario.units if u.side is side] for side in Side}
    rows = columns([_row(battle, unit) for force in forces.values() for unit in force])
    for side, force in forces.items():
        yield Text(side_name(side), "bold")
        if deployment := battle.scenario.deployment:
            zone = ", ".join(rectangles(deployment.zones[side]))
            words = _("an army of up to {points} points, placed in {zone}")
            yield f"  {ZONE_SIGNS[side]}  " + words.format(points=deployment.points, zone=zone)
        yield from (next(rows) for _unit in force)


def _row(battle: Battle, unit: Unit) -> list[Words]:
    notes = [state_name(unit.state)]
    if unit.is_vehicle:
        notes.append(_("facing {facing}").format(facing=facing_name(unit.facing)))
    if unit.inside:
        notes.append(_("inside {vehicle}").format(vehicle=plain(unit.inside)))
    if unit.arrives > 1:
        notes.append(_("arrives in turn {turn}").format(turn=unit.arrives))
    marker = _marker(battle, unit) if unit.on_map else ""
    return [marker, str(unit.at), tag(unit), named(unit.type.name), ", ".join(notes)]


def _objectives(battle: Battle) -> Iterator[Text]:
    return columns(
        [
            (
                mark if objective.cells else "",
                task_name(objective),
                named(objective.name) or plain(", ".join(objective.units)),
                ", ".join(map(side_name, objective.sides)),
                _("points: {points}").format(points=objective.points),
                ", ".join(rectangles(objective.cells)),
            )
            for mark, objective in zip(_OBJECTIVE_MARKS, battle.scenario.objectives, strict=False)
        ]
    )


def campaign_lines(campaign: Campaign) -> Iterator[Words]:
    """Yields the outline, the fronts and the ranks, and each sector as a scenario is shown."""
    if name := named(campaign.name):
        yield Text(name, "bold")
    yield from wrap(_outline(campaign), _WIDTH)
    if campaign.house_rules:
        yield house_rules_notice(campaign.house_rules)
    yield from _fronts(campaign)
    yield from _ranks(campaign)
    yield from _notes(campaign)
    for sector in campaign.all_sectors:
        yield ""
        yield Text.assemble(f"[{plain(sector.id)}] ", _heading(sector.scenario))
        yield ""
        yield from _battlefield_lines(sector.scenario)


def _outline(campaign: Campaign) -> str:
    words = _(
        "Battles: {battles}, of which the last decides the war. {side} picks the first sector, and "
        "each loser the next. Prizes count in the last battle. "
        "A vehicle that is kept costs {kept}% of a new one."
    )
    first = side_name(campaign.first)
    told = words.format(battles=campaign.battles, side=first, kept=campaign.kept_vehicle_cost)
    return f"{told} {wounded_words(campaign)}"


def _fronts(campaign: Campaign) -> Iterator[Words]:
    for front in campaign.fronts.values():
        whole = _("held whole, it gives {supply}").format(supply=supply_words(front.supply))
        yield ""
        yield Text.assemble((named(front.name), "bold"), f": {whole}" if front.supply else "")
        for sector in campaign.sectors_on(front):
            yield from _sector(sector)
    yield ""
    yield Text(_("The last battle"), "bold")
    yield from _sector(campaign.last, prize=False)


def _sector(sector: Sector, *, prize: bool = True) -> Iterator[str]:
    scenario = sector.scenario
    assert scenario.deployment
    turns = ngettext("{n} turn", "{n} turns", scenario.turns).format(n=scenario.turns)
    budget = _("armies of {points} points").format(points=scenario.deployment.points)
    yield f"  {named(scenario.name)} [{plain(sector.id)}]: {turns}, {budget}"
    prizes = {side: prize_words(sector.prize, scenario.ruleset, side) for side in Side if prize}
    if len(set(prizes.values())) == 1:
        yield "    " + _("Prize: {prize}").format(prize=prizes[Side.STEEL])
    else:
        for side, words in prizes.items():
            yield "    " + _("Prize, {side}: {prize}").format(side=side_name(side), prize=words)


def _ranks(campaign: Campaign) -> Iterator[Words]:
    for rank in campaign.ranks:
        terms = _("takes {merit} merit, adds {cost}% to the price, and gives one of:")
        yield ""
        yield Text.assemble(
            (named(rank.name), "bold"), ": ", terms.format(merit=rank.merit, cost=rank.cost)
        )
        yield from columns([(named(s.name), skill_words(s, campaign.ruleset)) for s in rank.skills])


def _notes(campaign: Campaign) -> Iterator[str]:
    units = (unit for sector in campaign.all_sectors for unit in sector.scenario.units)
    used = {skill.id for rank in campaign.ranks for skill in rank.skills}
    used |= {skill.id for unit in units for skill in unit.skills}
    for skill in campaign.skills:
        if skill not in used:
            yield _("Note: no rank or unit has the skill {skill}.").format(skill=plain(skill))
    for front in campaign.fronts.values():
        if front.supply and len(campaign.sectors_on(front)) >= campaign.battles:
            words = _("Note: the war is too short for anyone to hold a whole front: {front}.")
            yield words.format(front=named(front.name))
