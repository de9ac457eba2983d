"""What a review teaches, in a player's words: each mistake, the verdict, and a new try."""

from firephase.analysis.review import faults as f
from firephase.analysis.review.analysis import Analysis, Cause, to_practise, verdict
from firephase.analysis.review.exercise import Attempt
from firephase.analysis.review.faults import MistakeKind
from firephase.analysis.review.mistakes import Mistake
from firephase.locales import N_, _, ngettext
from firephase.puzzles.ideas import Theme
from firephase.rules.model import orders as o
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Facing
from firephase.rules.model.units import Side
from firephase.words.names import facing_name, named, objective_name, percent, side_name, unit_name
from firephase.words.puzzles import theme_name
from firephase.words.review import order_words, points

_KINDS = {
    MistakeKind.IDLE: N_("a unit left idle"),
    MistakeKind.WEAK_SHOT: N_("a poor place to fire from"),
    MistakeKind.SHOT_NOT_TAKEN: N_("a shot not taken"),
    MistakeKind.WRONG_TARGET: N_("the wrong target"),
    MistakeKind.BLOCKED_LINE: N_("a blocked line"),
    MistakeKind.EXPOSURE: N_("a needless exposure"),
    MistakeKind.OBJECTIVE: N_("an objective given away"),
}
_PUZZLES = {
    MistakeKind.WEAK_SHOT: Theme.RANGE,
    MistakeKind.WRONG_TARGET: Theme.ORDER,
    MistakeKind.BLOCKED_LINE: Theme.LINE,
}
_HABITS = {
    MistakeKind.IDLE: N_("giving every unit a job"),
    MistakeKind.SHOT_NOT_TAKEN: N_("taking every shot"),
    MistakeKind.EXPOSURE: N_("keeping out of the enemy's reach"),
    MistakeKind.OBJECTIVE: N_("playing for the objective"),
}


def luck_and_play(analysis: Analysis, side: Side) -> str:
    """Says what moved the side's chance."""
    words = _("{side}: {luck} from luck, {play} from play")
    luck, play = points(analysis.luck(side)), points(analysis.play(side))
    return words.format(side=side_name(side), luck=luck, play=play)


def heading(mistake: Mistake) -> str:
    """Says when the mistake was made, whose it was and what it cost."""
    decision = mistake.decision
    cost = points(-mistake.cost) if mistake.cost >= 0.01 else f"{-100 * mistake.cost:.1g}"
    return _("Turn {turn}, {side}: {cost}").format(
        turn=decision.before.turn, side=side_name(decision.side), cost=cost
    )


def kind_name(kind: MistakeKind) -> str:
    return _(_KINDS[kind])


def played_words(mistake: Mistake) -> str:
    """Says what the unit was told to do. Of a move in several legs, it gives the end."""
    return _("Played: {order}").format(order=_order(mistake, mistake.orders[-1].order))


def better_words(mistake: Mistake) -> str:
    return _("Better: {order}").format(order=_order(mistake, mistake.better))


def reason(mistake: Mistake) -> str:
    """Gives the gravest fact against the decision, and the next of another kind."""
    first, *rest = mistake.faults
    other = [fault for fault in rest if type(fault) is not type(first)]
    return " ".join(_fault_words(mistake, fault) for fault in (first, *other[:1]))


def verdict_words(analysis: Analysis) -> list[str]:
    """Says what decided the battle and what to practise. It is empty until both are known."""
    if not (found := verdict(analysis)):
        return []
    side, cost, chance = side_name(found.loser), points(-found.chance), percent(found.chance)
    told = {
        Cause.ODDS: _("The forces decided it: {side} began with a chance of {chance}."),
        Cause.GIVING_UP: _("{side} gave up with a chance of {chance} still to play for."),
        Cause.LUCK: _("The dice decided it: {side} had {cost} from luck."),
        Cause.PLAY: _("Play decided it: {side} had {cost} from play."),
        Cause.NOTHING: _("Neither side won enough to decide it."),
    }[found.cause].format(side=side, cost=cost, chance=chance)
    if found.cause is Cause.PLAY and (worst := analysis.costliest(found.loser)):
        told = _("Play decided it: {side} had {cost}, above all by {kind} in turn {turn}.").format(
            side=side, cost=cost, kind=kind_name(worst[0].kind), turn=worst[0].decision.before.turn
        )
    if not (lesson := to_practise(analysis)):
        return [told]
    pupil, kind = lesson
    advice = _("For {side} to practise: {theme}.")
    return [told, advice.format(side=side_name(pupil), theme=_theme(kind))]


