"""These have moved to `options`."""

from firephase_client.cli.options import HouseRules, house_rules_option

__all__ = ["HouseRules", "house_rules_option"]
