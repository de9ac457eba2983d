"""S2, S3 and V3: the choices that the battle waits for, often from the side not on turn."""

from functools import partial

from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Choice, Question, Stayed, SteppedAside, StoppedShort
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import StepAside
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.movement.crews import bail_out_cells
from firephase.rules.movement.overrun import drive
from firephase.rules.resolution import Action, OutOfDice, Resolution
from firephase.rules.space.neighbours import exits


def choice_cells(battle: Battle, choice: Choice) -> list[Cell]:
    """Returns the cells to which the dodger may step, or the crew get out."""
    unit = battle.units[choice.unit]
    if choice.question is Question.BAIL_OUT:
        return bail_out_cells(battle, unit)
    path = {pose.cell for pose in choice.path}
    return [cell for cell in exits(battle, unit) if cell not in path]


def step_aside(battle: Battle, order: StepAside) -> Action:
    """The dodger steps, and a vehicle that came at him drives on, perhaps at another man."""
    choice = _asked(battle, Question.DODGE)
    if order.to not in choice_cells(battle, choice):
        raise Refusal(Why.NOT_A_FREE_NEIGHBOUR, unit=choice.unit)

    carry_out = partial(stepped_aside, choice, order.to)
    try:
        carry_out(Resolution(battle, ()))
    except OutOfDice:  # for another dodge, or for overwatch
        return Action(carry_out, needs_dice=True)
    return Action(carry_out)


def stepped_aside(choice: Choice, to: Cell, resolution: Resolution) -> None:
    """Carries out a step to one of the `choice_cells`."""
    resolution.emit(SteppedAside(choice.unit, to))
    if choice.vehicle:
        drive(resolution, choice.vehicle, choice.path)


def stay(battle: Battle) -> Action:
    """The crew that was asked stays in its vehicle."""
    return Action.of(Stayed(_asked(battle, Question.BAIL_OUT).unit))


def skip_empty_choices(resolution: Resolution) -> None:
    """With no cell to go to he stays, alive, and a vehicle stops short of him."""
    while (choice := resolution.battle.choice) and not choice_cells(resolution.battle, choice):
        resolution.emit(Stayed(choice.unit))
        if choice.vehicle:
            resolution.emit(StoppedShort(choice.vehicle))


def _asked(battle: Battle, question: Question) -> Choice:
    if battle.choice is None or battle.choice.question is not question:
        raise Refusal(Why.NO_SUCH_CHOICE)
    return battle.choice
