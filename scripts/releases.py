"""The earlier releases, taken from git's history, to test and to measure today's code against."""

import io
import subprocess
import sysconfig
import venv
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

FIRST, SECOND, LAST = "a5a82e9", "314c9f6", "5ae2491"

_REPOSITORY = Path(__file__).parents[1]
_PACKAGE_FOLDERS = ("shared", "server", "client")
_COMMAND = """\
#!{python}
import sys
from firephase_client.cli import main
sys.exit(main())
"""


class HistoryMissing(Exception):
    """There is no git, or the release is not in its history, as in a shallow clone."""


class Release(NamedTuple):
    """The folder of its files, a `python` that imports its packages, and its command."""

    source: Path
    python: Path
    firephase: Path


def install(folder: Path, commit: str) -> Release:
    """Sets the release up in `folder`, with today's interpreter and dependencies.

    It needs no network. Raises `HistoryMissing`.
    """
    source, environment = folder / "source", folder / "venv"
    ZipFile(io.BytesIO(_archive(commit))).extractall(source)
    venv.create(environment, symlinks=True)
    # The release comes first on the path, so its packages hide today's.
    paths = [*(source / name for name in _PACKAGE_FOLDERS), sysconfig.get_path("purelib")]
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
    (packages / "release.pth").write_text("".join(f"{path}\n" for path in paths))
    release = Release(source, environment / "bin/python", environment / "bin/firephase")
    release.firephase.write_text(_COMMAND.format(python=release.python))
    release.firephase.chmod(0o755)
    return release


def _archive(commit: str) -> bytes:
    command = ["git", "archive", "--format=zip", "-0", commit]
    try:
        return subprocess.run(command, cwd=_REPOSITORY, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise HistoryMissing(f"commit {commit} is not in git's history here") from error
