import pytest

from scripts.first_release import HistoryMissing, install


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    try:
        return install(tmp_path_factory.mktemp("first-release"))
    except HistoryMissing as missing:
        pytest.skip(str(missing))
