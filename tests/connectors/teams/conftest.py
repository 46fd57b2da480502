import pytest

from tests.support.teams import Microsoft


@pytest.fixture
def microsoft():
    with Microsoft() as fake:
        yield fake
