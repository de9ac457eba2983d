"""What a review teaches, in a player's words: the verdict, the account, mistakes and a new try."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from firephase.analysis.review import faults as f
from firephase.analysis.review.account import AccountPart, Heading
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.exercise import RetryChances
from firephase.analysis.review.faults import MistakeKind
from firephase.analysis.review.mistakes import Mistake
from firephase.analysis.review.valuation import DECIDED
from firephase.locales import N_, _, ngettext
from firephase.puzzles.ideas import Theme
from firephase.rules.model import orders as o
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Facing
from firephase.rules.model.units import Side
from firephase.words.names import facing_name, named, objective_name, percent, side_name, unit_name
from firephase.words.puzzles import theme_name
from firephase.words.review import luck_words, order_words

_WORTH_PLAYING = 0.3  # a win chance
_LARGE_PART = 0.1
_KINDS = {
    MistakeKind.IDLE: N_("idle unit"),
    MistakeKind.WEAK_SHOT: N_("weak shot"),
    MistakeKind.SHOT_NOT_TAKEN: N_("shot not taken"),
    MistakeKind.WRONG_TARGET: N_("wrong target"),
    MistakeKind.BLOCKED_LINE: N_("blocked line"),
    MistakeKind.EXPOSURE: N_("needless risk"),
    MistakeKind.BUNCHING: N_("bunching"),
    MistakeKind.OBJECTIVE: N_("lost ground"),
}
_HEADINGS = {
    Heading.ENEMY_MISTAKES: N_("the enemy's mistakes"),
    Heading.ARMIES: N_("armies and placement"),
    Heading.FIREFIGHT: N_("positions and fire"),
    Heading.OBJECTIVES: N_("race for objectives"),
    Heading.SETTLED: N_("after it was decided"),
    Heading.EARLY_END: N_("ending it early"),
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
    MistakeKind.BUNCHING: N_("keeping the men apart"),
    MistakeKind.OBJECTIVE: N_("playing for the objective"),
}


class AccountRow(NamedTuple):
    """A line of an account, or of one `mistake`. What follows a comma can be left out."""

    figure: str
    words: str
    mistake: Mistake | None


class Account(NamedTuple):
    """How a side's chance changed. Its `rows` add up to its `play` as they are written."""

    title: str
    luck: str
    play: str
    rows: list[AccountRow]


def account_words(analysis: Analysis, side: Side) -> Account:
    """Tells where the side's chance went, in whole points."""
    (first, last), luck, name = analysis.span(side), analysis.luck(side), side_name(side)
    play = round(100 * last) - round(100 * first) - round(100 * luck)
    parts = analysis.account(side)
    figures = [round(100 * part.change) for part in parts]
    if parts:  # What rounding left over goes to the largest part.
        most = max(parts, key=lambda part: abs(part.change))
        figures[parts.index(most)] += play - sum(figures)
    rows = [
        AccountRow(f"{figure:+}" if figure else "<1", _part_words(part), mistake)
        for part, figure in zip(parts, figures, strict=True)
        if (mistake := part.mistakes[0] if part.heading is Heading.MISTAKE else None) or figure
    ]
    title = "{side}: {first} → {last}"
    played = _("Play gave {side} {n}") if play >= 0 else _("Play cost {side} {n}")
    return Account(
        title.format(side=name, first=percent(first), last=percent(last)),
        luck_words(luck, side),
        played.format(side=name, n=abs(play)) + (":" if rows else "."),
        rows,
    )


def heading(mistake: Mistake) -> str:
    """Says when the mistake was made, and whose it was."""
    turn, side = mistake.decision.before.turn, side_name(mistake.decision.side)
    return _("Turn {turn}, {side}").format(turn=turn, side=side)


def kind_name(kind: MistakeKind) -> str:
    return _(_KINDS[kind])


def played_words(mistake: Mistake) -> str:
    """Says what the unit was told to do. Of a move in several legs, it gives the end."""
    return _("Played: {order}").format(order=_order(mistake, mistake.orders[-1].order))


def better_words(mistake: Mistake) -> str:
    """Gives the better order, with the win chance that it might have added."""
    gain = round(100 * mistake.cost) or f"{100 * mistake.cost:.1g}"
    return _("Better (+{n}): {order}").format(n=gain, order=_order(mistake, mistake.better))


def reason(mistake: Mistake) -> str:
    """Gives the gravest fact against the decision, and the next of another kind."""
    first, *rest = mistake.faults
    other = [fault for fault in rest if type(fault) is not type(first)]
    return " ".join(_fault_words(mistake, fault) for fault in (first, *other[:1]))


def verdict_words(analysis: Analysis) -> list[str]:
    """Says what decided the battle and what to practise. It is empty until both are known."""
    if not ((result := analysis.log.battle.result) and analysis.complete and analysis.decisions):
        return []
    told = [_defeat(analysis, result.winner.enemy) if result.winner else _("It was a draw.")]
    if analysis.costliest(pupil := analysis.pupil):
        kind = _costliest_kind(m for m in analysis.found if m.decision.side is pupil)
        advice = _("For {side} to practise: {theme}.")
        told.append(advice.format(side=side_name(pupil), theme=_theme(kind)))
    return told


