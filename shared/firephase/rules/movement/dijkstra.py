"""T2: the one search for cheapest ways, over the numbered nodes of a `StepGraph`.

A log holds each move's path, so the choice between equal routes is part of the rules: nodes of
equal score are taken in the order in which they were found, and the first way to a node stands.
"""

from array import array
from collections.abc import Container, Iterable, Iterator, MutableSequence, Sequence
from heapq import heappop, heappush

from msgspec import Struct
from msgspec.structs import astuple

from firephase.rules.movement.step_graph import StepTable


class Estimate(Struct, frozen=True):
    """Two parts of the score from a node to the goal. Their sum is never too high."""

    by_cell: Sequence[int]  # at the cell's number plus `shift`
    shift: int
    by_facing: Sequence[int]

    def of(self, node: int) -> int:
        number, facing = divmod(node, len(self.by_facing))
        return self.by_cell[number + self.shift] + self.by_facing[facing]


class Dijkstra:
    """Dijkstra's search from the `starts`, as far as the score `limit`.

    It fills in the `scores` of the nodes, and the node that is `previous` on the way to each.
    With an `estimate`, it leaves out the nodes that cannot lead to the goal within the limit.
    That changes no cheapest route to the goal, and no choice between equal ones.
    """

    def __init__(
        self, starts: Iterable[int], node_count: int, limit: int, estimate: Estimate | None = None
    ) -> None:
        self._starts, self._limit, self._estimate = list(starts), limit, estimate
        # A list is quicker to read, but takes longer to make than a guided search takes to run.
        unreached = array("q", [limit + 1]) if estimate else [limit + 1]
        self.scores: MutableSequence[int] = unreached * node_count
        self.previous: dict[int, int] = {}
        for start in self._starts:
            self.scores[start] = 0

    def batches(
        self,
        steps: StepTable,
        kinds: Sequence[int],
        gaps: Sequence[int],
        dead_ends: Container[int] = (),
    ) -> Iterator[tuple[int, list[int]]]:
        """Yields each score with its nodes, lowest first. Only a node's first batch counts.

        A node's entry in `kinds` sets the price of entering it, a diagonal needs one of the `gaps`
        beside it, and no way goes on from `dead_ends`.
        """
        scores, previous, limit = self.scores, self.previous, self._limit
        (by_mode, modes, least_price), keys, waiting = steps, [0], {0: self._starts}
        by_cell, shift, by_facing = astuple(self._estimate) if self._estimate else ((), 0, ())
        count = len(by_facing)
        while keys:
            so_far = heappop(keys)
            yield so_far, (batch := waiting.pop(so_far))
            if so_far + least_price > limit:
                continue
            for node in batch:
                if scores[node] < so_far or node in dead_ends:
                    continue
                for offset, prices, left, right in by_mode[modes[node]]:
                    if (best := scores[to := node + offset]) <= so_far:
                        continue
                    score = so_far + prices[kinds[to]]
                    if score >= best or (left and not (gaps[node + left] or gaps[node + right])):
                        continue
                    scores[to] = score
                    rest = count and by_cell[to // count + shift] + by_facing[to % count]
                    if score + rest > limit:
                        continue
                    previous[to] = node
                    if score in waiting:
                        waiting[score].append(to)
                    else:
                        waiting[score] = [to]
                        heappush(keys, score)
