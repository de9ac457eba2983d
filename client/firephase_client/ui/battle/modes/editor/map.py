"""The map in the editor."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.shapes import Shape
from firephase.rules.space.sweep import field_of_view
from firephase_client.editor.brushes import ObjectiveBrush
from firephase_client.editor.controller import Editor
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.backdrop import Backdrop, backdrop_of
from firephase_client.ui.map.marks import Mark, Marks


class EditorMap:
    """It draws again only what the last key changed."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._battle: Battle | None = None
        self._backdrop: tuple[object, Backdrop] | None = None

    @property
    def battle(self) -> Battle:
        """The scenario as a position, with its reinforcements on their cells too."""
        scenario = self._editor.scenario
        if not (self._battle and self._battle.scenario is scenario):
            latest_first = sorted(scenario.units, key=lambda unit: -unit.arrives)
            self._battle = Battle(scenario, {u.id: u for u in latest_first}, scenario.first)
            self._backdrop = None
        return self._battle

    def backdrop(self) -> Backdrop:
        """Reinforcements are dimmed, and the brush's objective is lit."""
        editor, battle = self._editor, self.battle
        lit = editor.brush if isinstance(editor.brush, ObjectiveBrush) else None
        carried = editor.carried.id if editor.carried else None
        state = (lit, carried)
        if not self._backdrop or self._backdrop[0] != state:
            terms, zone = battle.scenario.deployment, dict[Cell, Mark]()
            for side, cells in terms.zones.items() if terms else ():
                zone |= dict.fromkeys(cells, m.ZONES[side])
            if lit:
                objective = battle.scenario.objectives[lit.index]
                zone |= dict.fromkeys(objective.cells, m.REACH)
                zone |= {u.at: m.TARGET for u in battle.units.values() if u.id in objective.units}
            later = {unit.id for unit in battle.units.values() if unit.arrives > 1}
            backdrop = backdrop_of(battle, later, carried)._replace(zone=zone)
            self._backdrop = state, backdrop
        return self._backdrop[1]

    def marks(self, *, sight: bool) -> Marks:
        """Sight goes as far as the unit there fires, or else as far as any weapon does."""
        editor, battle, marks = self._editor, self.battle, dict[Cell, Mark]()
        if sight:
            weapons = editor.here[0].type.weapons if editor.here else battle.rules.weapons
            radius = max((battle.rules.weapons[weapon].range for weapon in weapons), default=0)
            seen = field_of_view(battle.map, editor.cell, radius, Shape.DIAMOND, battle.blockers)
            marks = dict.fromkeys(seen, m.FIRE)
        if editor.carried:
            return marks | {editor.cell: m.ghost(battle, editor.carried)}
        cells = editor.pending
        return marks | dict.fromkeys(cells if editor.corner else cells - {editor.cell}, m.LINE)
