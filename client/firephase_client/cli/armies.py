"""These have moved to `options`."""

from firephase_client.cli.options import own_army_option

__all__ = ["own_army_option"]
