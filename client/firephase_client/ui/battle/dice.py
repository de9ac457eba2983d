"""Moved to `ui.cards.dice`."""

from firephase_client.ui.cards.dice import row_line, totals_line

__all__ = ["row_line", "totals_line"]
