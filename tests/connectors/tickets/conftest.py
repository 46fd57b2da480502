import pytest

from tests.support.desks_office import Office


@pytest.fixture
def office(request, new_site, monkeypatch):
    """Parametrize it indirectly with the class of a fake desk."""
    with request.param() as fake:
        for name, value in fake.variables.items():
            monkeypatch.setenv(name, value)
        yield Office(new_site(**fake.settings), fake)
