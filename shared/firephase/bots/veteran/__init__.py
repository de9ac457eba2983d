"""The level `veteran`, which adds the enemy's next move to the regular's view."""
