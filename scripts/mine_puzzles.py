"""Mines the game's puzzles from battles between bots, and writes `data/puzzles.toml`.

Run `python scripts/mine_puzzles.py`. It takes about seven minutes on one core. The same seed gives
the same puzzles as long as the missions and the bots stay as they are.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import tomli_w

import firephase
from firephase import (
    Battle,
    Cell,
    Scenario,
    Side,
    Unit,
    destinations,
    load_mission,
    mission_ids,
    with_house_rules,
)
from firephase.bots.simulation import play_game
from firephase.puzzles import Puzzle
from firephase.puzzles.ideas import Idea, Theme
from firephase.puzzles.mining import Find, as_puzzle, cut_out, examine, foes_of, guards_of
from firephase.rules.model.events import Event, PhaseBegun
from firephase.rules.model.geometry import Face, distance, sector, within
from firephase.rules.model.ruleset import Kind, Trait
from firephase.rules.model.shapes import Blockers, Shape
from firephase.rules.space.sight import has_line

BATTLES = 300
POOL = 1500  # of random cuts from each battle
CUTS_A_WISH = 5
MOST_OF_A_THEME = 14


def positions(seed: int, game: int) -> list[Battle]:
    """Plays a battle, and lists it as each phase ends."""
    random = Random(f"{seed}/{game}")
    missions = [*mission_ids(), *(f"generated-small:{random.randrange(10**6)}" for _ in range(4))]
    scenario = load_mission(missions[game % len(missions)])
    scenario = with_house_rules(scenario, ["cover"] if random.random() < 0.3 else [])
    found = []

    def follow(battle: Battle, events: list[Event]) -> None:
        if not battle.preparing and any(isinstance(event, PhaseBegun) for event in events):
            found.append(battle)

    play_game(scenario, dict.fromkeys(Side, "regular"), seed, game, follow=follow)
    return found


class Cut(NamedTuple):
    """A target, a few of his foes, and the guards who stand by."""

    battle: Battle
    target: Unit
    foes: list[Unit]
    guards: list[Unit]

    def has(self, kind: Kind) -> bool:
        weapons = self.battle.rules.weapons
        return any(weapons[name].kind is kind for foe in self.foes for name in foe.type.weapons)

    @property
    def guard_cells(self) -> list[Cell]:
        return [guard.at for guard in self.guards]

    @property
    def is_screened(self) -> bool:
        return any(guard.standing and within(guard.at, self.target.at, 1) for guard in self.guards)

    @property
    def shuts_out_a_foe(self) -> bool:
        """Tells whether the guards hide the target from every place of a foe who could see him."""
        battle = self.battle.but(units={u.id: u for u in (self.target, *self.foes, *self.guards)})
        guarded = battle.solid_blockers.plus(self.guard_cells, Shape.DIAMOND)

        def sees(foe: Unit, blockers: Blockers) -> bool:
            cells = (foe.at, *destinations(battle, foe))
            return any(has_line(cell, self.target.at, Shape.DIAMOND, blockers) for cell in cells)

        return any(not sees(foe, guarded) and sees(foe, battle.solid_blockers) for foe in self.foes)


def suits_a_grenade(cut: Cut) -> bool:
    """A guard stands between the target and a foe who can only just get within a throw."""
    target, screen = cut.target, Blockers(cut.battle.map.width).plus(cut.guard_cells, Shape.DIAMOND)
    throwers = (foe for foe in cut.foes if any(foe.ammo.values()))
    return len(cut.foes) < 3 and any(
        distance(foe.at, target.at) > 6 and not has_line(foe.at, target.at, Shape.DIAMOND, screen)
        for foe in throwers
        if not target.is_vehicle
    )


def faces_a_tank(cut: Cut) -> bool:
    """The foes stand before its thickest armour, and near enough to get round."""
    tank = cut.target
    return tank.is_vehicle and all(
        sector(tank.at, tank.facing, foe.at) is Face.FRONT and distance(tank.at, foe.at) < 10
        for foe in cut.foes
    )


def suits_a_burst(cut: Cut) -> bool:
    has_a_gunner = len(cut.foes) > 1 and cut.has(Kind.MACHINE_GUN)
    return has_a_gunner and cut.is_screened and cut.shuts_out_a_foe


# A few themes would crowd out the rest, so the cuts take turns to suit each of these.
WISHES: tuple[Callable[[Cut], bool], ...] = (
    faces_a_tank,
    suits_a_burst,
    suits_a_grenade,
    lambda cut: len(cut.foes) == 1 and bool(cut.battle.scenario.house_rules),
    lambda cut: len(cut.foes) == 4 and not cut.guards,
    lambda cut: len(cut.foes) < 3 and cut.has(Kind.FLAME),
    lambda cut: len(cut.foes) == 3 and any(foe.has(Trait.COMMANDER) for foe in cut.foes),
)


def random_cut(battles: list[Battle], random: Random) -> Cut:
    battle = random.choice(battles)
    afield = [unit for unit in battle.occupants.values() if unit.active]
    (target,) = random.choices(afield, [3 if unit.damage else 1 for unit in afield])
    size = random.choice((1, 2, 2, 3, 3, 4))
    near = foes_of(battle, target)[: size + 2]
    foes = random.sample(near, min(size, len(near)))
    return Cut(battle, target, foes, guards_of(battle, target, foes))


def cuts(battles: list[Battle], random: Random) -> Iterator[tuple[Scenario, str]]:
    """Yields small parts of the positions, each with its target."""
    pool, tried = [random_cut(battles, random) for _ in range(POOL)], set()
    for wish, suited in [(wish, filter(wish, pool)) for wish in WISHES] * CUTS_A_WISH:
        for cut in suited:
            battle, target, foes, guards = cut
            key = (target.id, target.at, frozenset((foe.id, foe.at) for foe in foes))
            vehicles = sum(foe.is_vehicle for foe in foes)
            if not foes or key in tried or (vehicles and vehicles + len(foes) > 3):
                continue  # Vehicles have so many places that more would take long to solve.
            tried.add(key)
            if not (target.is_vehicle or wish is suits_a_grenade) and random.random() < 0.8:
                # Otherwise a grenade is the answer to nearly everything.
                foes = [foe.but(ammo=dict.fromkeys(foe.ammo, 0)) for foe in foes]
            if random.random() < 0.6:
                # Against a target whom one more hit finishes, better odds count for more.
                target = target.but(damage=target.type.hits - 1 if target.is_vehicle else 1)
            if scenario := cut_out(battle, target, [*foes, *guards]):
                yield scenario, target.id
                break


def mine(seed: int, games: Iterable[int]) -> Iterator[tuple[int, Find]]:
    """Yields each find with the number of its battle."""
    for game in games:
        some = cuts(positions(seed, game), Random(f"{seed}/{game}"))
        yield from ((game, find) for cut in some if (find := examine(*cut)))


def chosen(finds: Iterable[tuple[int, Find]]) -> list[Puzzle]:
    """Shares the finds out among the themes, the scarcest first, and numbers them by difficulty."""
    offers: dict[Theme, list[tuple[int, Find, Idea]]] = defaultdict(list)
    for game, find in finds:
        for idea in find.ideas:
            offers[idea.theme].append((game, find, idea))
    seen: set[Hashable] = set()
    picked: list[tuple[Find, Idea]] = []
    for theme in sorted(offers, key=lambda theme: len(offers[theme])):
        group, lengths = list[tuple[Find, Idea]](), Counter[int]()
        while offers[theme] and len(group) < MOST_OF_A_THEME:
            # It takes answers of each length in turn, and of those the one with the fewest ties.
            offer = min(offers[theme], key=lambda o: (lengths[len(o[1].best.moves)], o[1].ties))
            offers[theme].remove(offer)
            game, find, idea = offer
            if seen.isdisjoint(marks := _likenesses(game, find, idea)):
                seen |= marks
                group.append((find, idea))
                lengths[len(find.best.moves)] += 1
        picked += group
    picked.sort(key=lambda one: _difficulty(*one))
    return [
        as_puzzle(str(n), find.scenario, find.target, find.best, idea)
        for n, (find, idea) in enumerate(picked, 1)
    ]


def _likenesses(game: int, find: Find, idea: Idea) -> set[Hashable]:
    """Two puzzles are alike if they share a moment of a battle, or an idea in the same shape."""
    units = {unit.id: unit for unit in find.scenario.units}
    target, hero = units[find.target], units[idea.unit]
    shape = tuple(sorted(map(abs, target.at.to(Cell.named(idea.cell)))))
    return {
        find.scenario.map.rows,
        (game, target.id, hero.id),
        (idea.theme, len(find.best.moves), shape, tuple(hero.type.weapons), target.is_vehicle),
    }


def _difficulty(find: Find, idea: Idea) -> tuple[int, float]:
    """Subtler themes, more units and fewer ties all make a puzzle harder."""
    subtlety = list(Theme).index(idea.theme) / len(Theme)
    moves = len(find.best.moves)
    return moves, 2 * subtlety + len(find.scenario.units) / 2 - 5 * find.ties ** (1 / moves)


def write(puzzles: list[Puzzle]) -> None:
    text = "# Written by scripts/mine_puzzles.py.\n"
    for puzzle in puzzles:
        table = msgspec.to_builtins(puzzle)
        scenario, idea = table.pop("text"), table.pop("idea")
        text += f"\n[[puzzles]]\n{tomli_w.dumps(table)}text = '''\n{scenario}'''\n"
        text += f"[puzzles.idea]\n{tomli_w.dumps(idea)}"
    (Path(firephase.__file__).parent / "data" / "puzzles.toml").write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--battles", type=int, default=BATTLES)
    args = parser.parse_args()
    write(puzzles := chosen(mine(args.seed, range(args.battles))))
    print(len(puzzles), dict(Counter(str(puzzle.theme) for puzzle in puzzles)))


if __name__ == "__main__":
    main()
