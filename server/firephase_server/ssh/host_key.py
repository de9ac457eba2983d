"""The key by which guests know this server again."""

import os
from pathlib import Path

import asyncssh

from firephase_server.store import StoreError


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made on first use. Raises `StoreError`."""
    path = folder / "ssh_host_key"
    try:
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise StoreError(f"{path}: {error}") from None
