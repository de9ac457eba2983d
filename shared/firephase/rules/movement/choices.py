"""S2, S3 and V3: the choices that the battle waits for, and how an absent side makes them."""

from functools import partial

from firephase.rules.model.battle import Battle
from firephase.rules.model.events import (
    Choice,
    Question,
    StandingOrderGiven,
    Stayed,
    SteppedAside,
    StoppedShort,
)
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import BailOut, StandingOrder, StepAside
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import CRIPPLING_DAMAGE, Side, Unit
from firephase.rules.movement.crews import bail_out, bail_out_cells
from firephase.rules.movement.overrun import drive
from firephase.rules.resolution import OutOfDice, Procedure, Resolution
from firephase.rules.space.neighbours import exits


def choice_cells(battle: Battle, choice: Choice) -> list[Cell]:
    """Returns the cells to which the dodger may step, or the crew get out."""
    unit = battle.units[choice.unit]
    if choice.question is Question.BAIL_OUT:
        return bail_out_cells(battle, unit)
    path = {pose.cell for pose in choice.path}
    return [cell for cell in exits(battle, unit) if cell not in path]


def step_aside(battle: Battle, order: StepAside) -> Procedure:
    """Judges a dodger's step. A vehicle that came at him drives on, perhaps at another man."""
    choice = _asked(battle, Question.DODGE)
    if order.to not in choice_cells(battle, choice):
        raise Refusal(Why.NOT_A_FREE_NEIGHBOUR, unit=choice.unit)

    carry_out = partial(stepped_aside, choice, order.to)
    try:
        carry_out(Resolution(battle, ()))
    except OutOfDice:  # for another dodge, or for overwatch
        return Procedure(carry_out, needs_dice=True)
    return Procedure(carry_out)


def stepped_aside(choice: Choice, to: Cell, resolution: Resolution) -> None:
    """Carries out a step to one of the `choice_cells`."""
    resolution.emit(SteppedAside(choice.unit, to))
    if choice.vehicle:
        drive(resolution, choice.vehicle, choice.path)


def stay(battle: Battle) -> Procedure:
    """Judges the answer of a crew that stays in its vehicle."""
    return Procedure.of(Stayed(_asked(battle, Question.BAIL_OUT).unit))


def skip_empty_choices(resolution: Resolution) -> None:
    """Settles the choices with no cell to go to: he stays, alive, and a vehicle stops short."""
    while (choice := resolution.battle.choice) and not choice_cells(resolution.battle, choice):
        resolution.emit(Stayed(choice.unit))
        if choice.vehicle:
            resolution.emit(StoppedShort(choice.vehicle))


def _asked(battle: Battle, question: Question) -> Choice:
    if battle.choice is None or battle.choice.question is not question:
        raise Refusal(Why.NO_SUCH_CHOICE)
    return battle.choice


def standing_order(battle: Battle, side: Side, order: StandingOrder) -> Procedure:
    """Sets what all of the side's crews do in the enemy's turn, until it is changed."""
    if not battle.by_correspondence:
        raise Refusal(Why.NOT_BY_CORRESPONDENCE)
    if battle.war and battle.preparing:  # it holds for one battle, and is given in it
        raise Refusal(Why.WRONG_PHASE, phase=battle.phase.value)
    return Procedure.of(StandingOrderGiven(side, order.bail_out))


def answer_for_waiting_side(resolution: Resolution) -> None:
    """Answers the waiting side's choices, up to the first that falls to the side on turn."""
    while (choice := (battle := resolution.battle).choice) and _is_automatic(battle, choice):
        _answer(battle, choice).carry_out(resolution)
        skip_empty_choices(resolution)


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


def _is_automatic(battle: Battle, choice: Choice) -> bool:
    return battle.by_correspondence and battle.units[choice.unit].side is not battle.side


def _answer(battle: Battle, choice: Choice) -> Procedure:
    unit = battle.units[choice.unit]
    cell = refuge(battle, unit, choice_cells(battle, choice))
    if choice.question is Question.DODGE:
        return Procedure(partial(stepped_aside, choice, cell))
    if unit.side in battle.bailing_out and unit.damage >= CRIPPLING_DAMAGE:
        return bail_out(battle, BailOut(unit.id, cell))
    return stay(battle)
