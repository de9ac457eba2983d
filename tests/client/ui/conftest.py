from contextlib import ExitStack

import pytest

from tests.support.screen import position


@pytest.fixture
def duel(tmp_path):
    file = tmp_path / "duel.toml"
    file.write_text(position("R steel-smg-gunner B5", "M steel-medic C7", "r empire-rifleman K5"))
    return file


@pytest.fixture
def window():
    """Starts a command on a pty, and ends it with the test."""
    pytest.importorskip("termios")
    from tests.support.pty import Emulated

    with ExitStack() as started:
        yield lambda *arguments, **more: started.enter_context(Emulated(*arguments, **more))


@pytest.fixture
def play(window, duel):
    """Starts a hot-seat battle on a pty."""

    def start(*options, **more):
        game = window("play", duel, "--against", "hotseat", *options, **more)
        game.sees("Arrows pick")
        return game

    return start
