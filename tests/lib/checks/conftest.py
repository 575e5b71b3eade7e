import pytest

from logitlab.checks import examples


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(examples, "_seen", {})
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)
