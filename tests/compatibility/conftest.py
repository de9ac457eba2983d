from functools import cache

import pytest

from scripts.releases import HistoryMissing, install


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """Installs the release of a commit, once."""

    @cache
    def installed(commit):
        try:
            return install(tmp_path_factory.mktemp("release"), commit)
        except HistoryMissing as missing:
            pytest.skip(str(missing))

    return installed
