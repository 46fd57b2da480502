import pytest


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setenv("PROVISO_OCR", "false")
