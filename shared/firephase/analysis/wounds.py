"""S1 and V2 over several attacks: wounds add up, so two can do what neither does alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

_State = TypeVar("_State")
_Result = TypeVar("_Result")
_Weight = TypeVar("_Weight", int, float)


def after_attack(
    states: Iterable[tuple[_State, _Weight]],
    results: Sequence[tuple[_Result, _Weight]],
    harm: Callable[[_State, _Result], _State],
    chance: _Weight,
) -> dict[_State, _Weight]:
    """Returns the weight of each state of a unit, after an attack that is made with this `chance`.

    `states` are his before it, and `results` the attack's. `harm` gives the state that a result
    leaves. The weights are chances, or for exact sums they count throws and `chance` is 1.
    """
    after = defaultdict[_State, _Weight](int)
    for state, before in states:
        after[state] += before * (1 - chance)
        for result, weight in results:
            after[harm(state, result)] += before * chance * weight
    return after
