"""Quick estimates of what units are worth and can do, shared by the bots and the win chance."""
