"""Moved to `ui.cards.units`."""

from firephase_client.ui.cards.units import roster

__all__ = ["roster"]