def attempt_words(attempt: RetryChances) -> tuple[str, str]:
    """Returns a heading that says whether the new try is better, and the figures."""
    now, played, _better = (round(100 * chance) for chance in attempt)
    if now <= played:
        title = _("That is worse") if now < played else _("That is no better")
    else:
        title = _("That solves it") if attempt.solved else _("That is better")
    figures = _(
        "Your chance to win: {now} with this try, {played} in the battle, "
        "and {better} with the review's order. The dice do not count."
    )
    now_, played_, better_ = map(percent, attempt)
    return title, figures.format(now=now_, played=played_, better=better_)


def _defeat(analysis: Analysis, loser: Side) -> str:
    chance, luck, play = analysis.span(loser)[0], analysis.luck(loser), analysis.play(loser)
    early = [part for part in analysis.account(loser) if part.heading is Heading.EARLY_END]
    if chance < DECIDED:
        words = _("The forces decided it: {side} began with a chance of {chance}.")
    elif (chance := -sum(part.change for part in early)) > _WORTH_PLAYING:
        words = _("{side} gave up with a chance of {chance} still to play for.")
    elif max(luck, play) < min(luck, play) / 2:
        words = _("{side} lost by both luck and play.")
    elif luck < play:
        words = _("{side} lost to the dice.")
    else:
        words = _("{side} was outplayed.")
    return words.format(side=side_name(loser), chance=percent(chance))


def _part_words(part: AccountPart) -> str:
    if part.heading is Heading.MISTAKE:
        turn, kind = part.mistakes[0].decision.before.turn, kind_name(part.mistakes[0].kind)
        words = _("turn {turn}: {kind} etc.") if part.mistakes[1:] else _("turn {turn}: {kind}")
        return words.format(turn=turn, kind=kind)
    if part.heading is Heading.SMALLER_MISTAKES:
        kind = kind_name(_costliest_kind(part.mistakes))
        if len(part.mistakes) == 1:
            return _("a smaller mistake, {kind}").format(kind=kind)
        return _("smaller mistakes, mostly {kind}").format(kind=kind)
    words = _(_HEADINGS[part.heading])
    if part.heading in (Heading.FIREFIGHT, Heading.OBJECTIVES) and abs(part.change) >= _LARGE_PART:
        return _("{what}, most in turn {turn}").format(what=words, turn=part.turn)
    return words


def _costliest_kind(mistakes: Iterable[Mistake]) -> MistakeKind:
    costs = defaultdict[MistakeKind, float](float)
    for mistake in mistakes:
        costs[mistake.kind] += mistake.cost
    return max(costs, key=costs.__getitem__)


def _theme(kind: MistakeKind) -> str:
    if kind in _HABITS:
        return _(_HABITS[kind])
    return _('the puzzles "{theme}"').format(theme=theme_name(_PUZZLES[kind]))


def _order(mistake: Mistake, order: o.Order) -> str:
    """Words an order. The end of a phase stands for what this one unit did not do."""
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
            taken = had and _shot_words(had, by_chance)
            return words.format(**names, better=_shot_words(better, by_chance), had=taken)
        case f.SparedHolder(better, objective):
            words = _("{unit} had {better}, who held the objective ({what}).")
            return words.format(**names, better=_shot_words(better), what=objective_name(objective))
        case f.BlockedLine(better):
            words = _("At {here}, {unit} blocks the line of {friend} ({better}).")
            shot = _shot_words(better, better.chance >= f.TELLING_CHANCE)
            return words.format(**names, friend=unit_name(better.plan.attacker), better=shot)
        case f.NeedlessDanger(risk, less, bunch):
            words = _("Danger to {unit}: {risk} at {here}, and {less} at {there}.")
            told = words.format(**names, risk=percent(risk.chance), less=percent(less.chance))
            if not bunch:
                words = _("The chief threat was {enemy}.")
                return f"{told} {words.format(enemy=unit_name(risk.sources[0].enemy))}"
            words = ngettext(
                "One attack by {enemy} ({weapon}) could catch {n} man.",
                "One attack by {enemy} ({weapon}) could catch {n} men.",
                n := len(bunch.men),
            )
            enemy, weapon = unit_name(bunch.enemy), named(bunch.weapon.name)
            return f"{words.format(enemy=enemy, weapon=weapon, n=n)} {told}"
        case f.LostPoints(objective, n):
            words = ngettext(
                "At {there}, {unit} would gain {n} point for the objective ({what}).",
                "At {there}, {unit} would gain {n} points for the objective ({what}).",
                n,
            )
            return words.format(**names, n=n, what=objective_name(objective))
        case f.LostGround(objective, far, near):
            words = _(
                "Steps to the objective ({what}): {far} from {here}, but {near} from {there}."
            )
            return words.format(**names, far=far, near=near, what=objective_name(objective))


def _place(order: o.Order, stays_at: str, faces: Facing | None = None) -> str:
    """Names where the order leaves its unit, and the way that it faces if `faces` is given."""
    cell, facing = (order.to, order.facing) if isinstance(order, o.Move) else (stays_at, None)
    return str(cell) if faces is None else f"{cell} ({facing_name(facing or faces)})"


def _shot_words(shot: f.ShotOdds, by_chance: bool = True) -> str:
    target = unit_name(shot.target)
    if by_chance:
        return _("{chance} to take out {target}").format(chance=percent(shot.chance), target=target)
    return _("a shot for {damage:.1f} damage at {target}").format(damage=shot.damage, target=target)
