"""A large file that is no record is refused at its header, before it can fill the memory."""

import subprocess
import sys
from random import Random

import pytest

from firephase.protocol.records import MAX_BYTES
from tests.support.processes import FIREPHASE

resource = pytest.importorskip("resource")

JUNK = {
    "short lines": b"1\n" * 512,
    "one line": b"[1," * 341 + b" ",
    "any bytes": Random(1).randbytes(1024).replace(b"\0", b"x"),
}


def allow_less_memory_than_the_file_has_bytes():
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
@pytest.mark.parametrize("kind", JUNK)
def test_verify_refuses_it_at_the_header(tmp_path, kind):
    (file := tmp_path / "junk.jsonl").write_bytes(JUNK[kind] * (MAX_BYTES // 1024))
    done = subprocess.run(
        (*FIREPHASE, "verify", file),
        capture_output=True,
        text=True,
        preexec_fn=allow_less_memory_than_the_file_has_bytes,
    )
    file.unlink()
    assert done.returncode == 1
    assert done.stderr.startswith(f"firephase: {file}: line 1: not "), done.stderr
