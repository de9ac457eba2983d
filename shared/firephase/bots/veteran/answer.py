"""The fire that the veteran expects in the enemy's next turn, before and after he moves."""

from firephase.bots.evaluation.threat_map import Danger, Losses, ThreatMap
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Unit


class Answer:
    """The enemy's next fire. A share `moves` of it comes after a move, and the rest before one."""

    def __init__(self, now: ThreatMap, after_move: ThreatMap, moves: float) -> None:
        self.after_move, self._now, self._moves = after_move, now, moves
        self._dangers: dict[int, _MixedDanger] = {}
        self._in_place: dict[str, tuple[Unit, Losses]] = {}

    def to(self, unit: Unit) -> "_MixedDanger":
        """Returns what the unit can expect to lose to each weapon slot, by its cell and facing."""
        now = self._now.to(unit)
        if (danger := self._dangers.get(id(now))) is None:
            danger = _MixedDanger(now, self.after_move.to(unit), self._moves)
            self._dangers[id(now)] = danger
        return danger

    def in_place(self, unit: Unit) -> Losses:
        """Returns its losses where it stands, which each of its friends asks about in turn."""
        known = self._in_place.get(unit.id)
        if not known or known[0] is not unit:
            known = self._in_place[unit.id] = unit, self.to(unit)[unit.at, unit.facing]
        return known[1]


class _MixedDanger(dict[tuple[Cell, Facing], Losses]):
    def __init__(self, now: Danger, later: Danger, moves: float) -> None:
        self._now, self._later, self._moves = now, later, moves

    def __missing__(self, pose: tuple[Cell, Facing]) -> Losses:
        losses, moves = self._later[pose].copy(), self._moves
        for slot in losses:
            losses[slot] *= moves
        for slot, loss in self._now[pose].items():
            losses[slot] = (1 - moves) * loss + losses.get(slot, 0)
        self[pose] = losses
        return losses
