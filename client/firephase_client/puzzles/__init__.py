"""Solving the game's puzzles: one attempt as it is played, and the player's progress."""
