"""The key by which guests know this server again."""

from pathlib import Path

import asyncssh

from firephase.files.text import FileError
from firephase.files.writing import write_file


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made on first use. Raises `FileError`."""
    path = folder / "ssh_host_key"
    if not path.exists():
        key = asyncssh.generate_private_key("ssh-ed25519")
        write_file(path, key.export_private_key(), private=True)
    try:
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise FileError(str(path), "", str(error.strerror)) from None
    except ValueError as error:
        raise FileError(str(path), "", str(error)) from None
