"""Why the best plan beats the obvious one. Each step of it is undone, to see what is lost."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import partial
from itertools import chain

from msgspec import Struct

from firephase.analysis.solver import BestTurn, Solver, after_moves, best_turn
from firephase.rules.combat.odds import dice_for
from firephase.rules.combat.rolls import Effect
from firephase.rules.combat.targeting import Plan, PlannedShot, plan_attack
from firephase.rules.combat.weapons import cannot_land, out_of_reach, ready_weapons
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Reason
from firephase.rules.model.orders import Attack, Move
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Kind, Mount
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import destinations
from firephase.rules.referee import fire_phase, resolve, why_not
from firephase.rules.resolution import OutOfDice
from firephase.rules.space.lines_of_fire import faces_seen, has_line_to

LEAST_FOR_A_MOVE = Fraction(8, 100)
LEAST_FOR_A_SHOT = Fraction(5, 100)

_FEW = 0.25
_LED = (Reason.COMMANDER_NEAR, Reason.SNIPER_AND_COMMANDER)


class Theme(StrEnum):
    """The book's ideas that a puzzle can turn on, from the plainest to the most subtle."""

    RANGE = "close-the-range"
    GAP = "find-the-gap"
    MELEE = "melee"
    ARMOUR = "thin-armour"
    STALK = "stalk-the-tank"
    ARC = "turn-the-hull"
    COVER = "flank-the-cover"
    FLAME = "flame"
    GRENADE = "grenade-over-a-screen"
    BLAST = "use-the-blast"
    COMMANDER = "commander"
    LINE = "clear-the-line"
    ORDER = "order-of-shots"
    BURST = "spread-a-burst"


class Idea(Struct, frozen=True, omit_defaults=True):
    """What the `unit` does from the `cell`, and the chance that is left `without` that."""

    theme: Theme
    unit: str
    cell: str
    without: str
    other: str = ""  # the friend whom it helps, or who is to wait
    screen: str = ""  # the enemy who is in the way
    aim: str = ""  # the cell that a grenade is thrown at, or the face that is hit
    out_of_range: bool = False  # the grenade could not be thrown as far as the target


def ideas(battle: Battle, target: str, best: BestTurn, obvious: Sequence[Move]) -> list[Idea]:
    """Lists what the best plan sees and the obvious moves miss, the most subtle first."""
    firing = firing_after(battle, best.moves)
    shots = line_of_fire(firing, target)
    found = list(_of_shots(firing, target, best.chance, shots))
    instead = {move.unit: move for move in obvious}
    for move in best.moves:
        others = [other for other in best.moves if other.unit != move.unit]
        for moves in ([*others, instead[move.unit]], others) if move.unit in instead else [others]:
            try:
                worse = firing_after(battle, moves)
            except (Refusal, OutOfDice):
                continue
            if best.chance - (without := best_turn(worse, target).chance) < LEAST_FOR_A_MOVE:
                break  # The obvious move is as good.
            if gains := list(_of_move(battle, firing, worse, target, move, shots, without)):
                found += gains
                break
    return sorted(found, key=lambda idea: (-list(Theme).index(idea.theme), Fraction(idea.without)))


def line_of_fire(battle: Battle, target: str, first: Attack | None = None) -> list[Plan]:
    """Lists `first` and the best shots, if each fails against the target and fells other foes."""
    plans: list[Plan] = []
    while not battle.choice and (order := (not plans and first) or best_turn(battle, target).shot):
        plans.append(plan := plan_attack(battle, order))
        dice = chain.from_iterable(_plain_dice(plan, shot, target) for shot in plan.shots)
        battle = resolve(battle, battle.side, order, dice).battle
    return plans


def _plain_dice(plan: Plan, shot: PlannedShot, target: str) -> tuple[int, ...]:
    dice = dice_for(shot.tables)
    falls = shot.target.id != target and shot.target.side is not plan.attacker.side
    return dice.get(Effect.KILL if falls else Effect.NOTHING) or next(iter(dice.values()))


def firing_after(battle: Battle, moves: Sequence[Move]) -> Battle:
    """Returns the fire phase after the moves, in which the enemy answers by himself."""
    return fire_phase(after_moves(battle, moves), battle.side).but(by_correspondence=True)


def shot_at(plan: Plan, target: str) -> PlannedShot | None:
    return next((shot for shot in plan.shots if shot.target.id == target), None)


