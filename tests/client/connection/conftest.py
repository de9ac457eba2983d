import pytest

from tests.support.halls import Net


@pytest.fixture
async def net(tmp_path):
    async with Net(tmp_path / "data") as made:
        yield made
