"""A cache of one, for what is drawn again on every key and seldom changes."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from firephase.locales import language

P = ParamSpec("P")
T = TypeVar("T")


def remembered(draw: Callable[P, T]) -> Callable[P, T]:
    """Unlike `lru_cache` it takes a battle, which has no hash but is quick to compare."""
    last: list[tuple[object, T]] = []

    @wraps(draw)
    def draw_or_recall(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (language(), args, kwargs)
        if not last or last[0][0] != key:
            last[:] = [(key, draw(*args, **kwargs))]
        return last[0][1]

    return draw_or_recall
