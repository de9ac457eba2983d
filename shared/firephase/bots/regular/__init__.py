"""The level `regular`, on which the higher levels build."""
