"""The real entry point, run in this process, in a folder that holds `farm.toml`."""

import json
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from firephase_client.cli import main

FARM = Path(__file__).parents[1] / "data" / "farm-gate.toml"


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def firephase(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FIREPHASE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    shutil.copy(FARM, "farm.toml")

    def run(line: str) -> Run:
        monkeypatch.setattr(sys, "argv", ["firephase", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        code = ended.value.code or 0
        return Run(code, out, err) if isinstance(code, int) else Run(1, out, err + code)

    return run
