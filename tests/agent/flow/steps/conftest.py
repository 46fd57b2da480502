import pytest

from tests.support.chat_models import ScriptedModel


@pytest.fixture(scope="session")
def model_server():
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def model(model_server):
    model_server.script()
    return model_server
