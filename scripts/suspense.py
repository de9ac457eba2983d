"""How long battles between bots stay open, by the win chance as each side's turn begins.

    python -m scripts.suspense skirmish monastery generated-small --games 200 --seed 1

The battles are those that `simulate` plays with the same level and seed.
"""

import argparse
from itertools import takewhile
from random import Random
from typing import NamedTuple

from firephase import Battle, Scenario, Side, fold, load_mission, win_chance
from firephase.bots.simulation import play_game
from firephase.files.missions import with_seed
from firephase.rules.model.events import Event, Phase, PhaseBegun

_DECIDED, _BEHIND, _OPEN, _JUMP = 0.85, 0.3, 0.1, 0.1


class Suspense(NamedTuple):
    """What one battle adds to the figures."""

    late_turns: int  # that began after the winner's chance had passed `_DECIDED` for good
    comeback: bool
    open_hand_overs: int
    jumps: int


def suspense(scenario: Scenario, level: str, seed: int, game: int) -> Suspense:
    """Plays one battle, and follows Steel's chance from turn to turn."""
    chances, changes = [], []

    def follow(before: Battle, events: list[Event]) -> None:
        if any(isinstance(e, PhaseBegun) and e.phase is Phase.MOVE for e in events):
            chances.append(win_chance(fold(before, events), Side.STEEL))
            if (
                not before.preparing
                and _OPEN <= (was := win_chance(before, Side.STEEL)) <= 1 - _OPEN
            ):
                changes.append(abs(chances[-1] - was))

    result = play_game(scenario, dict.fromkeys(Side, level), seed, game, follow=follow).result
    assert result
    winners = [c if result.winner is Side.STEEL else 1 - c for c in chances if result.winner]
    late = takewhile(lambda chance: chance > _DECIDED, reversed(winners))
    jumps = sum(change > _JUMP for change in changes)
    return Suspense(len(list(late)), min(winners, default=1) < _BEHIND, len(changes), jumps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("missions", nargs="+")
    parser.add_argument("--level", default="veteran")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| Mission | Late turns | Comebacks | Jumps |\n|---|--:|--:|--:|")
    for mission in options.missions:
        battles = []
        for game in range(options.games):
            scenario = load_mission(with_seed(mission, Random(f"map {options.seed}/{game}")))
            battles.append(suspense(scenario, options.level, options.seed, game))
        late, comebacks, hand_overs, jumps = map(sum, zip(*battles, strict=True))
        turns, behind = late / options.games, comebacks / options.games
        print(f"| `{mission}` | {turns:.1f} | {behind:.1%} | {jumps / hand_overs:.1%} |")


if __name__ == "__main__":
    main()
