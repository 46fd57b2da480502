import pytest

from tests.support.model_server import ModelServer


@pytest.fixture
def server():
    server = ModelServer()
    yield server
    server.stop()


@pytest.fixture
def with_models(new_site, monkeypatch):
    """Another process on a site's stores, or on new ones, with these settings of the models."""

    def create(site=None, **settings):
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(f"PROVISO_{name.upper()}", value)
            return new_site(**site.settings) if site else new_site()

    return create
