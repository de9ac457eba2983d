"""The cursor, the selected unit and its tool: all that a player changes without giving an order."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from firephase.rules.combat.targeting import Plan, faces_of, second_targets
from firephase.rules.model.battle import Battle, allows
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Move
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Trait, Weapon
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.choices import choice_cells
from firephase.rules.movement.crews import bail_out_cells
from firephase.rules.space.sweep import finish
from firephase_client.play.advice import Advice, first_by_target
from firephase_client.play.intent import Aim, Intent, Strike, Walk, step_intent, tool_intent
from firephase_client.play.notes import Notes
from firephase_client.play.plans.caution import Caution
from firephase_client.play.plans.group import group_move
from firephase_client.play.selection import Job, Selection, Tool
from firephase_client.play.turn_order import TurnOrder, can_drive_on

T = TypeVar("T")


class _WorkedOut:
    """Keeps the answers that hold for one state of the battle only."""

    def __init__(self, battle: Battle, order: TurnOrder, selection: Selection | None) -> None:
        self.battle, self.order, self.selection = battle, order, selection
        self.caution: Caution | None = None
        self.aim = Aim()
        self.intent: Intent = None


class Cursor:
    """The cursor and the selection. It reads the battle from `shown`, so it needs no news."""

    def __init__(self, shown: Callable[[], Battle], sides: Sequence[Side] = ()) -> None:
        """`sides` are those played here: none for a spectator, and both in hot-seat."""
        self._shown, self.sides = shown, sides
        self.cell = Cell(self.battle.map.width // 2, self.battle.map.height // 2)
        self.tool: Tool = Job.WALK
        self.notes = Notes()
        self.front_first = True  # Otherwise units are selected in the scenario's order.
        self.adviser = Advice  # A puzzle has one that gives nothing away.
        self.insists = False  # The group goes as far as it can, whatever the danger.
        self._group: set[str] = set()
        self._volley = False
        self._leg: Cell | None = None  # This is the offered stop on the selected unit's march.
        self._tool_was_chosen = False
        self._selected: str | None = None
        self._worked_out: _WorkedOut | None = None

    # What there is to see

    @property
    def battle(self) -> Battle:
        return self._shown()

    @property
    def selection(self) -> Selection | None:
        """The selected unit, with what it can do."""
        return self._now.selection

    @property
    def unit(self) -> Unit | None:
        return self.selection.unit if self.selection else None

    @property
    def weapon(self) -> Weapon | None:
        """The tool, if that is a weapon."""
        return self.battle.rules.weapons[self.tool] if isinstance(self.tool, str) else None

    @property
    def pointed(self) -> Unit | None:
        """The unit on the cursor's cell."""
        return self.battle.occupants.get(self.cell)

    @property
    def acting(self) -> bool:
        """Whether the battle waits for a side that is played here."""
        return self.battle.to_act in self.sides

    @property
    def to_act(self) -> list[Unit]:
        """Lists the units that have still to act in this phase."""
        now = self._now
        waiting, stayed = now.order.to_act, self.notes.stayers(now.battle)
        return [unit for unit in waiting if unit.id not in stayed] if stayed else waiting

    @property
    def home_side(self) -> Side:
        """The one side that is played here, or else the side on turn."""
        return self.sides[0] if len(self.sides) == 1 else self.battle.side

    @property
    def moving(self) -> bool:
        """Whether it is the phase for moves."""
        return allows(self.battle.phase, Move)

    @property
    def commanding(self) -> bool:
        """Whether the side on turn is played here, and no choice holds it up."""
        return self.acting and not (self.battle.choice or self.battle.preparing)

    @property
    def group(self) -> list[Unit]:
        """Lists the units that are selected together. No single `unit` is selected then."""
        if not (self._group and self.commanding and self.moving):
            return []
        return [unit for unit in self.to_act if unit.id in self._group]

    @property
    def caution(self) -> Caution:
        """What is known of the group's danger. The preview and the order share it."""
        if not (now := self._now).caution or now.caution.group != self.group:
            now.caution = Caution(now.battle, self.group)
        return now.caution

    @property
    def sending(self) -> bool:
        """Whether the cursor is the group's goal. On a unit that has still to move, it is not."""
        return bool(self.group) and self.pointed not in self.to_act

    @property
    def volley(self) -> bool:
        """Whether the plan to fire with everyone is shown."""
        return self._volley and self.commanding and not self.moving

    @property
    def goal(self) -> Cell | None:
        """The cell that the selected unit would go on to in later turns, if it moved now."""
        if not (self.unit and isinstance(intent := self.intent, Walk)):
            return None
        goal = self.notes.marches.get(self.unit.id) if self.cell == self._leg else self.cell
        return None if goal == intent.route.cell else goal

    @property
    def step_cells(self) -> list[Cell]:
        """Where a dodger may step, or a crew get out, when that is what is being picked."""
        if self.battle.choice and self.acting:
            return choice_cells(self.battle, self.battle.choice)
        vehicle = self.unit if self.tool is Job.BAIL_OUT else None
        return bail_out_cells(self.battle, vehicle) if vehicle else []

    @property
    def intent(self) -> Intent:
        """What the cursor stands for on its cell, or why it stands for nothing."""
        if (now := self._now).intent is None:
            try:
                now.intent = self._work_out_intent()
            except Refusal as refusal:
                now.intent = refusal
        return now.intent

    @property
    def tools(self) -> list[Tool]:
        """What the selected unit can take up now."""
        if not (unit := self.unit):
            return []
        firing = not self.moving and unit.side is self.battle.side
        walk, heal = [] if firing else [Job.WALK], [Job.HEAL] if unit.has(Trait.MEDIC) else []
        return [*walk, *unit.type.weapons, *heal] or [Job.WALK]

    @property
    def faces(self) -> list[Face | None]:
        """The faces of the target that can be aimed at."""
        target = self.pointed
        aiming = isinstance(self.intent, Strike)
        return faces_of(target, self.unit) if aiming and target and self.unit else []

    @property
    def bursts(self) -> list[Plan]:
        """The attack with each second target that it could have."""
        intent = self.intent
        return list(second_targets(self.battle, intent.plan)) if isinstance(intent, Strike) else []

    @property
    def driving_on(self) -> bool:
        """Whether the selected vehicle has moved, and has most of its move left."""
        return bool(self.commanding and self.unit and can_drive_on(self.battle, self.unit))

    # What moves it

    def start_afresh(self) -> None:
        """Selects nobody, and goes to the map's middle."""
        self.cell = Cell(self.battle.map.width // 2, self.battle.map.height // 2)
        self.select(None)

    def pass_on(self) -> None:
        """Leaves the selected unit for the next that has still to act, if there is one."""
        self.select(self._next(1) if self.to_act else None)

    def point(self, cell: Cell) -> None:
        """Goes to the cell, or to the nearest on the map."""
        width, height = self.battle.map.width, self.battle.map.height
        self.cell = Cell(max(0, min(width - 1, cell.x)), max(0, min(height - 1, cell.y)))
        self._take_aim(Aim())

    def select(self, unit: Unit | None) -> None:
        """Selects the unit, and offers the next leg of its march or its best target."""
        self._group, self._volley, self._leg = set(), False, None
        self._selected, self.insists = unit.id if unit else None, False
        self._now.selection = self._selection(self.battle)
        self._tool_was_chosen = False
        self.tool = self.tools[0] if self.unit else Job.WALK  # One who is lost is not selected.
        self.point(unit.at if unit else self.cell)
        if not (selection := self.selection):
            return
        if self.tool is Job.WALK:
            self._offer_leg(selection.unit)
            return
        match selection.advice.proposal(selection.attacks, selection.patients):
            case Plan() as plan:
                self._aim_at(plan)
            case Unit():
                self.take(Job.HEAL)

    def select_group(self, units: Sequence[Unit]) -> None:
        """Selects the units together, with whoever rides in them. The cursor stays where it is."""
        self.select(None)
        ids = {unit.id for unit in units}
        self._group = ids | {unit.id for unit in self.to_act if unit.inside in ids}

    def insist(self) -> None:
        """Lets the group go on into high danger, or makes it stop short again."""
        self.insists = not self.insists

    def show_volley(self) -> None:
        """Shows the plan to fire with all who have still to act."""
        self.select(None)
        self._volley = True
        self.point(self.to_act[0].at)  # On an enemy, it would cover the plan with his zone.

    def next_unit(self, step: int) -> None:
        """Selects the next unit. While a group is being picked, it only points at it."""
        if not self.group:
            self.select(self._next(step))
        elif cells := [unit.at for unit in self.to_act if unit.on_map][::step]:
            self.point(after(self.cell, cells))

    def next_tool(self) -> None:
        """Takes the unit's next tool."""
        self.take(after(self.tool, self.tools))

    def take(self, tool: Tool) -> None:
        """Takes up the tool. The cursor stays on an enemy, so that weapons can be compared."""
        self.tool, self._tool_was_chosen = tool, True
        self._take_aim(Aim())
        if not self.unit:
            return
        if tool in (Job.WALK, Job.BAIL_OUT):
            self.point(self.unit.at)
        elif tool is Job.HEAL or not self.pointed or self.pointed.side is self.unit.side:
            self.point(self.unit.at)
            self.next_target(first=True)

    def aim(self, tool: Tool, cell: Cell, aim: Aim) -> None:
        """Sets all that an order needs, for the selected unit."""
        self.take(tool)
        self.point(cell)
        self._take_aim(aim)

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
        """Goes to the next of the `targets`, or to the `first`."""
        if not (cells := self.targets()):
            return
        self.point(cells[0] if first else after(self.cell, cells))
        if self.step_cells:  # A choice is open, whatever is selected.
            return
        if self.weapon:
            self._aim_at(next(plan for plan in self._attacks() if plan.aim == self.cell))
        elif self.selection and self.tool is Job.WALK:
            self._take_aim(Aim(facing=self.selection.firing_positions[self.cell].facing))

    def next_face(self) -> None:
        """Aims at the target's next face."""
        if isinstance(self.intent, Strike) and (shot := self.intent.plan.aimed_shot):
            self._take_aim(self._now.aim._replace(face=after(shot.face, self.faces)))

    def next_burst(self) -> None:
        """Takes the next second target, or none."""
        aim = self._now.aim
        self._take_aim(aim._replace(burst=(aim.burst + 1) % (len(self.bursts) + 1)))

    def rotate(self, step: int = 1) -> None:
        """Turns through the facings that the vehicle can end in, where it would stop."""
        if not (self.selection and self.unit):
            return
        cell, facing = self.cell, self.unit.facing
        if isinstance(walk := self.intent, Walk):
            cell, facing = walk.route.cell, walk.route.facing
        open_to_it = {route.facing for route in self.selection.routes.get(cell, ())}
        open_to_it |= {self.unit.facing} if self.cell == self.unit.at else set()
        turned = (facing.turned(step * eighths) for eighths in range(1, 9))
        self._take_aim(Aim(facing=next((f for f in turned if f in open_to_it), None)))

    # Working it out

    @property
    def _now(self) -> _WorkedOut:
        battle = self._shown()
        if not self._worked_out or battle != self._worked_out.battle:
            order = TurnOrder(battle, front_first=self.front_first)
            self._worked_out = _WorkedOut(battle, order, self._selection(battle))
        # The log's own state replaces an equal one that was shown ahead of it, and the aim stays.
        self._worked_out.battle = battle
        return self._worked_out

    def _selection(self, battle: Battle) -> Selection | None:
        if not (unit := battle.units.get(self._selected or "")) or unit.lost:
            return None
        return Selection(battle, unit, self.adviser(battle, unit.side))

    def _next(self, step: int) -> Unit | None:
        """Finds the next unit still to act, or else our next. A spectator has everyone."""
        units = self._now.order.units[::step]
        if self.unit in units:
            split = units.index(self.unit) + 1
            units = units[split:] + units[:split]
        sides = [self.battle.side] if self.acting else self.sides or list(Side)
        wanted = (self.acting and self.to_act) or [unit for unit in units if unit.side in sides]
        return next((unit for unit in units if unit in wanted), None)

    def _offer_leg(self, unit: Unit) -> None:
        goal = self.notes.marches.get(unit.id)
        if not (goal and self.commanding and unit in self.to_act):
            return
        if route := finish(group_move(self.battle, [unit], goal)).stops[0].route:
            self.point(route.cell)
            self._take_aim(Aim(facing=route.facing))
            self._leg = route.cell

    def _take_aim(self, aim: Aim) -> None:
        now = self._now
        now.aim, now.intent = aim, None

    def _attacks(self) -> list[Plan]:
        """Until the player picks a weapon, each target comes with the best one for him."""
        attacks = self.selection.attacks if self.selection else []
        return first_by_target(
            plan for plan in attacks if not self._tool_was_chosen or plan.weapon.id == self.tool
        )

    def _aim_at(self, plan: Plan) -> None:
        self.point(plan.aim)
        self.tool = plan.weapon.id
        self._take_aim(Aim(plan.order.face))

    def _work_out_intent(self) -> Intent:
        choice, selection = self.battle.choice, self.selection
        if cells := self.step_cells:
            unit = choice.unit if choice else self._selected or ""
            return step_intent(self.battle, unit, self.cell, cells)
        return tool_intent(selection, self.tool, self.cell, self._now.aim) if selection else None


def after(current: object, options: Sequence[T]) -> T:
    """Returns the next of the options, going round, or the first if `current` is none of them."""
    return options[(options.index(current) + 1) % len(options) if current in options else 0]
