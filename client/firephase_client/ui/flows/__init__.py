"""The ways through the screens, each written as a coroutine that waits for the user."""
