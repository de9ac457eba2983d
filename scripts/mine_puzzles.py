"""Mines the game's puzzles from battles between bots, and writes `data/puzzles.toml`.

Run `python -m scripts.mine_puzzles`. It takes about 9 minutes on one core. The same seed gives
the same puzzles as long as the missions and the bots stay as they are.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from random import Random

import msgspec
import tomli_w

import firephase
from firephase import Battle, Cell, Side, load_mission, with_house_rules
from firephase.bots.simulation import play_game
from firephase.files.toml.tables import read_table, written
from firephase.puzzles import Puzzle, load_puzzles, retired_themes
from firephase.puzzles.ideas import Idea, Theme
from firephase.puzzles.mining import as_puzzle
from firephase.rules.model.events import Event, PhaseBegun
from scripts.puzzle_cuts import cuts
from scripts.puzzle_worth import Find, examine, is_plain

MISSIONS = ("skirmish", "monastery", "prize", "convoy", "duel", "breakthrough", "offensive")
BATTLES = 465
MOST_OF_A_THEME = 14
_CLEAR_GAIN = 0.5  # of the best chance. Any more makes the idea no clearer.


def positions(seed: int, game: int) -> list[Battle]:
    """Plays a battle, and lists it as each phase ends."""
    random = Random(f"{seed}/{game}")
    missions = [*MISSIONS, *(f"generated-small:{random.randrange(10**6)}" for _ in range(4))]
    scenario = load_mission(missions[game % len(missions)])
    scenario = with_house_rules(scenario, ["cover"] if random.random() < 0.3 else [])
    found = []

    def follow(battle: Battle, events: list[Event]) -> None:
        if not battle.preparing and any(isinstance(event, PhaseBegun) for event in events):
            found.append(battle)

    play_game(scenario, dict.fromkeys(Side, "regular"), seed, game, follow=follow)
    return found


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
            if is_plain(find, idea):
                offers[idea.theme].append((game, find, idea))
    seen: set[Hashable] = set()
    picked: list[tuple[Find, Idea]] = []
    for theme in sorted(offers, key=lambda theme: len(offers[theme])):
        group, taken = list[tuple[Find, Idea]](), Counter[Hashable]()
        while offers[theme] and len(group) < MOST_OF_A_THEME:
            offer = max(offers[theme], key=lambda offer: _appeal(*offer[1:], taken))
            offers[theme].remove(offer)
            game, find, idea = offer
            if seen.isdisjoint(marks := _likenesses(game, find, idea)):
                seen |= marks
                group.append((find, idea))
                taken.update(_features(find, idea))
        picked += group
    picked.sort(key=lambda one: _difficulty(*one))
    return [
        as_puzzle(str(n), find.scenario, find.target, find.best, idea)
        for n, (find, idea) in enumerate(picked, 1)
    ]


def _appeal(find: Find, idea: Idea, taken: Counter[Hashable]) -> float:
    """A good puzzle hangs on its idea, has few ties, and is unlike those `taken` for its theme."""
    gain = 1 - Fraction(idea.without) / find.best.chance
    ties = find.ties ** (1 / len(find.best.moves))
    length, *others = (taken[feature] for feature in _features(find, idea))
    return float(min(gain, _CLEAR_GAIN) - 2 * ties - length / 2 - sum(others) / 8)


def _features(find: Find, idea: Idea) -> list[Hashable]:
    """Lists the answer's length, the form of its sentence, and the types that it is about."""
    types = {unit.id: unit.type.id for unit in find.scenario.units}
    form = bool(idea.screen), idea.out_of_range, idea.aim * (idea.theme is Theme.ARMOUR)
    return [len(find.best.moves), form, ("hero", types[idea.unit]), types[find.target]]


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
    """Stores them with their whole ruleset, and the theme of each puzzle that they replace."""
    rules = written(read_table(puzzles[0].rules))
    text = f"# Written by scripts/mine_puzzles.py.\nrules = '''\n{rules}'''\n\n[retired]\n"
    retired = retired_themes() | {old.key: old.theme for old in load_puzzles()}
    for theme in Theme:
        keys = {key for key in retired if retired[key] is theme} - {new.key for new in puzzles}
        text += f'{theme} = "{" ".join(sorted(keys))}"\n'
    for puzzle in puzzles:
        table = msgspec.to_builtins(puzzle)
        del table["rules"], table["text"]
        idea = table.pop("idea")
        text += f"\n[[puzzles]]\n{tomli_w.dumps(table)}text = '''\n{puzzle.text}'''\n"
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
