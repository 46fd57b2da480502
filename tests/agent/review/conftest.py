import pytest


@pytest.fixture(autouse=True)
def own_proposals(without_extraction):
    """These tests say themselves what is proposed, and when."""
