import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from firephase.files.text import FileError
from firephase.files.writing import write_file
from tests.support.systems import needs_unix


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@needs_unix
def test_the_old_file_stands_when_the_new_one_does_not_fit(tmp_path):
    path = tmp_path / "record"
    path.write_bytes(b"sound")
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(FileError, match="record: cannot be written: File too large"):
            write_file(path, bytes(200))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"sound"}


@needs_unix
def test_a_private_file_and_its_new_folder_are_for_the_owner_alone(tmp_path):
    path = tmp_path / "seats" / "seat.json"
    write_file(path, b"token", private=True)
    assert (mode(path), mode(path.parent), path.read_bytes()) == (0o600, 0o700, b"token")


@needs_unix
def test_a_replaced_file_keeps_its_mode_and_the_links_to_it(tmp_path):
    path, link = tmp_path / "record", tmp_path / "latest"
    path.touch()
    path.chmod(0o640)
    link.symlink_to(path)
    write_file(link, b"new")
    assert (link.is_symlink(), mode(path), path.read_bytes()) == (True, 0o640, b"new")


@needs_unix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_bytes)
        write_file(pipe, b"through")
    assert (read.result(), pipe.is_fifo()) == (b"through", True)


def test_writers_at_once_leave_one_whole_file(tmp_path):
    path, texts = tmp_path / "settings", [bytes([n]) * 50_000 for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda text: write_file(path, text), texts))
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() in texts


@pytest.mark.parametrize("name", ["missing/record", ".", "nul\0", "x" * 300])
def test_a_place_that_cannot_hold_a_file_is_refused(tmp_path, name):
    with pytest.raises(FileError):
        write_file(tmp_path / name, b"")
