"""A muster that a player is still changing. Nothing is sent until he accepts it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from firephase.files.names import normal
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Muster, Order, Recruit
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Skill, UnitType
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter
from firephase.rules.setup.armies import MAX_ARMY, ArmyFault, on_sale
from firephase.rules.setup.muster import (
    army_of,
    promoted,
    require_names,
    skills_to_choose,
    spellings,
)
from firephase.rules.setup.proposals import Namer, proposed_muster
from firephase.rules.setup.recruiting import random_army
from firephase.rules.setup.sectors import war_of


class Mustering:
    """Changes a muster, and tells `keep` of each change. It begins with the latest of `kept`."""

    def __init__(
        self,
        battle: Battle,
        side: Side,
        random: Random,
        kept: Sequence[Order] = (),
        keep: Callable[[list[Muster]], None] = lambda _drafts: None,
    ) -> None:
        self.battle, self.side, self.war = battle, side, war_of(battle)
        self.proposal = proposed_muster(battle, side, random)
        self._seed, self._keep = random.random(), keep
        self._show(self.proposal)
        # The proposal is a whole muster, so a draft that fails must not keep this from opening.
        with suppress(Refusal, KeyError):
            if kept and isinstance(kept[-1], Muster):
                self._show(kept[-1])

    # What there is to see

    @property
    def for_hire(self) -> list[UnitType]:
        return on_sale(self.battle.rules, self.side)

    @property
    def points_left(self) -> int:
        return self.allowance.points - self.allowance.cost(self.army)

    @property
    def faults(self) -> list[ArmyFault]:
        return self.allowance.faults(self.army)

    @property
    def has_room(self) -> bool:
        """Tells whether any recruit could still be hired."""
        return any(self.allowance.can_add(self.army, kind) for kind in self.for_hire)

    def faults_with(self, kind: UnitType) -> list[ArmyFault]:
        """Lists what would be wrong with one more recruit of the type."""
        return self.allowance.faults(Counter(self.army) + Counter([kind.id]))

    def goes(self, fighter: Fighter) -> bool:
        return fighter.id in self.order.fighters or self.is_new(fighter)

    def is_new(self, fighter: Fighter) -> bool:
        return fighter.id not in self.war.fighters

    def promotions(self, fighter: Fighter) -> list[tuple[list[Skill], Skill]]:
        """Lists, for each rank that he takes now, the skills on offer and the one chosen."""
        if self.is_new(fighter):
            return []
        was = self.war.fighters[fighter.id]
        return [
            (skills_to_choose(self.war, replace(was, skills=fighter.skills[:rank])), skill)
            for rank, skill in enumerate(fighter.skills)
            if rank >= was.rank
        ]

    # What changes it

    def send(self, fighter: Fighter, *, going: bool) -> None:
        """Takes him along or leaves him behind. A recruit who does not go is not hired."""
        if self.is_new(fighter):
            if not going:
                self._hire([one for one in self.recruits if one.id != fighter.id])
        elif self.war.is_fit(fighter):
            others = tuple(unit for unit in self.order.fighters if unit != fighter.id)
            self._change(fighters=others + (fighter.id,) * going)

    def hire(self, kind: UnitType) -> None:
        """Adds a recruit with a name that nobody has."""
        if sum(self.army.values()) >= MAX_ARMY:
            return
        names = Namer(self.war.with_fighters(*self.roster, *self.recruits), self.side, self._random)
        self._hire([*self.recruits, Fighter("", self.side, kind, names.next(kind))])

    def dismiss(self, kind: UnitType) -> None:
        """Drops the last recruit of the type, if there is one."""
        if hired := [one for one in self.recruits if one.type.id == kind.id]:
            self.send(hired[-1], going=False)

    def fill(self) -> None:
        """Spends what is left on recruits."""
        if self.has_room:
            whole = Counter(random_army(self.allowance, self._random, self.army))
            for kind in (whole - Counter(self.army)).elements():
                self.hire(self.battle.rules.types[kind])

    def start_again(self) -> None:
        """Goes back to the proposed army. Names and skills stay as they were chosen."""
        taken = {text for one in self.roster for text in spellings(one.name)}
        self._change(fighters=self.proposal.fighters, recruits=self.proposal.recruits)
        for namesake in [one for one in self.recruits if taken & spellings(one.name)]:
            self.send(namesake, going=False)
            self.hire(namesake.type)

    def teach(self, fighter: Fighter, place: int, skill: Skill) -> None:
        """Chooses the skill at this `place` of his `promotions`. Later ones stay if they can."""
        was = self.war.fighters[fighter.id]
        taught = promoted(self.war, was, [s.id for s in fighter.skills[was.rank :][:place]])
        wanted = [skill, *fighter.skills[was.rank + place + 1 :]]
        while offered := skills_to_choose(self.war, taught):
            choice = next((skill for skill in wanted if skill in offered), offered[0])
            taught = promoted(self.war, taught, [choice.id])
        chosen = tuple(skill.id for skill in taught.skills[was.rank :])
        self._change(skills=self.order.skills | {fighter.id: chosen})

    def teach_another(self, fighter: Fighter) -> None:
        """Steps through all that he could be taught now, as a counter's wheels do."""
        for place in reversed(range(len(self.promotions(fighter)))):
            offered, chosen = self.promotions(fighter)[place]
            self.teach(fighter, place, offered[(offered.index(chosen) + 1) % len(offered)])
            if chosen != offered[-1]:
                return
            fighter = next(one for one in self.roster if one.id == fighter.id)

    def rename(self, fighter: Fighter, text: str) -> None:
        """Gives him the typed name. Raises `Refusal`, and changes nothing, if the rules would."""
        name, order = {"en": normal(text)}, self.order
        if self.is_new(fighter):
            hired = (
                Recruit(r.type.id, name if r.id == fighter.id else r.name) for r in self.recruits
            )
            order = replace(order, recruits=tuple(hired))
        else:
            order = replace(order, names=order.names | {fighter.id: name})
        require_names(self.war, self.side, order)
        self._change(recruits=order.recruits, names=order.names)

    @property
    def _random(self) -> Random:
        """It follows from the draft alone, so a key does the same in a later sitting."""
        return Random(f"{self._seed} {self.order}")

    def _hire(self, recruits: list[Fighter]) -> None:
        self._change(recruits=tuple(Recruit(one.type.id, one.name) for one in recruits))

    def _change(self, **changes: object) -> None:
        self._show(replace(self.order, **changes))
        self._keep([self.order])

    def _show(self, order: Muster) -> None:
        """Changes nothing if it raises."""
        war, types = self.war, self.battle.rules.types
        named = (replace(f, name=order.names.get(f.id, f.name)) for f in war.roster(self.side))
        roster = [promoted(war, one, order.skills.get(one.id, ())) for one in named]
        recruits = [
            Fighter(unit, self.side, types[new.type], new.name)
            for unit, new in zip(war.new_ids(self.side), order.recruits, strict=False)
        ]
        self.allowance, self.army = army_of(self.battle, self.side, order)
        self.roster = sorted(roster, key=lambda one: (not war.is_fit(one), -one.merit))
        self.order, self.recruits = order, recruits
