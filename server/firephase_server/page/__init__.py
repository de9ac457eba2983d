"""The page for spectators, and its feed, on the game's own port."""
