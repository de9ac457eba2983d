"""Reading TOML so that errors name their place, and editing it so that comments stay."""
