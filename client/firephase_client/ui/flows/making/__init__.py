"""What a player makes himself: his shelf, the editor, and his own types of unit."""
