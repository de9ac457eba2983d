"""`cheapest` is in routes.py."""

from firephase.rules.movement.routes import cheapest

__all__ = ["cheapest"]
