"""T2: the one search for cheapest ways, over the numbered nodes of a `StepGraph`.

A log holds each move's path, so the choice between equal routes is part of the rules: nodes of
equal score are taken in the order in which they were found, and the first way to a node stands.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from heapq import heappop, heappush

from firephase.rules.movement.step_graph import Steps


class Search:
    """Dijkstra's search from the `starts`, as far as the score `limit`.

    It fills in the `scores` of the nodes, and the node that is `previous` on the way to each.
    """

    def __init__(self, starts: Iterable[int], node_count: int, limit: int) -> None:
        self._starts, self._limit = list(starts), limit
        self.scores = [limit + 1] * node_count
        self.previous: dict[int, int] = {}
        for start in self._starts:
            self.scores[start] = 0

    def batches(
        self,
        steps: Steps,
        kinds: Sequence[int],
        gaps: Sequence[int],
        dead_ends: Container[int] = (),
        still_to_come: Callable[[int], int] | None = None,
    ) -> Iterator[tuple[int, list[int]]]:
        """Yields each score with its nodes, lowest first. Only a node's first batch counts.

        A node's entry in `kinds` sets the price of entering it, a diagonal needs one of the `gaps`
        beside it, and no way goes on from `dead_ends`. `still_to_come` gives the least score from
        a node to the caller's goal, so that nodes which cannot lead there in time are left out.
        That changes no cheapest route to the goal, and no choice between equal ones.
        """
        scores, previous, limit = self.scores, self.previous, self._limit
        (by_mode, modes, least_price), keys, waiting = steps, [0], {0: self._starts}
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
                    if still_to_come and score + still_to_come(to) > limit:
                        continue
                    previous[to] = node
                    if score in waiting:
                        waiting[score].append(to)
                    else:
                        waiting[score] = [to]
                        heappush(keys, score)
