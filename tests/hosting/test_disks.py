"""Full and read-only disks: a small tmpfs, in a mount namespace of the test's own."""

import shlex
import subprocess

import pytest

from tests.support.processes import FIREPHASE, PATIENCE, one_line

UNSHARE = ("unshare", "--map-root-user", "--mount")
FILL = "cat /dev/zero > filler 2> /dev/null || true"
LOCK = "mount -o remount,ro,bind ."
OLD_STORE = "tests/formats/format-1/battles.sqlite"


@pytest.fixture
def on_small_disk(tmp_path, pytestconfig):
    """Runs shell lines in a folder of 1 MB, where `game` is the command."""
    (disk := tmp_path / "disk").mkdir()
    mount = f"mount -t tmpfs -o size=1m tmpfs {disk}"
    if subprocess.run([*UNSHARE, *mount.split()], capture_output=True).returncode:
        pytest.skip("mount namespaces are not allowed here")

    def run(*lines):
        game = f'game() {{ timeout {PATIENCE} {shlex.join(FIREPHASE)} "$@"; }}'
        old_store = f"OLD_STORE={shlex.quote(str(pytestconfig.rootpath / OLD_STORE))}"
        script = "\n".join((mount, f"cd {disk}", game, old_store, *lines))
        return subprocess.run([*UNSHARE, "sh", "-ec", script], capture_output=True, text=True)

    return run


@pytest.mark.parametrize("store", ["true", 'cp "$OLD_STORE" .'])
@pytest.mark.parametrize(
    ("fault", "cause"), [(FILL, "No space left on device"), (LOCK, "Read-only file system")]
)
def test_serve_names_what_is_wrong_with_its_folder(on_small_disk, store, fault, cause):
    assert one_line(on_small_disk(store, fault, "game serve --port 0 --data .")).endswith(cause)


def test_an_export_that_does_not_fit_leaves_the_old_record(on_small_disk):
    export = "game export yard yard.jsonl --data ../data"
    done = on_small_disk(
        'mkdir ../data; cp "$OLD_STORE" ../data',
        f"{export} > /dev/null",
        FILL,
        f"if {export}; then exit 9; fi",
        "ls -A",
        "game verify yard.jsonl",
    )
    assert done.stderr == "firephase: yard.jsonl: cannot be written: No space left on device\n"
    assert done.stdout.startswith("filler\nyard.jsonl\nThe record is sound")


def test_a_battle_is_exported_from_a_read_only_folder(on_small_disk, tmp_path):
    done = on_small_disk('cp "$OLD_STORE" .', LOCK, "game export yard ../yard.jsonl --data .")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "yard.jsonl").stat().st_size
