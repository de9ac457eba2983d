"""The server: it alone holds each battle, checks every order and keeps the log."""

import logging

# Inside the game's own process, a stray line on the terminal would spoil the screen.
for _name in (__name__, "websockets.server"):
    logging.getLogger(_name).addHandler(logging.NullHandler())
