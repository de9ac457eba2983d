"""The cursor, the selected unit and its tool: all that a player changes without giving an order."""

from collections.abc import Sequence
from typing import TypeVar

from firephase.rules.battle import Battle
from firephase.rules.choices import choice_cells
from firephase.rules.crews import bail_out_cells
from firephase.rules.events import Phase, Question
from firephase.rules.geometry import Face
from firephase.rules.grid import Cell, Facing
from firephase.rules.healing import require_treatable
from firephase.rules.moving import plan_move
from firephase.rules.orders import Attack, BailOut, Heal, Move, StepAside
from firephase.rules.refusals import Refusal, Why
from firephase.rules.ruleset import Trait, Weapon
from firephase.rules.sight import Shape
from firephase.rules.targeting import Plan, faces_of, plan_attack, second_targets
from firephase.rules.units import Side, Unit
from firephase.rules.weapons import out_of_reach
from firephase_client.ui.battle.advice import best_first, first_by_target, worth
from firephase_client.ui.battle.intent import Intent, Outlook, Simple, Stand, Strike, Walk
from firephase_client.ui.battle.selection import Job, Selection, Tool, still_to_act

T = TypeVar("T")


class Focus:
    def __init__(self, battle: Battle, sides: Sequence[Side] = ()) -> None:
        """`sides` are those played here: none for a spectator, and both in hot-seat."""
        self.battle, self.sides = battle, sides
        self.cursor = Cell(battle.map.width // 2, battle.map.height // 2)
        self.selection: Selection | None = None
        self.tool: Tool = Job.WALK
        self._tool_was_chosen = False
        self._to_act: list[Unit] | None = None
        self._face: Face | None = None
        self._facing: Facing | None = None
        self._burst = 0  # which second target, counted from the best
        self._intent: Intent = None

    # What there is to see

    @property
    def unit(self) -> Unit | None:
        return self.selection.unit if self.selection else None

    @property
    def weapon(self) -> Weapon | None:
        return self.battle.rules.weapons[self.tool] if isinstance(self.tool, str) else None

    @property
    def pointed(self) -> Unit | None:
        return self.battle.occupants.get(self.cursor)

    @property
    def acting(self) -> bool:
        """The battle waits for a side that is played here."""
        return self.battle.to_act in self.sides

    @property
    def to_act(self) -> list[Unit]:
        if self._to_act is None:
            self._to_act = still_to_act(self.battle, self.battle.side)
        return self._to_act

    @property
    def step_cells(self) -> list[Cell]:
        """Where a dodger may step, or a crew get out, when that is what is being picked."""
        if self.battle.choice and self.acting:
            return choice_cells(self.battle, self.battle.choice)
        return (
            bail_out_cells(self.battle, self.unit)
            if self.unit and self.tool is Job.BAIL_OUT
            else []
        )

    @property
    def intent(self) -> Intent:
        if self._intent is None:
            try:
                self._intent = self._work_out_intent()
            except Refusal as refusal:
                self._intent = refusal
        return self._intent

    @property
    def tools(self) -> list[Tool]:
        if not (unit := self.unit):
            return []
        firing = self.battle.phase is Phase.FIRE and unit.side is self.battle.side
        walk, heal = [] if firing else [Job.WALK], [Job.HEAL] if unit.has(Trait.MEDIC) else []
        return [*walk, *unit.type.weapons, *heal] or [Job.WALK]

    @property
    def faces(self) -> list[Face | None]:
        target = self.pointed
        aiming = isinstance(self.intent, Strike)
        return faces_of(target, self.unit) if aiming and target and self.unit else []

    @property
    def bursts(self) -> list[Plan]:
        """The attack with each second target that it could have, best first."""
        intent = self.intent
        return (
            best_first(second_targets(self.battle, intent.plan))
            if isinstance(intent, Strike)
            else []
        )

    # Following the battle

    def show(self, battle: Battle) -> None:
        if battle is self.battle:
            return
        unit = battle.units.get(self.unit.id) if self.unit else None
        self.battle, self._to_act = battle, None
        self.selection = Selection(battle, unit) if unit and not unit.lost else None
        self._forget_aim()

    def suggest(self, *, afresh: bool) -> None:
        """Goes to what needs the player next. `afresh`: a new phase, so from the first unit."""
        if choice := self.battle.choice:
            self.select(None)
            # A stray Enter may place a dodger, but must not empty a vehicle.
            dodging = choice.question is Question.DODGE
            self.point(self.step_cells[0] if dodging else self.battle.units[choice.unit].at)
        elif not self.to_act:
            self.select(None)
        elif afresh or not self.unit:
            self.select(self.to_act[0])
        elif self.unit in self.to_act:
            self.select(self.unit)
        else:
            self.next_unit(1)

    # What the keys do

    def point(self, cell: Cell) -> None:
        width, height = self.battle.map.width, self.battle.map.height
        self.cursor = Cell(max(0, min(width - 1, cell.x)), max(0, min(height - 1, cell.y)))
        self._forget_aim()

    def leap(self, dx: int, dy: int) -> None:
        """As far as the unit can move that way. Outside its reach, five cells."""
        walking = self.selection.routes if self.selection and self.tool is Job.WALK else {}
        ahead = [self.cursor.shifted(dx * n, dy * n) for n in range(1, 25)]
        in_reach = self.cursor in walking or (walking and self.pointed == self.unit)
        farthest = next((cell for cell in reversed(ahead) if cell in walking), None)
        self.point(farthest or (self.cursor if in_reach else ahead[4]))

    def select(self, unit: Unit | None) -> None:
        self.selection = Selection(self.battle, unit) if unit else None
        self._tool_was_chosen = False
        self.tool = self.tools[0] if unit else Job.WALK
        self.point(unit.at if unit else self.cursor)
        if not self.selection or self.tool is Job.WALK:
            return
        attacks, patients = self.selection.attacks, self.selection.patients
        if patients and (not attacks or patients[0].damage > 1 or worth(attacks[0]) <= 0):
            self.take(Job.HEAL)
        elif attacks:
            self._aim(attacks[0])

    def next_unit(self, step: int) -> None:
        """Of those still to act on our turn, or else of all ours. A spectator has everyone."""
        units = [unit for unit in self.battle.units.values() if not unit.lost][::step]
        if self.unit in units:
            split = units.index(self.unit) + 1
            units = units[split:] + units[:split]
        sides = [self.battle.side] if self.acting else self.sides or list(Side)
        wanted = (self.acting and self.to_act) or [unit for unit in units if unit.side in sides]
        self.select(next((unit for unit in units if unit in wanted), None))

    def next_tool(self) -> None:
        self.take(_after(self.tool, self.tools))

    def take(self, tool: Tool) -> None:
        """The cursor stays on an enemy whom it is on, so that weapons can be compared."""
        self.tool, self._tool_was_chosen = tool, True
        self._forget_aim()
        if not self.unit:
            return
        if tool in (Job.WALK, Job.BAIL_OUT):
            self.point(self.unit.at)
        elif tool is Job.HEAL or not self.pointed or self.pointed.side is self.unit.side:
            self.point(self.unit.at)
            self.next_target(first=True)

    def targets(self) -> list[Cell]:
        """What `next_target` goes through, best first."""
        if self.step_cells or not self.selection:
            return self.step_cells
        if self.tool is Job.WALK:
            return list(self.selection.firing_positions)
        if self.tool is Job.HEAL:
            return [patient.at for patient in self.selection.patients]
        return [plan.aim for plan in self._attacks()]

    def next_target(self, *, first: bool = False) -> None:
        if not (cells := self.targets()):
            return
        self.point(cells[0] if first else _after(self.cursor, cells))
        if self.step_cells:
            pass  # a choice is open, whatever is selected
        elif self.weapon:
            self._aim(next(plan for plan in self._attacks() if plan.aim == self.cursor))
        elif self.selection and self.tool is Job.WALK:
            self._facing = self.selection.firing_positions[self.cursor].facing

    def next_face(self) -> None:
        if isinstance(self.intent, Strike) and (shot := self.intent.plan.aimed_shot):
            self._face, self._intent = _after(shot.face, self.faces), None

    def next_burst(self) -> None:
        self._burst, self._intent = (self._burst + 1) % (len(self.bursts) + 1), None

    def rotate(self, step: int = 1) -> None:
        """Through the facings that the vehicle can end in on the cursor's cell."""
        if not (self.selection and self.unit):
            return
        intent = self.intent
        facing = intent.route.facing if isinstance(intent, Walk) else self.unit.facing
        open_to_it = {route.facing for route in self.selection.routes.get(self.cursor, ())}
        open_to_it |= {self.unit.facing} if self.cursor == self.unit.at else set()
        turned = (facing.turned(step * eighths) for eighths in range(1, 9))
        self._facing, self._intent = next((f for f in turned if f in open_to_it), None), None

    # Working it out

    def _forget_aim(self) -> None:
        self._face, self._facing, self._burst, self._intent = None, None, 0, None

    def _attacks(self) -> list[Plan]:
        """Until the player picks a weapon, each target comes with the best one for him."""
        attacks = self.selection.attacks if self.selection else []
        return first_by_target(
            plan for plan in attacks if not self._tool_was_chosen or plan.weapon.id == self.tool
        )

    def _aim(self, plan: Plan) -> None:
        self.point(plan.aim)
        self.tool, self._face = plan.weapon.id, plan.order.face

    def _work_out_intent(self) -> Intent:
        battle, unit, cursor = self.battle, self.unit, self.cursor
        if cells := self.step_cells:
            return self._step(cells)
        if not unit or self.tool is Job.BAIL_OUT:
            return None
        if self.tool is Job.WALK:
            return self._walk(unit)
        if self.tool is Job.HEAL:
            if not self.pointed:
                raise Refusal(Why.NOT_A_PATIENT)
            require_treatable(battle, unit, self.pointed)
            return Simple(Heal(unit.id, self.pointed.id))
        if cursor == unit.at:
            return Stand(Outlook.of(battle, unit))
        return Strike(self._plan(unit))

    def _step(self, cells: list[Cell]) -> Simple:
        choice = self.battle.choice
        unit = choice.unit if choice else self.unit.id if self.unit else ""
        if self.cursor not in cells:
            raise Refusal(Why.NOT_A_FREE_NEIGHBOUR, unit=unit)
        dodging = choice and choice.question is Question.DODGE
        return Simple(StepAside(self.cursor) if dodging else BailOut(unit, self.cursor))

    def _walk(self, unit: Unit) -> Walk | Stand:
        assert self.selection
        if self.cursor == unit.at and self._facing in (None, unit.facing):
            return Stand(Outlook.of(self.battle, unit))
        known = self.selection.routes.get(self.cursor, ())
        route = plan_move(self.battle, Move(unit.id, self.cursor, self._facing), known)
        return Walk.along(self.battle, unit, route)

    def _plan(self, unit: Unit) -> Plan:
        assert self.weapon
        weapon, pointed = self.weapon, None if self.weapon.covers_area else self.pointed
        if not self.pointed and (
            why := out_of_reach(self.battle, unit, weapon, self.cursor, Shape.DIAMOND)
        ):
            raise why  # more use than that nobody stands there
        order = Attack(unit.id, weapon.id, (pointed.id if pointed else self.cursor,), self._face)
        plan = plan_attack(self.battle, order)
        return [*best_first(second_targets(self.battle, plan)), plan][self._burst]


def _after(current: T, options: Sequence[T]) -> T:
    return options[(options.index(current) + 1) % len(options) if current in options else 0]
