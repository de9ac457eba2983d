"""Measures how well the review finds bad play: `python -m scripts.review_goals FOLDER`.

The battles are of `skirmish`. They are kept in the folder, so that a change to the review can be
measured without playing them again.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

from benchmarks.reviewing import SeededLog
from firephase import Side, load_mission, make_bot
from firephase.analysis.review.analysis import Analysis
from firephase.protocol.records import record_text, verify_record
from scripts.blunders import KINDS, Blunder, plant

MISSION = "skirmish"


def random_battles(folder: Path, seed: int, battles: int) -> Iterator[tuple[Path, Side]]:
    """Yields each record of `random` against `veteran`, with the side that `random` had."""
    for game in range(battles):
        record, careless = folder / f"random-{seed}-{game}.jsonl", list(Side)[game % 2]
        if not record.exists():
            log, seeds = SeededLog(load_mission(MISSION), record.stem), Random(record.stem)
            levels = {careless: "random", careless.enemy: "veteran"}
            log.play_out({side: make_bot(levels[side], seeds.getrandbits(32)) for side in Side})
            record.write_text(record_text(log.entries))
        yield record, careless


def planted_battles(folder: Path, seed: int, battles: int) -> Iterator[tuple[Path, Blunder]]:
    """Yields as many records for each kind of blunder. A battle with no room for one is skipped."""
    games, wanted = count(), Counter(islice(cycle(KINDS), battles))
    while kinds := [kind for kind, _ in (+wanted).most_common()]:
        game = next(games)
        record = folder / f"planted-{seed}-{game}.jsonl"
        if not (note := record.with_suffix(".json")).exists():
            log = SeededLog(load_mission(MISSION), record.stem)
            blunder = plant(log, kinds, Random(record.stem))
            record.write_text(record_text(log.entries))
            note.write_text(json.dumps(blunder))
        if noted := json.loads(note.read_text()):
            kind, side, turn, unit = noted
            wanted[kind] -= 1
            yield record, Blunder(kind, Side(side), turn, unit)


def reviewed(record: Path) -> Analysis:
    return Analysis(verify_record(record)).finished()


def is_blamed_more(analysis: Analysis, side: Side) -> bool:
    """Tells whether the side's listed decisions cost more together than its opponent's."""
    return sum(m.cost if m.decision.side is side else -m.cost for m in analysis.mistakes) > 0


def is_found(analysis: Analysis, blunder: Blunder) -> bool:
    """Tells whether a listed decision is about that unit in that turn.

    Bunching must be named as such, with him among the men who could be caught.
    """
    return any(
        blunder.unit in (mistake.bunched if blunder.kind == "bunching" else [mistake.unit])
        for mistake in analysis.costliest(blunder.side)
        if mistake.decision.before.turn == blunder.turn
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=3402)
    parser.add_argument("--random", type=int, default=20, help="battles against the veteran")
    parser.add_argument("--planted", type=int, default=100, help="battles with a blunder")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    battles = random_battles(asked.folder, asked.seed, asked.random)
    blamed = sum(is_blamed_more(reviewed(record), side) for record, side in battles)
    print(f"random is blamed more in {blamed} of {asked.random}", flush=True)
    planted, found = Counter[str](), Counter[str]()
    for record, blunder in planted_battles(asked.folder, asked.seed, asked.planted):
        planted[blunder.kind] += 1
        found[blunder.kind] += is_found(reviewed(record), blunder)
    for kind in KINDS:
        print(f"{kind}: {found[kind]} of {planted[kind]}")
    print(f"planted blunders found: {found.total()} of {planted.total()}")


if __name__ == "__main__":
    main()
