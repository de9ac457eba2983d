"""The battle screen: its parts, its modes, and what they draw."""
