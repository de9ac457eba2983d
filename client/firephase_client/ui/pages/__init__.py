"""The pages of the game, each built from the kit. A flow opens one and waits for its answer."""
