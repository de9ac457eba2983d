"""All of this user's battles, here and on any server, with no screen in it."""
