import gc
import os

import pytest

from firephase.locales import set_language
from tests.support.machines import machines  # noqa: F401
from tests.support.processes import Processes
from tests.support.servers import Net

collect_ignore = ["browser"]  # those need Chromium: `make browser`

# Textual reads this as it loads. A key on a page waits for a frame, and it draws 60 a second.
os.environ["TEXTUAL_FPS"] = "1000"


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """More workers than cores, since a test spends a fifth of its time waiting."""
    return (yield) + 2


def pytest_collection_finish():
    """Spares each garbage collection the modules and tests that are loaded by now."""
    gc.freeze()


def pytest_runtest_setup():
    """Makes collections rare again, since a command that ran in this process sets its own pace."""
    gc.set_threshold(50_000, 50, 100)


@pytest.fixture(autouse=True)
def clean_user(tmp_path, monkeypatch):
    """Each test is a new user, who reads English, on a true-colour terminal."""
    monkeypatch.setenv("FIREPHASE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("FIREPHASE_NO_DISCOVERY", "1")  # but for tests in their own namespaces
    for variable in ("NO_COLOR", "FIREPHASE_PASSWORD", "FIREPHASE_BATTLE_PASSWORD", "TEXTUAL_FPS"):
        monkeypatch.delenv(variable, raising=False)
    set_language("en")


@pytest.fixture
async def net(tmp_path):
    async with Net(tmp_path / "data") as made:
        yield made


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started