def _of_shots(firing: Battle, target: str, best: Fraction, plans: list[Plan]) -> Iterator[Idea]:
    """Yields the idea in the first shot, if a plainer first shot does worse."""
    if len(plans) < 2:
        return
    first, solver = plans[0], Solver(firing, target)
    unit, cell = first.attacker.id, str(first.attacker.at)
    hit = [shot.target for shot in first.shots if shot.target.side is not firing.side]
    screen = next((enemy.id for enemy in hit if enemy.id != target), "")
    freed = next((p.attacker.id for p in plans[1:] if why_not(firing, firing.side, p.order)), "")
    if screen and freed:
        plain = Attack(unit, first.weapon.id, (target,))
        is_burst = len(first.order.targets) == 2 and len(hit) == 2 and shot_at(first, target)
        tempting = [plain] if is_burst else [plain, *(plan.order for plan in plans[1:])]
        legal = [order for order in tempting if not why_not(firing, firing.side, order)]
        without = min((solver.chance([], order) for order in legal), default=Fraction(0))
        if best - without >= LEAST_FOR_A_SHOT and (is_burst or not shot_at(first, target)):
            theme = Theme.BURST if is_burst else Theme.ORDER
            yield Idea(theme, unit, cell, str(without), freed, screen)
    for plan in plans[1:]:
        catches = shot_at(plan, unit) and not why_not(firing, firing.side, plan.order)
        if catches and best - (without := solver.chance([], plan.order)) >= LEAST_FOR_A_SHOT:
            yield Idea(Theme.ORDER, unit, cell, str(without), plan.attacker.id)


def _of_move(
    start: Battle,
    firing: Battle,
    worse: Battle,
    target: str,
    move: Move,
    plans: list[Plan],
    without: Fraction,
) -> Iterator[Idea]:
    """Yields what the move gains, against the `worse` position in which it was not made."""
    idea = partial(Idea, unit=move.unit, cell=str(move.to), without=str(without))
    mark = firing.units[target]
    for plan in plans:
        if not (shot := shot_at(plan, target)) or why_not(firing, firing.side, plan.order):
            continue
        unit, weapon = plan.attacker, plan.weapon
        direct = Attack(unit.id, weapon.id, (target,))
        refusal = why_not(worse, worse.side, direct)
        why = refusal and refusal.why
        before = None if refusal else shot_at(plan_attack(worse, direct), target)
        reason = shot.accuracy.reason
        if unit.id != move.unit:
            if why is Why.NO_LINE_OF_FIRE and not weapon.covers_area:
                yield idea(Theme.LINE, other=unit.id)
            elif before and reason in _LED and before.accuracy.reason not in _LED:
                yield idea(Theme.COMMANDER, other=unit.id)
        elif weapon.kind is Kind.MELEE:
            yield idea(Theme.MELEE)
        elif weapon.kind is Kind.FLAME:
            yield idea(Theme.FLAME)
        elif weapon.covers_area:
            if screen := screen_of(firing, plan, target):
                yield idea(Theme.GRENADE, screen=screen)
            elif short := cannot_land(firing, unit, weapon, mark.at):
                places = destinations(start, start.units[unit.id])
                # From any other place, a plain throw must not have done either.
                if all(cannot_land(firing, unit.but(at=at), weapon, mark.at) for at in places):
                    far = short.why is Why.OUT_OF_RANGE
                    yield idea(Theme.BLAST, aim=str(plan.aim), out_of_range=far)
        elif shot.face and _is_thinner(shot, worse, unit.id):
            yield idea(Theme.ARMOUR, aim=shot.face.value)
        elif weapon.kind is Kind.GRENADE:
            yield from [idea(Theme.STALK)] if refusal and mark.is_vehicle else []
        elif why is Why.OUTSIDE_ARC and unit.type.weapons[weapon.id] is Mount.HULL:
            yield idea(Theme.ARC)
        elif before and before.accuracy.cover and not shot.accuracy.cover:
            yield idea(Theme.COVER)
        elif reason is Reason.CLOSE_RANGE and not shot.accuracy.needs:
            if not before or before.accuracy.needs:
                yield idea(Theme.RANGE)
        elif why is Why.NO_LINE_OF_FIRE and weapon.kind in (Kind.AIMED, Kind.MACHINE_GUN):
            yield from [idea(Theme.GAP)] if _has_few_lines(start, plan, mark) else []


def screen_of(firing: Battle, plan: Plan, target: str) -> str:
    """Returns the enemy who alone hides the target from the thrower's gun, if one does."""
    unit, mark = plan.attacker, firing.units[target]

    def has_a_shot(battle: Battle) -> bool:
        aimed = (w for w in ready_weapons(battle, unit) if w.infantry and not w.covers_area)
        return any(not out_of_reach(battle, unit, w, mark.at, mark.shape) for w in aimed)

    men = (man for man in firing.force(mark.side) if man.standing and man is not mark)
    screens = (man.id for man in men if has_a_shot(firing.without(man)))
    return "" if has_a_shot(firing) else next(screens, "")


def _has_few_lines(start: Battle, plan: Plan, mark: Unit) -> bool:
    """Tells whether most of the cells that the attacker could go to have no line to the target."""
    unit, cells = plan.attacker, destinations(start, start.units[plan.attacker.id])
    others, places = start.without(unit), (unit.but(at=cell) for cell in cells)
    lines = (has_line_to(others, there, mark.at, mark.shape, others.blockers) for there in places)
    return sum(lines) <= _FEW * len(cells)


def _is_thinner(shot: PlannedShot, worse: Battle, attacker: str) -> bool:
    """Tells whether the shot meets less armour than the attacker had before him."""
    face = faces_seen(worse, shot.target, worse.units[attacker])[0]
    return shot.tables.armour.count("-") > shot.target.type.armour[face].count("-")
