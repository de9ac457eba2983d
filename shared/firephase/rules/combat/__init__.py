"""Attacks, from the choice of a target to the last die, and healing."""
