"""T2: the searches for cheapest routes.

A log holds each move's path, so the choice between equal routes is part of the rules. It is the
one that Dijkstra's search makes when it takes equal nodes in the order in which it found them.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from firephase.rules.model.grid import Cell, Facing
from firephase.rules.movement.graph import BARRED, FACINGS, Step
from firephase.rules.movement.ground import Ground

FAR = 24  # steps, from which it pays to measure a vehicle's way round obstacles first


class Estimate(NamedTuple):
    """Two parts of the score that is still to come. Their sum is never too high."""

    by_cell: Sequence[int]  # at the cell's entry in `spots`, plus `shift`
    shift: int
    spots: Sequence[int]
    by_facing: Sequence[int]


class Search:
    """Dijkstra's search from where the mover stands, or A* when it has an estimate."""

    def __init__(self, ground: Ground, scores: dict[int, int] | None = None) -> None:
        """`scores` holds for each node the highest that is worth following."""
        self.ground = ground
        # An array is far quicker to make and to drop than a list, and most searches are short.
        self.scores: array[int] | list[int] | dict[int, int]
        self.scores = scores or array("q", [ground.limit]) * len(ground.kinds)
        self.previous: dict[int, int] = {}
        self.ties: dict[int, tuple[int, ...]] = {}  # the other ways to a node that were as good

    def run(
        self, estimate: Estimate | None = None, limit: int | None = None
    ) -> Iterator[list[int]]:
        """The nodes in batches of equal promise, best first. A node's first batch counts."""
        ground, scores, previous, ties = self.ground, self.scores, self.previous, self.ties
        kinds, gaps, dead_ends = ground.kinds, ground.gaps, ground.dead_ends
        steps, facings, cells = ground.graph.steps, ground.graph.facings, ground.graph.cells
        by_cell, shift, spots, by_facing = estimate or ((), 0, (), ())
        scores[ground.start] = 0
        done = bytearray(len(kinds))
        keys, batches = [0], {0: [ground.start]}
        limit = ground.limit if limit is None else limit
        last = limit - ground.graph.least_score
        while keys:
            key = heappop(keys)
            for node in batches[key]:  # under an estimate, the batch may grow meanwhile
                if done[node] or (dead_ends and cells[node] in dead_ends):
                    continue
                done[node] = True
                if (so_far := scores[node]) > last:  # only a short cut
                    continue
                for offset, prices, left, right in steps[node % facings]:
                    to = node + offset
                    score = so_far + prices[kinds[to]]
                    if score > (best := scores[to]):
                        continue
                    if left and not gaps[node + left] | gaps[node + right]:
                        continue
                    promise = score
                    if estimate:
                        promise += by_cell[spots[to // facings] + shift] + by_facing[to % facings]
                        if promise > limit:
                            continue
                    if score == best and to in previous:
                        ties[to] = (node, *ties.get(to, ()))
                        continue
                    scores[to], previous[to] = score, node
                    if promise in batches:
                        batches[promise].append(to)
                    else:
                        batches[promise] = [to]
                        heappush(keys, promise)
            yield batches.pop(key)

    def finish(self) -> None:
        """All of `run` with no estimate, but faster: it leaves only `scores` and `previous`."""
        ground, previous = self.ground, self.previous
        kinds, gaps, graph = ground.kinds, ground.gaps, ground.graph
        steps, facings, stops = graph.steps, graph.facings, set(map(graph.number, ground.dead_ends))
        scores = self.scores = [ground.limit + 1] * len(kinds)
        scores[ground.start], last = 0, ground.limit - graph.least_score
        keys, batches = [0], {0: [ground.start]}
        while keys and (so_far := heappop(keys)) <= last:
            for node in batches.pop(so_far):
                if scores[node] < so_far or node in stops:
                    continue
                for offset, prices, left, right in steps[node % facings]:
                    if scores[to := node + offset] <= so_far:
                        continue
                    score = so_far + prices[kinds[to]]
                    if score < scores[to] and (not left or gaps[node + left] or gaps[node + right]):
                        scores[to], previous[to] = score, node
                        if score in batches:
                            batches[score].append(to)
                        else:
                            batches[score] = [to]
                            heappush(keys, score)

    def first_of(
        self, goals: set[int], estimate: Estimate | None = None, limit: int | None = None
    ) -> list[int]:
        """The goals that are cheapest to reach, if any can be within the `limit` or the move."""
        for batch in self.run(estimate, limit):
            if not goals.isdisjoint(batch):
                return [node for node in batch if node in goals]
        return []

    def chain(self, node: int) -> list[tuple[int, int]]:
        """The nodes from the start to this one, each with its score."""
        nodes = [node]
        while node in self.previous:
            nodes.append(node := self.previous[node])
        return [(node, self.scores[node]) for node in reversed(nodes)]

    def on_the_way_to(self, goals: list[int]) -> set[int]:
        """No fewer nodes than lie on all the cheapest routes to these."""
        found, waiting = {self.ground.start}, goals.copy()
        while waiting:
            if (node := waiting.pop()) not in found:
                found.add(node)
                waiting += (self.previous[node], *self.ties.get(node, ()))
        return found


def cheapest(ground: Ground, to: Cell, facing: Facing | None) -> list[tuple[int, int]]:
    """The nodes of the best route, each with its score, or none if there is no route.

    A* finds the cheapest routes soon, but in an order of its own. If there are several, the plain
    search chooses between them, with every other node closed to it.
    """
    graph = ground.graph
    goals = {graph.node(to, facing)} if facing else set(graph.nodes(to))
    estimate = _estimate(ground, to, facing)
    search, reached = Search(ground), []
    if graph.facings == 1:  # a soldier's way is mostly as short as it looks
        hoped = estimate.by_cell[estimate.spots[ground.start] + estimate.shift]
        reached = search.first_of(goals, estimate, min(hoped, ground.limit))
        search = search if reached else Search(ground)
    if not (reached := reached or search.first_of(goals, estimate)):
        return []
    chain = search.chain(reached[0])
    if len(reached) == 1 and not (search.ties and search.ties.keys() & dict(chain)):
        return chain
    nodes = search.on_the_way_to(reached)
    search = Search(ground, defaultdict(int, {node: search.scores[node] for node in nodes}))
    return search.chain(search.first_of(goals)[0])


def scores_to(
    goals: Iterable[int], kinds: bytearray, steps: list[Step], limit: int, until: int = 0
) -> list[int]:
    """By cell number, the score of walking to the nearest goal, but no more than `limit`.

    The search runs backwards from the goals. If it meets the cell `until`, that is the limit.
    """
    scores = [limit] * len(kinds)
    keys, batches = [0], {0: list(goals)}
    for goal in batches[0]:
        scores[goal] = 0
    while keys:
        if (key := heappop(keys)) >= scores[until]:
            return [score if score < key else key for score in scores]
        for cell in batches.pop(key):
            if scores[cell] != key:
                continue
            kind = kinds[cell]
            for offset, prices, left, right in steps:
                before = cell + offset
                if scores[before] <= key or kinds[before] == BARRED:
                    continue
                score = key + prices[kind or kinds[before]]  # a goal may be on barred ground
                if score >= scores[before]:
                    continue
                if left and not (kinds[cell + left] or kinds[cell + right]):
                    continue
                scores[before] = score
                if score in batches:
                    batches[score].append(before)
                else:
                    batches[score] = [before]
                    heappush(keys, score)
    return scores


def _estimate(ground: Ground, to: Cell, facing: Facing | None) -> Estimate:
    graph = ground.graph
    by_facing = [0] * graph.facings
    if facing:
        eighths = ((n - FACINGS.index(facing)) % 8 for n in range(8))
        by_facing = [graph.turn * min(n, 8 - n) for n in eighths]
    if graph.facings == 1 or ground.radius < FAR:
        return Estimate(*graph.least_scores(to), graph.spots, by_facing)
    # Cells are an eighth of a vehicle's nodes, so this costs little beside the search it guides.
    kinds, start = ground.kinds[:: graph.facings], ground.start // graph.facings
    kinds[start] = kinds[start] or graph.cheapest_kind  # it may stand where it could not go
    by_cell = scores_to([graph.number(to)], kinds, graph.cheapest_walks, ground.limit + 1, start)
    return Estimate(by_cell, 0, list(range(len(by_cell))), by_facing)
