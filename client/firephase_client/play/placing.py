"""A placement that a player is still changing. Nothing is sent until he accepts it."""

from collections.abc import Sequence

from msgspec.structs import replace

from firephase.protocol.entries import Entry
from firephase.rules.fold import apply
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Deployed
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Deploy, Placement
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Unit
from firephase.rules.referee import why_not
from firephase.rules.setup.armies import zone_cells
from firephase.rules.setup.deployment import require_sound
from firephase.rules.setup.formation import formation
from firephase.words.refusals import explain
from firephase_client.play.controller import Controller
from firephase_client.play.cursor import after
from firephase_client.play.viewer import Viewer

_Places = dict[str, Placement]


class Placing(Viewer):
    """Shows the battle as if the side on turn had deployed so. It begins with the proposal."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self.journal = controller, controller.journal
        battle = self._undeployed = controller.battle
        self.side = battle.side
        kept = controller.notes.drafts_of(battle, self.side)
        sound = [d for d in kept if isinstance(d, Deploy) and not why_not(battle, self.side, d)]
        self._proposal = Deploy(formation(battle, self.side))
        self._show(sound)
        super().__init__([self.side])
        self.cursor.point(self.units[0].at)

    @property
    def battle(self) -> Battle:
        """The battle as it would be with the army on the map."""
        return self._shown

    @property
    def entries(self) -> Sequence[Entry]:
        """The log up to this placement."""
        return self._controller.entries

    @property
    def order(self) -> Deploy:
        """The order that makes it so."""
        return self._changes[-1] if self._changes else self._proposal

    @property
    def units(self) -> list[Unit]:
        """The army, without any units that the scenario itself gives the side."""
        return [self.battle.units[unit] for unit in self._places]

    @property
    def held(self) -> Unit | None:
        """The selected unit, if it is one to place."""
        unit = self.cursor.unit
        return unit if unit and unit.id in self._places else None

    @property
    def changed(self) -> bool:
        """Whether there is a change to take back."""
        return bool(self._changes)

    def free_cells(self, unit: Unit) -> set[Cell]:
        """Where it could be put down."""
        cells = zone_cells(self.battle.scenario, self.side, vehicle=unit.is_vehicle)
        return cells - self.battle.occupants.keys()

    def why_not(self, unit: Unit, cell: Cell) -> Refusal | None:
        """Why the unit cannot go there. A vehicle that stands there would be boarded."""
        try:
            require_sound(self._undeployed, self.side, list(self._moved(unit, cell).values()))
        except Refusal as refusal:
            return refusal
        return None

    def put(self, unit: Unit, cell: Cell) -> None:
        """Moves the unit with its passengers, or says in the notice why not."""
        if refusal := self.why_not(unit, cell):
            self.notice = explain(refusal, self.battle)
        else:
            self._change(self._moved(unit, cell))

    def turn(self, vehicle: Unit, eighths: int) -> None:
        """Turns the vehicle clockwise."""
        turned = replace(self._places[vehicle.id], facing=vehicle.facing.turned(eighths))
        self._change(self._places | {vehicle.id: turned})

    def undo(self) -> None:
        """Takes the last change back."""
        self._show(self._changes[:-1])
        self._controller.keep_drafts(self.side, self._changes)

    def next_unit(self, step: int) -> None:
        """Goes through the army, passengers included."""
        self.select(after(self.held, self.units[::step]))

    def _moved(self, unit: Unit, cell: Cell) -> _Places:
        places, there = self._places, self.battle.occupants.get(cell)
        inside = there.id if there and there.type.seats and there.id != unit.id else None
        riders = {u.id: replace(places[u.id], at=cell) for u in self.battle.aboard(unit)}
        return places | riders | {unit.id: replace(places[unit.id], at=cell, inside=inside)}

    def _change(self, places: _Places) -> None:
        self._show([*self._changes, Deploy(tuple(places.values()))])
        self._controller.keep_drafts(self.side, self._changes)

    def _show(self, changes: list[Deploy]) -> None:
        self._changes = changes
        self._places = {place.unit: place for place in self.order.placements}
        self._shown = apply(self._undeployed, Deployed(self.side, self.order.placements))
