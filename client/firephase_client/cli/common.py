"""These have moved to `options`."""

from firephase_client.cli.group import app
from firephase_client.cli.options import (
    address_argument,
    battle_argument,
    complete_level,
    mission_option,
    name_option,
    rules_option,
    side_option,
)

__all__ = [
    "address_argument",
    "app",
    "battle_argument",
    "complete_level",
    "mission_option",
    "name_option",
    "rules_option",
    "side_option",
]
