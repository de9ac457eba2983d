"""Reaching a server, keeping a seat, and following a battle. Nothing here draws."""
