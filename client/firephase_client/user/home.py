"""Where a user's battles, seats and settings are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """Returns the folder of all that this user stores."""
    if folder := os.environ.get("FIREPHASE_HOME"):
        return Path(folder)
    return user_data_path("firephase", appauthor=False)


def server_folder() -> Path:
    """Returns the folder of the battles that this user hosts."""
    return home() / "server"


def solo_folder() -> Path:
    """Returns the folder of the battles against a bot, and of hot-seat ones."""
    return home() / "solo"
