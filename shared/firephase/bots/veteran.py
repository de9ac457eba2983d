"""The bot that looks a move ahead."""

from firephase.bots.regular import RegularBot


class VeteranBot(RegularBot):
    pass
