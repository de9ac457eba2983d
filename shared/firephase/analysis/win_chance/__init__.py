"""The chance that a side wins from a position."""
