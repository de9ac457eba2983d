"""An entry of the log as a few beats to show, so that the eye can follow what happened."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from firephase.protocol.entries import Entry
from firephase.rules.combat.odds import shots_as_planned
from firephase.rules.combat.targeting import PlannedShot
from firephase.rules.fold import apply
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit
from firephase.words.digest import lines_by_event, preamble
from firephase.words.narration import LogLine

_STEP, _ARRIVAL, _AIM, _ROLL, _VERDICT = 0.05, 0.25, 0.3, 0.35, 0.5  # seconds
_ENDING = 1.2
_FLIGHT, _FLASH = 0.04, 0.12  # The first is for each of a bullet's places.
_BULLET_PLACES = (0.0, 0.25, 0.5, 0.75)


class AimedAttack(NamedTuple):
    """An attack as it was aimed."""

    battle: Battle
    targets: tuple[Unit, ...]


class Scene(NamedTuple):
    """What is going on: who does it, where to look, and the dice so far."""

    actor: Unit
    look_at: Cell
    trail: tuple[Cell, ...] = ()  # the cells that he has left
    weapon: Weapon | None = None
    volley: AimedAttack | None = None
    target: Unit | None = None
    shot: PlannedShot | None = None
    rolls: tuple[e.Roll, ...] = ()
    flight: float | None = None  # how much of its way the bullet has flown
    flash: bool = False  # The target is being hit.
    outcome: Unit | None = None  # the target, as the attack left it


class Beat(NamedTuple):
    """A state to show, and for how long."""

    battle: Battle
    lines: tuple[LogLine, ...] = ()  # for the log
    scene: Scene | None = None
    seconds: float = 0


def beats(entry: Entry, before: Battle) -> Iterator[Beat]:
    """The entry's beats. The last one has the state after it."""
    yield Beat(before, tuple(preamble(entry, before)))
    battle, scene = before, None
    planned = shots_as_planned(before, entry.events)
    for event, lines in zip(entry.events, lines_by_event(before, entry.events), strict=True):
        after, seconds = apply(battle, event), 0.0
        match event:
            case e.Moved(unit, path):
                yield from _steps(battle, battle.units[unit], path)
                scene, seconds = Scene(after.units[unit], path[-1], path), _ARRIVAL
            case e.SteppedAside(unit, to) | e.BailedOut(unit, to=to):
                scene, seconds = Scene(after.units[unit], to, (battle.units[unit].at,)), _ARRIVAL
            case e.Attacked():
                scene, seconds = _aiming(battle, event), _AIM - _FLIGHT * len(_BULLET_PLACES)
                for flown in _BULLET_PLACES:
                    yield Beat(battle, (), scene._replace(flight=flown), _FLIGHT)
            case e.Shot(target, rolls=rolls) if scene:
                scene = scene._replace(target=battle.units[target], shot=next(planned))
                scene = scene._replace(rolls=(), outcome=None)
                for count in range(1, len(rolls) + 1):
                    scene = scene._replace(rolls=rolls[:count])
                    yield Beat(battle, (), scene, _ROLL)
                if not _harms_next(entry, event):
                    scene, seconds = scene._replace(outcome=scene.target), _VERDICT
            case e.RanOver(unit, target, roll):
                victim = battle.units[target]
                rolls = (roll,) if roll else ()
                scene = Scene(battle.units[unit], victim.at, target=victim, rolls=rolls)
                seconds = _VERDICT
            case e.Harmed(unit) if scene:
                scene = scene._replace(outcome=after.units[unit])
                yield Beat(battle, (), scene._replace(flash=True), _FLASH)
                seconds = _VERDICT - _FLASH
            case e.SectorDecided():  # The field is seen as it was left, before the war goes on.
                yield Beat(battle, tuple(lines), scene, _ENDING)
                lines, scene = [], None
            case e.Harmed():
                seconds = _VERDICT
        yield Beat(after, tuple(lines), scene, seconds)
        battle = after


def _harms_next(entry: Entry, shot: e.Shot) -> bool:
    return any(a is shot and isinstance(b, e.Harmed) for a, b in pairwise(entry.events))


def _steps(battle: Battle, unit: Unit, path: tuple[Cell, ...]) -> Iterator[Beat]:
    for count, cell in enumerate(path[:-1]):
        if cell not in battle.occupants or not count:
            scene = Scene(unit, path[-1], path[:count])
            yield Beat(battle.with_units(unit.but(at=cell)), (), scene, _STEP)


def _aiming(battle: Battle, event: e.Attacked) -> Scene:
    attacker, weapon = battle.units[event.unit], battle.rules.weapons[event.weapon]
    volley = AimedAttack(battle, tuple(battle.units[target] for target in event.targets))
    return Scene(attacker, event.aim, weapon=weapon, volley=volley)
