"""One shot after another at a real table: what the Referee page shows, with no widget in it."""

from firephase.rules.model.ruleset import Ruleset
from firephase_client.paper import rolls
from firephase_client.paper.lengths import distance_words, parse_distance, parse_scale, ruler
from firephase_client.paper.shot import NoShot, Setup, TableShot, outcome_words, table_shot


class Refereeing:
    """The shot as it is set up, or the `fault` with it, and the dice thrown so far."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.shot: TableShot | None = None
        self.distance = ""  # in words
        self.fault = ""
        self.throws: list[rolls.Throw] = []

    def set_up(self, setup: Setup, distance: str, scale: str) -> None:
        """Sets up a shot at the typed distance. If it is another shot, the dice are dropped."""
        before, self.shot, self.fault, self.distance = self.shot, None, "", ""
        try:
            if distance:
                length, width = parse_distance(distance), parse_scale(scale)
                setup = setup._replace(distance=ruler(length.cells(width)))
                self.distance = distance_words(length, width)
                self.shot = table_shot(self.rules, setup)
        except (ValueError, NoShot) as error:
            self.fault = str(error)
        if self.shot != before:
            self.throws = []

    @property
    def due(self) -> rolls.ShotRoll | None:
        """Returns the roll to ask for."""
        return rolls.next_roll(self.shot.plan, rolls.dice_in(self.throws)) if self.shot else None

    @property
    def made(self) -> list[tuple[rolls.ShotRoll, rolls.Throw]]:
        """Returns the rolls so far, each with what was typed for it."""
        made = rolls.rolls_made(self.shot.plan, rolls.dice_in(self.throws)) if self.shot else []
        return list(zip(made, self.throws, strict=True))

    @property
    def outcome(self) -> list[str]:
        """Returns what to mark on the table, once no roll is due."""
        if not self.shot or self.due:
            return []
        return outcome_words(self.shot, self.shot.resolve(rolls.dice_in(self.throws)))

    def throw(self, typed: str) -> None:
        """Takes the dice for the roll that is due. Raises `ValueError`."""
        if due := self.due:
            self.throws.append(rolls.parse_throw(typed, len(due.roll.dice)))
