import pytest

from tests.instructor.toy import Toy


@pytest.fixture
def toy(tmp_path, launcher):
    return Toy(tmp_path / "course", launcher)
