"""Playing a battle, with no screen: the cursor, orders on their way, and playback."""
