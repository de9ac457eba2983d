"""The most that one enemy can do to the victim on some cells, over all his stances."""

from collections.abc import Mapping
from functools import reduce
from itertools import zip_longest
from operator import attrgetter, or_

from firephase.analysis.threat.answers import Attacker
from firephase.analysis.threat.attacks import Attacks, Option, Slot
from firephase.analysis.threat.chances import Chances
from firephase.analysis.threat.stances import Stance
from firephase.rules.model.grid import Facing
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet


class Enemy:
    """One enemy, who can be on the cells of `moves`, and can attack none outside `reach`."""

    def __init__(self, stances: Mapping[int, Stance], attacks: Attacks, chances: Chances) -> None:
        """`stances` are his, by their numbers, with that as himself first."""
        first = next(iter(stances.values()))
        self.unit, self.moves = first.enemy, first.cells
        self.reach: CellSet = reduce(or_, map(attacks.reach, stances))
        self.on_foot = not any(stance.shooter.is_vehicle for stance in stances.values())
        self._attacks, self._chances = attacks, chances
        self._shooters = {number: stance.shooter for number, stance in stances.items()}
        self._slots: dict[Facing, list[tuple[Unit, list[Slot]]]] = {}
        self._answers: dict[tuple[int, ...], Attacker | None] = {(): None}
        self._alike: dict[object, Attacker] = {}

    def zone(self, facing: Facing) -> CellSet:
        """Returns the cells on which he could attack a victim who faces so."""
        options = (one for _who, slots in self._stances(facing) for slot in slots for one in slot)
        return reduce(or_, (option.cells for option in options), 0)

    def at_his_best(self, cells: CellSet, facing: Facing, dodged: bool) -> Attacker | None:
        """Neighbouring cells mostly offer him the same options, so each answer is kept."""
        stances = self._stances(facing)
        key = tuple(
            [
                id(option)
                for _shooter, slots in stances
                for slot in slots
                for option in _worth_a_thought(slot, cells, dodged)
            ]
        )
        if key not in self._answers:
            ways = []
            for shooter, slots in stances:
                left = [[option for option in slot if id(option) in key] for slot in slots]
                if any(left):
                    ways.append(self._in_stance(shooter, list(filter(None, left))))
            best = self._in_any(ways)
            # Equal answers are made one object, so that the sums which hold them are shared too.
            alike = (best.shooter.id, *map(id, best.weapons), best.harm, best.dodges)
            self._answers[key] = self._alike.setdefault(alike, best)
        return self._answers[key]

    def _stances(self, facing: Facing) -> list[tuple[Unit, list[Slot]]]:
        """Most enemies reach no cell that is asked about, so their slots wait until now."""
        if facing not in self._slots:
            each = self._shooters.items()
            self._slots[facing] = [(who, self._attacks.slots(n, facing)) for n, who in each]
        return self._slots[facing]

    def _in_stance(self, shooter: Unit, slots: list[Slot]) -> Attacker:
        """He makes one attack from each slot."""
        chances = self._chances
        slots.sort(key=lambda slot: slot[0].outcome, reverse=True)
        each = [chances.any_of(frozenset([option.harm for option in slot])) for slot in slots]
        harm, weapons = chances.together(tuple(each)), tuple([slot[0].weapon for slot in slots])
        parts = [max([option.dodge for option in slot]) for slot in slots]
        dodges = tuple(sorted(filter(None, parts), reverse=True))
        return Attacker(self.unit, shooter, weapons, chances.outcome(harm), harm, dodges)

    def _in_any(self, ways: list[Attacker]) -> Attacker:
        """The result is named after his best stance, and does as much as any of them."""
        if len(ways) == 1:
            return ways[0]
        harm = self._chances.any_of(frozenset([way.harm for way in ways]))
        dodges = map(max, zip_longest(*(way.dodges for way in ways), fillvalue=0))
        best = max(ways, key=attrgetter("outcome"))
        return best._replace(outcome=self._chances.outcome(harm), harm=harm, dodges=tuple(dodges))


def _worth_a_thought(slot: Slot, cells: CellSet, dodged: bool) -> list[Option]:
    """Returns the best option on the cells, and those there that are better in some way."""
    for best in slot:
        if (best.after_dodge if dodged else best.cells) & cells:
            rivals = [r for r in best.rivals if (r.after_dodge if dodged else r.cells) & cells]
            return [best, *rivals]
    return []
