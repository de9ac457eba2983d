"""Moved to `ui.cards.objectives`."""

from firephase_client.ui.cards.objectives import objective_lines, terms

__all__ = ["objective_lines", "terms"]