def attempt_words(attempt: Attempt) -> tuple[str, str]:
    """Returns a heading that says whether the new try is better, and the figures."""
    now, played, better = (round(100 * chance) for chance in attempt)
    if now <= played:
        title = _("That is worse") if now < played else _("That is no better")
    else:
        title = _("That is better") if now < better else _("That solves it")
    figures = _(
        "Your chance to win: {now} with this try, {played} in the battle, "
        "and {better} with the review's order. The dice do not count."
    )
    now_, played_, better_ = map(percent, attempt)
    return title, figures.format(now=now_, played=played_, better=better_)


def _theme(kind: MistakeKind) -> str:
    if kind in _HABITS:
        return _(_HABITS[kind])
    return _('the puzzles "{theme}"').format(theme=theme_name(_PUZZLES[kind]))


def _order(mistake: Mistake, order: o.Order) -> str:
    """The end of a phase stands for what this one unit did not do."""
    battle = mistake.decision.before
    if not isinstance(order, o.EndPhase):
        return order_words(battle, order)
    words = _("{unit} stays put") if battle.phase is Phase.MOVE else _("{unit} holds fire")
    return words.format(unit=unit_name(battle.units[mistake.unit]))


def _fault_words(mistake: Mistake, fault: f.Fault) -> str:
    battle = mistake.decision.before
    unit, given = battle.units[mistake.unit], mistake.orders[-1].order
    here, there = (_place(order, str(unit.at)) for order in (given, mistake.better))
    if here == there:  # Only a vehicle's facing differs.
        here, there = (_place(order, here, unit.facing) for order in (given, mistake.better))
    names = {"unit": named(unit.type.name), "here": here, "there": there}
    match fault:
        case f.MissedShot(better, had):
            words = {
                (True, True): _("From {there}, {unit} has {better}; from {here}, {had}."),
                (True, False): _("From {there}, {unit} has {better}; from {here}, no shot."),
                (False, True): _("{unit} had {better}, and took {had}."),
                (False, False): _("{unit} had {better}, and did not fire."),
            }[battle.phase is Phase.MOVE, had is not None]
            by_chance = better.chance - (had.chance if had else 0) >= f.TELLING_CHANCE
            shots = (shot and _shot_words(shot, by_chance) for shot in (better, had))
            return words.format(**names, **dict(zip(("better", "had"), shots, strict=True)))
        case f.SparedHolder(better, objective):
            words = _("{unit} had {better}, who stood on the objective: {what}.")
            return words.format(**names, better=_shot_words(better), what=objective_name(objective))
        case f.BlockedLine(better):
            words = _("At {here}, {unit} blocks the line of {friend} ({better}).")
            shot = _shot_words(better, better.chance >= f.TELLING_CHANCE)
            return words.format(**names, friend=unit_name(better.plan.attacker), better=shot)
        case f.Exposure(risk, less):
            words = ngettext(
                "At {here}, {n} enemy can reach {unit} ({worst}): "
                "{risk} to fall, against {less} at {there}.",
                "At {here}, {n} enemies can reach {unit} (above all {worst}): "
                "{risk} to fall, against {less} at {there}.",
                n := len(risk.attackers),
            )
            worst = unit_name(risk.attackers[0].enemy)
            chances = {"risk": percent(risk.chance), "less": percent(less.chance)}
            return words.format(**names, **chances, n=n, worst=worst)
        case f.LostPoints(objective, n):
            words = ngettext(
                "{unit} at {there} is worth {n} point more than at {here}: {what}.",
                "{unit} at {there} is worth {n} points more than at {here}: {what}.",
                n,
            )
            return words.format(**names, n=n, what=objective_name(objective))
        case f.LostGround(objective, far, near):
            words = _(
                "Steps from {unit} to the objective ({what}): {far} at {here}, {near} at {there}."
            )
            return words.format(**names, far=far, near=near, what=objective_name(objective))


def _place(order: o.Order, stays_at: str, faces: Facing | None = None) -> str:
    """Names where the order leaves its unit, and the way that it faces if `faces` is given."""
    cell, facing = (order.to, order.facing) if isinstance(order, o.Move) else (stays_at, None)
    return str(cell) if faces is None else f"{cell} ({facing_name(facing or faces)})"


def _shot_words(shot: f.ShotOdds, by_chance: bool = True) -> str:
    words = (
        _("{chance} to take out {target}")
        if by_chance
        else _("a shot for {damage:.1f} damage at {target}")
    )
    return words.format(
        chance=percent(shot.chance), damage=shot.damage, target=unit_name(shot.target)
    )
