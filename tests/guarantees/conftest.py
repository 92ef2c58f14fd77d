import pytest

from tests.guarantees.kept import unpack


@pytest.fixture
def kept(tmp_path):
    return unpack(tmp_path / "kept")
