"""The first `make play`, and what pip is asked for, on machines that are not like ours."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
# Each runs the real Python's `-c`, and only pretends to `-m venv`, which takes seconds.
PYTHON = """#!/bin/sh
if [ "$1" = -c ]; then exec {real} -c "import sys; sys.version_info = {version}; $2"; fi
mkdir -p .venv/bin; cp "$0" .venv/bin/python; {then}
"""


@pytest.fixture
def make(tmp_path):
    """Makes the environment in a clone, on a machine that has only these Pythons."""
    (tmp_path / "scripts").mkdir()
    (tools := tmp_path / "bin").mkdir()
    for name in ("Makefile", "scripts/make_venv.sh"):
        shutil.copy(ROOT / name, tmp_path / name)
    for name in ("make", "sh", "rm", "mkdir", "cp", "touch"):
        (tools / name).symlink_to(shutil.which(name))

    def run(pythons, then='cp "$0" .venv/bin/pip'):
        for name, version in pythons.items():
            (tools / name).write_text(
                PYTHON.format(real=sys.executable, version=version, then=then)
            )
            (tools / name).chmod(0o755)
        command, variables = ["make", ".venv/.python"], {"PATH": str(tools)}
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)

    return run


def test_a_newer_python_is_found_and_replaces_an_old_one_s_environment(make, tmp_path):
    make({"python3": (3, 9)})
    subprocess.run([tmp_path / "bin/python3", "-m", "venv"], cwd=tmp_path, check=True)
    assert make({"python3.12": (3, 12)}).returncode == 0
    assert "(3, 12)" in (tmp_path / ".venv/bin/python").read_text()


@pytest.mark.parametrize(
    ("version", "need"), [((3, 9), "Python 3.11 or later"), ((3, 11), "install python3-venv")]
)
def test_one_line_says_what_is_needed_and_nothing_is_left(make, tmp_path, version, need):
    done = make({"python3": version}, then="exit 1")
    ours, _makes_own = done.stderr.splitlines()
    assert need in ours
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(("machine", "capped"), [("x86_64", True), ("arm64", False)])
def test_an_intel_mac_gets_a_cryptography_that_has_a_wheel(machine, capped):
    asked = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pinned = (ROOT / "constraints.txt").read_text().splitlines()
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    for lines in (asked, pinned):
        needs = [Requirement(line) for line in lines if line.startswith("cryptography")]
        limits = [need.specifier for need in needs if need.marker and need.marker.evaluate(mac)]
        assert any("48.0.1" in limit and "49.0.0" not in limit for limit in limits) == capped
