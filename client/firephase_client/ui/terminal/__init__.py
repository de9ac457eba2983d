"""What stands between a real terminal and the screens, so that no screen needs to know of it."""
