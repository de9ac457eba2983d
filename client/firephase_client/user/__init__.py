"""A user's own folder: his settings, shelf and armies, and saving files."""
