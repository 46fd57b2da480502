import pytest


@pytest.fixture
def extracting(monkeypatch):
    """As outside the tests, but with time enough for a busy machine."""
    monkeypatch.setenv("PROVISO_EXTRACTION", "true")
    monkeypatch.setenv("PROVISO_EXTRACTION_WAIT_SECONDS", "30")
