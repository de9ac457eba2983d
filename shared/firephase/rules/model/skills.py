"""A skill: what one man does better than others of his type."""

from msgspec import Struct

from firephase.rules.model.ruleset import Kind, Localised, Ruleset, UnitType


class Skill(Struct, frozen=True):
    """It turns dials that the rules already have, and so needs no rule of its own."""

    id: str
    name: Localised
    aim: int = 0  # levels of accuracy
    dodge: int = 0  # off the roll that he needs
    move: int = 0  # points
    ammo: dict[str, int] = {}  # rounds, by weapon

    def helps(self, rules: Ruleset, kind: UnitType) -> bool:
        """Tells whether it would change anything for a unit of the type."""
        kinds = {rules.weapons[weapon].kind for weapon in kind.weapons}
        return bool(
            (self.aim and kinds & {Kind.AIMED, Kind.MACHINE_GUN})
            or (self.dodge and not kind.is_vehicle)
            or (self.move and kind.move)
            or self.ammo.keys() & kind.weapons.keys()
        )
