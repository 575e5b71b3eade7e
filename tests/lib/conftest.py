import warnings

import pytest

import logitlab as lib


@pytest.fixture
def mroz():
    return lib.datasets.load("mroz")


@pytest.fixture
def homes():
    return lib.datasets.load("homeownership")


@pytest.fixture
def quiet():
    """Fail on any warning: students would see it in their notebooks."""
    with warnings.catch_warnings(action="error"):
        yield
