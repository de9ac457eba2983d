"""Marks for tests that cannot run on Windows."""

import sys

import pytest

UNIX = sys.platform != "win32"

needs_unix = pytest.mark.skipif(not UNIX, reason="it needs Unix's signals, modes or terminals")
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="processes are counted in /proc")
