"""Which puzzles this user has solved, which are his own, and which suits him next."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec import Raw, Struct, ValidationError, json
from msgspec.structs import replace

from firephase.plain import plain
from firephase.puzzles import Puzzle, load_puzzles, retired_themes
from firephase.puzzles.ideas import Theme
from firephase.puzzles.mining import puzzle_from
from firephase.rules.model.battle import Battle
from firephase_client.user.stored_json import StoredJson

_UP, _DOWN = 4, 2  # places along the list, for a puzzle solved unaided and for any other
_CHOICE = 5  # The next is the one of this many whose theme he has practised least.


class _Stored(Struct):
    format: int = 1
    unaided: dict[str, bool] = {}  # by key: whether his first attempt solved it with no help
    solved: list[str] = []
    own: list[Raw] = []  # Each is read by itself, so that a spoiled one costs no other.


_FILE = StoredJson("puzzles.json", _Stored)


class Progress:
    """The puzzles, and what was stored of them when this was made. That can raise `FileError`."""

    def __init__(self) -> None:
        self._stored = _FILE.read()
        self.own: list[Puzzle] = []
        self.faults: list[str] = []  # of each own puzzle that is left out
        for text in self._stored.own:
            try:
                (puzzle := json.decode(text, type=Puzzle)).require_sound()
                self.own.append(puzzle)
            except (ValueError, ValidationError) as error:
                self.faults.append(plain(f"{_FILE.path}: {error}"))

    @cached_property
    def puzzles(self) -> list[Puzzle]:
        """Lists the game's puzzles from the easiest, and then the player's own."""
        return [*load_puzzles(), *self.own]

    @cached_property
    def solved_earlier(self) -> Counter[Theme | None]:
        """Counts by theme the solved puzzles that came with an earlier release, and have gone."""
        retired = retired_themes()
        return Counter(retired[key] for key in self._stored.solved if key in retired)

    @property
    def level(self) -> int:
        """His place on the ladder, which every first attempt has moved, in any release."""
        level = 0
        for unaided in self._stored.unaided.values():
            level = min(len(self.puzzles), max(0, level + (_UP if unaided else -_DOWN)))
        return level

    def is_tried(self, puzzle: Puzzle) -> bool:
        return puzzle.key in self._stored.unaided

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.key in self._stored.solved

    def by_theme(self) -> dict[Theme | None, list[Puzzle]]:
        """Groups the puzzles. The player's own are under None, whatever their ideas."""
        own = self.own
        groups: dict[Theme | None, list[Puzzle]] = {
            theme: [p for p in self.puzzles if p.theme is theme and p not in own] for theme in Theme
        }
        groups[None] = own
        return {key: group for key, group in groups.items() if group or self.solved_earlier[key]}

    def next(self, among: Sequence[Puzzle] = (), after: Puzzle | None = None) -> Puzzle:
        """Picks a puzzle near his level: an untried one, or else an unsolved one, or else any."""
        puzzles, tried = among or self.puzzles, self._stored.unaided
        others = [puzzle for puzzle in puzzles if puzzle != after] or puzzles
        unsolved = [puzzle for puzzle in others if not self.is_solved(puzzle)]
        if not unsolved:
            return puzzles[(puzzles.index(after) + 1) % len(puzzles) if after in puzzles else 0]
        level = self.level
        fresh = [puzzle for puzzle in unsolved if puzzle.key not in tried] or unsolved
        near = sorted(fresh, key=lambda puzzle: abs(self.puzzles.index(puzzle) - level))[:_CHOICE]
        practised = Counter(puzzle.theme for puzzle in self.puzzles if puzzle.key in tried)
        return min(near, key=lambda puzzle: practised[puzzle.theme])


def record(puzzle: Puzzle, *, solved: bool, aided: bool, first: bool = False) -> None:
    """Stores how an attempt stands. A puzzle stays solved. Raises `FileError`.

    Only the `first` attempt may change what it has stored for the ladder already.
    """
    with _FILE.changing() as stored:
        if first or puzzle.key not in stored.unaided:
            stored.unaided[puzzle.key] = solved and not aided
        if solved and puzzle.key not in stored.solved:
            stored.solved.append(puzzle.key)


def keep_own_puzzle(battle: Battle, target: str) -> Puzzle | None:
    """Stores the turn against this enemy as a puzzle, if it makes one. Raises `FileError`."""
    if not (puzzle := puzzle_from(battle, target)):
        return None
    with _FILE.changing() as stored:
        if not (kept := next((own for own in Progress().own if own.key == puzzle.key), None)):
            kept = replace(puzzle, id=f"own-{len(stored.own) + 1}")
            stored.own.append(Raw(json.encode(kept)))
    return kept
