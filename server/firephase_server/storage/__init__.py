"""Battles on the disk, in SQLite."""
