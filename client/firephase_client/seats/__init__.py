"""A player's seats on the disk, and what only their owner can check in a log."""
