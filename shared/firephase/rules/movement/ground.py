"""These are in surroundings.py."""

from firephase.rules.movement.surroundings import Passage, only_gets_off, passage
from firephase.rules.movement.surroundings import Surroundings as Ground

__all__ = ["Ground", "Passage", "only_gets_off", "passage"]
