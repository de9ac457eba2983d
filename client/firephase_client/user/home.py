"""Where a user's battles, seats and settings are kept."""

import os
from pathlib import Path


def home() -> Path:
    """The folder of all that this user stores."""
    if folder := os.environ.get("FIREPHASE_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("firephase", appauthor=False)


def server_folder() -> Path:
    """Of the battles that this user hosts."""
    return home() / "server"


def solo_folder() -> Path:
    """Of battles against a bot, and hot-seat ones."""
    return home() / "solo"
