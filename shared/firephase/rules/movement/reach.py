"""`Reach` is in routes.py."""

from firephase.rules.movement.routes import Reach

__all__ = ["Reach"]
