"""S2, S3 and V3: the choices that the battle waits for, and how an absent side makes them."""

from functools import partial

from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import BailOut, StandingOrder, StepAside
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import CRIPPLING_DAMAGE, Side, Unit
from firephase.rules.movement.crews import bail_out, bail_out_cells
from firephase.rules.movement.overrun import drive
from firephase.rules.resolution import OutOfDice, Procedure, Resolution
from firephase.rules.space.neighbours import exits


def choice_cells(battle: Battle, choice: e.Choice) -> list[Cell]:
    """Returns the cells to which the dodger may step, or the crew get out."""
    unit = battle.units[choice.unit]
    if choice.question is e.Question.BAIL_OUT:
        return bail_out_cells(battle, unit)
    path = {pose.cell for pose in choice.path}
    return [cell for cell in exits(battle, unit) if cell not in path]


def step_aside(battle: Battle, order: StepAside) -> Procedure:
    """Judges a dodger's step. A vehicle that came at him drives on, perhaps at another man."""
    choice = _asked(battle, e.Question.DODGE)
    if order.to not in choice_cells(battle, choice):
        raise Refusal(Why.NOT_A_FREE_NEIGHBOUR, unit=choice.unit)

    carry_out = partial(stepped_aside, choice, order.to)
    try:
        carry_out(Resolution(battle, ()))
    except OutOfDice:  # for another dodge, or for overwatch
        return Procedure(carry_out, needs_dice=True)
    return Procedure(carry_out)


def stepped_aside(choice: e.Choice, to: Cell, resolution: Resolution) -> None:
    """Carries out a step to one of the `choice_cells`."""
    resolution.emit(e.SteppedAside(choice.unit, to))
    if choice.vehicle:
        drive(resolution, choice.vehicle, choice.path)


def stay(battle: Battle) -> Procedure:
    """Judges the answer of a crew that stays in its vehicle."""
    return Procedure.of(e.Stayed(_asked(battle, e.Question.BAIL_OUT).unit))


def _asked(battle: Battle, question: e.Question) -> e.Choice:
    if battle.choice is None or battle.choice.question is not question:
        raise Refusal(Why.NO_SUCH_CHOICE)
    return battle.choice


def standing_order(battle: Battle, side: Side, order: StandingOrder) -> Procedure:
    """Sets what all of the side's crews do in the enemy's turn, until it is changed."""
    if not battle.by_correspondence:
        raise Refusal(Why.NOT_BY_CORRESPONDENCE)
    if battle.war and battle.preparing:  # it holds for one battle, and is given in it
        raise Refusal(Why.WRONG_PHASE, phase=battle.phase.value)
    return Procedure.of(e.StandingOrderGiven(side, order.bail_out))


def settle_choices(resolution: Resolution) -> None:
    """Closes the choices that need no answer from a player, up to the first that does."""
    while choice := (battle := resolution.battle).choice:
        unit = battle.units[choice.unit]
        if not (cells := choice_cells(battle, choice)):  # He stays, alive.
            resolution.emit(e.Stayed(unit.id))
            if choice.vehicle:
                resolution.emit(e.StoppedShort(choice.vehicle))
        elif not _is_automatic(battle, choice):
            return
        elif choice.question is e.Question.DODGE:
            stepped_aside(choice, refuge(battle, unit, cells), resolution)
        elif unit.side in battle.bailing_out and unit.damage >= CRIPPLING_DAMAGE:
            bail_out(battle, BailOut(unit.id, refuge(battle, unit, cells))).carry_out(resolution)
        else:
            resolution.emit(e.Stayed(unit.id))


def may_drive_on(battle: Battle) -> bool:
    """Tells whether a dodge that is answered by rule lets a vehicle go on, perhaps to more dice."""
    return any(choice.vehicle and _is_automatic(battle, choice) for choice in battle.choices)


def refuge(battle: Battle, unit: Unit, cells: list[Cell]) -> Cell:
    """Picks the cell furthest from the nearest enemy. A unit keeps to its objective if it can."""
    enemies = [enemy.at for enemy in battle.force(unit.side.enemy) if enemy.active]
    held = [goal.cells for goal in battle.scenario.objectives if unit.at in goal.cells]

    def merit(cell: Cell) -> tuple[bool, int, int, int]:
        nearest = min((distance_squared(cell, enemy) for enemy in enemies), default=0)
        return any(cell in goal for goal in held), nearest, -cell.y, -cell.x

    return max(cells, key=merit)


def _is_automatic(battle: Battle, choice: e.Choice) -> bool:
    return battle.by_correspondence and battle.units[choice.unit].side is not battle.side
