import pytest

from tests.support.browser import chromium
from tests.support.console import Visitor, console_library, replica


@pytest.fixture(scope="module")
def house(module_site):
    return module_site(console_library())


@pytest.fixture(scope="module")
def app(house):
    return replica(house)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visitor(app, house):
    return lambda person, *roles: Visitor(app).sign_in(house, person, *roles)
