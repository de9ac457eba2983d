"""A review's findings and a hint, in a player's words."""

from collections.abc import Iterator

from firephase.analysis.review.analysis import Analysis, Mistake
from firephase.analysis.threat import threat
from firephase.locales import _
from firephase.rules.combat.odds import expected_damage
from firephase.rules.combat.targeting import Plan, legal_attacks, plan_attack
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.moving import after_move, plan_move
from firephase.words.names import facing_name, named, objective_name, percent, side_name, unit_name

_TELLING_THREAT = 0.1  # a smaller difference is not worth a sentence
_TELLING_DAMAGE = 0.15


def points(change: float) -> str:
    """Returns a change of win chance, in points out of 100."""
    return f"{round(100 * change):+}"


def luck_and_play(analysis: Analysis, side: Side) -> str:
    """Says what moved the side's chance."""
    words = _("{side}: {luck} from luck, {play} from play")
    luck, play = points(analysis.luck(side)), points(analysis.play(side))
    return words.format(side=side_name(side), luck=luck, play=play)


def mistake_heading(mistake: Mistake) -> str:
    """Says when the mistake was made, whose it was and what it cost."""
    decision = mistake.decision
    return _("Turn {turn}, {side}: {cost}").format(
        turn=decision.before.turn, side=side_name(decision.side), cost=points(-mistake.cost)
    )


def order_words(battle: Battle, order: o.Order) -> str:
    """Returns a legal order, as what a player would do."""
    match order:
        case o.Move(unit, to, facing):
            mover = battle.units[unit]
            words = (
                _("move {unit} to {cell}, facing {facing}")
                if facing and mover.is_vehicle
                else _("move {unit} to {cell}")
            )
            return words.format(
                unit=unit_name(mover), cell=to, facing=facing and facing_name(facing)
            )
        case o.Attack():
            plan = plan_attack(battle, order)
            whom = ", ".join(unit_name(shot.target) for shot in plan.shots) or plan.aim
            return _("attack {target} with {unit} ({weapon})").format(
                target=whom, unit=unit_name(plan.attacker), weapon=named(plan.weapon.name)
            )
        case o.Heal(unit, patient):
            medic, man = unit_name(battle.units[unit]), unit_name(battle.units[patient])
            return _("treat {target} with {unit}").format(target=man, unit=medic)
        case o.BailOut(unit, to):
            return _("bail out of {unit} to {cell}").format(
                unit=unit_name(battle.units[unit]), cell=to
            )
        case o.StepAside(to):
            return _("dodge to {cell}").format(cell=to)
        case o.Stay():
            return _("stay in the vehicle")
    return _("end the phase")


def reason(mistake: Mistake) -> str:
    """Says why the better order is so, by what the rules say of both."""
    battle, played, better = mistake.decision.before, mistake.decision.order, mistake.better
    reasons: list[str] = []
    if isinstance(better, o.Move):
        reasons = list(_move_reasons(battle, played, better))
    elif isinstance(better, o.Attack):
        reasons = [_attack_reason(battle, played, better)]
    return " ".join(reasons[:2]) or _("It leaves the side better placed for what comes next.")


def _move_reasons(battle: Battle, played: o.Order, better: o.Move) -> Iterator[str]:
    there, unit_there = _moved(battle, better)
    here, unit_here = (
        _moved(battle, played)
        if isinstance(played, o.Move)
        else (battle, battle.units[better.unit])
    )
    cells = {"played": unit_here.at, "better": unit_there.at}
    risk, less = (
        threat(b, u) if u.on_map else 0 for b, u in ((here, unit_here), (there, unit_there))
    )
    if risk - less >= _TELLING_THREAT:
        words = _(
            "The enemy's chance to put it out of action is {risk} at {played}, {less} at {better}."
        )
        yield words.format(risk=percent(risk), less=percent(less), **cells)
    had, has = _best_damage(here, unit_here), _best_damage(there, unit_there)
    if has - had >= _TELLING_DAMAGE:
        words = (
            _("Its best shot expects {has:.1f} damage from {better}, {had:.1f} from {played}.")
            if had
            else _("It has a shot from {better}, and none from {played}.")
        )
        yield words.format(has=has, had=had, **cells)
    for objective in (goal for goal in battle.scenario.objectives if goal.cells):
        far, near = (min(distance(at, cell) for cell in objective.cells) for at in cells.values())
        if unit_here.side in objective.sides and near < far and (not near or far - near > 1):
            words = (
                _("{better} is nearer to an objective: {what}.")
                if near
                else _("{better} is on an objective: {what}.")
            )
            yield words.format(what=objective_name(objective), **cells)
            return


def _attack_reason(battle: Battle, played: o.Order, better: o.Attack) -> str:
    more = _damage(plan_attack(battle, better))
    if not isinstance(played, o.Attack):
        return _("A shot that expects {more:.1f} damage went unused.").format(more=more)
    less = _damage(plan_attack(battle, played))
    if more - less >= _TELLING_DAMAGE:
        words = _("It expects {more:.1f} damage, against {less:.1f}.")
        return words.format(more=more, less=less)
    return _("That target matters more: by what it can do next, or by where it stands.")


def _moved(battle: Battle, move: o.Move) -> tuple[Battle, Unit]:
    after = after_move(battle, battle.units[move.unit], plan_move(battle, move))
    return after, after.units[move.unit]


def _best_damage(battle: Battle, unit: Unit) -> float:
    return max(map(_damage, legal_attacks(battle, unit)), default=0)


def _damage(plan: Plan) -> float:
    """Returns the damage that the enemy can expect, less that to friends."""
    side = plan.attacker.side
    return float(sum(expected_damage(s) * (-1 if s.target.side is side else 1) for s in plan.shots))
