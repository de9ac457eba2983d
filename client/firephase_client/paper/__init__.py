"""The referee for the paper game, for the commands and the screen alike: a tape, and real dice."""
