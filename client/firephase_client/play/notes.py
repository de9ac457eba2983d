"""What a player has settled that is no order, and so is not in the log.

It is kept in a file of its own, so that a battle is resumed just as it was left.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import Struct, json

from firephase.files.text import FileError
from firephase.protocol.entries import Ordered
from firephase.protocol.log import Log
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import ChooseArmy, Deploy, Muster
from firephase.rules.model.units import Side
from firephase_client.play.war import battle_number
from firephase_client.seats.seat import notes_name
from firephase_client.user.home import home
from firephase_client.user.stored_json import StoredJson

Draft = ChooseArmy | Muster | Deploy
"""An order of turn 0 that the player is still changing."""

PhaseKey = tuple[int, int, Side, Phase]


def phase_of(battle: Battle) -> PhaseKey:
    """Returns what tells this phase from all others of its battle or war."""
    return battle_number(battle), battle.turn, battle.side, battle.phase


class Deed(Struct, frozen=True):
    """All that one key did to some `units`, so that one undo takes it back."""

    units: list[str]
    cell: Cell  # where the cursor was
    depth: int  # the moves that could be undone before it
    marches: dict[str, Cell | None]  # those of the units, before it
    stops: dict[str, Cell] = {}  # of the units that it moved, in their order
    stayers: list[str] = []


class Notes(Struct, omit_defaults=True):
    """The marches last for a battle. The deeds and drafts are those of one `phase`."""

    format: int = 1
    phase: PhaseKey | None = None
    marches: dict[str, Cell] = {}  # the goal of each unit that is on its way
    deeds: list[Deed] = []
    drafts: dict[Side, list[Draft]] = {}  # the latest last
    hints: int = 0  # with those that no order has yet taken into the log

    def turn_to(self, battle: Battle) -> bool:
        """Drops what belongs to an earlier phase, and returns whether this one is new."""
        if (phase := phase_of(battle)) == self.phase:
            return False
        if self.phase and self.phase[0] != battle_number(battle):
            self.marches = {}
        self.phase, self.deeds, self.drafts = phase, [], {}
        return True

    def march(self, goals: Mapping[str, Cell | None]) -> None:
        """Gives each of these units its new goal, or none."""
        self.marches = {unit: cell for unit, cell in {**self.marches, **goals}.items() if cell}

    def stayers(self, battle: Battle) -> set[str]:
        """Returns the ids of the units that are ticked off in the battle's phase."""
        return {unit for deed in self._deeds(battle) for unit in deed.stayers}

    def drafts_of(self, battle: Battle, side: Side) -> list[Draft]:
        return self.drafts.get(side, []) if phase_of(battle) == self.phase else []

    def last_deed(self, battle: Battle) -> Deed | None:
        """Finds the deed that an undo would take back, unless a plain move has come after it."""
        for deed in reversed(self._deeds(battle)):
            # A kill may have cut its moves short, and a die may have made them final.
            movers = [point.mover for point in battle.savepoints[deed.depth :]]
            made = [(mover, battle.units[mover].at) for mover in movers]
            if made != list(deed.stops.items())[: len(made)]:
                return None
            if made or not deed.stops:
                return deed
        return None

    def _deeds(self, battle: Battle) -> list[Deed]:
        return self.deeds if self.deeds and phase_of(battle) == self.phase else []


class NotesFile:
    """Keeps the notes of the `sides` that are played here.

    A battle is whole without them, so a file that fails never stops play.
    """

    def __init__(self, log: Log, sides: Iterable[Side]) -> None:
        self._log, self._sides = log, sorted(sides)  # Their order depends on the seat resumed.
        self._file = StoredJson(notes_name(log.seats[self._sides[0]].key), Notes)
        self._written = b""

    def read(self) -> Notes:
        notes = self._file.read_if_sound() or self._of_earlier_releases()
        self._written = json.encode(notes) if self._file.path.exists() else b""
        cells = {None, *self._log.battle.map.terrain} if notes.marches or notes.deeds else ()
        notes.marches = {unit: cell for unit, cell in notes.marches.items() if cell in cells}
        notes.deeds = [d for d in notes.deeds if all(cell in cells for cell in d.marches.values())]
        return notes

    def write(self, notes: Notes) -> None:
        """Writes them if they have changed. Most phases have none, and cost no write."""
        needed = notes.marches or notes.deeds or notes.drafts or notes.hints
        kept = notes if needed else Notes()
        if (needed or self._written) and (data := json.encode(kept)) != self._written:
            with suppress(FileError):
                self._file.write(kept)
                self._written = data

    def remove(self) -> None:
        """Removes all the notes of a battle that is over."""
        with suppress(OSError):
            self._file.path.unlink(missing_ok=True)
            for path in self._file.path.parent.glob(f"{self._log.entries[0].hash}-*"):
                path.unlink()

    def _of_earlier_releases(self) -> Notes:
        """They kept the marches in one file, and each muster in another."""
        battle, notes = self._log.battle, Notes()
        notes.marches = StoredJson(self._name(*self._sides), dict[str, Cell]).read_if_sound() or {}
        name = self._name(battle.side, "muster", battle_number(battle))
        if battle.phase is Phase.MUSTER and (muster := StoredJson(name, Muster).read_if_sound()):
            notes.phase, notes.drafts = phase_of(battle), {battle.side: [muster]}
        return notes

    def _name(self, *parts: object) -> str:
        return f"goals/{self._log.entries[0].hash}-{'-'.join(map(str, parts))}.json"


def hints_taken(log: Log) -> int:
    """Counts the hints in the log, and any that format 2 counted in this user's folder."""
    hints = sum(entry.body.hints for entry in log.entries if isinstance(entry.body, Ordered))
    with suppress(OSError, ValueError):
        hints += int((home() / "hints" / log.entries[0].hash).read_bytes())
    return hints
