"""Reading and writing the `skills` of a scenario or a campaign."""

from firephase.files.toml.nodes import Node
from firephase.files.toml.tables import Table
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset, Skill

MAX_SKILLS = 32
MOST_SKILLS_A_UNIT = 4

_LONGEST_NAME = 24
_DIALS = {"aim": 2, "dodge": 4, "move": 4}  # and the most that a skill may turn each
_MOST_ROUNDS = 9

Skills = dict[str, Skill]


def read_skills(root: Node, ruleset: Ruleset) -> Skills:
    """Returns the file's skills by their ids. Raises `FileError`."""
    listed = root.optional("skills", {}).items(MAX_SKILLS)
    return {key.id(): _skill(key.id(), table, ruleset) for key, table in listed}


def skill_table(skill: Skill) -> Table:
    """Returns the keys that `read_skills` reads back as this skill."""
    dials = {dial: getattr(skill, dial) for dial in (*_DIALS, "ammo")}
    name = skill.name != {"en": skill.id} and skill.name  # an id may be longer than a name
    return {key: value for key, value in ({"name": name} | dials).items() if value}


def _skill(skill_id: str, node: Node, ruleset: Ruleset) -> Skill:
    node.only("name", "ammo", *_DIALS)
    aim, dodge, move = (node.optional(dial, 0).integer(0, most) for dial, most in _DIALS.items())
    counted = [weapon.id for weapon in ruleset.weapons.values() if weapon.ammo is not None]
    hint = _("a skill adds rounds only to a weapon that counts them")
    ammo = {
        weapon.one_of(counted, "weapon", hint): rounds.integer(1, _MOST_ROUNDS)
        for weapon, rounds in node.optional("ammo", {}).items()
    }
    if not (aim or dodge or move or ammo):
        node.fail(_("a skill needs 'aim', 'dodge', 'move' or 'ammo'"))
    title = node.optional("name", {}).localised(_LONGEST_NAME)
    return Skill(skill_id, title or {"en": skill_id}, aim, dodge, move, ammo)
