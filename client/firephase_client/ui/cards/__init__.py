"""Units, objectives and dice as lines of text, for the battle screen and the pages alike."""
