import pytest

from tests.scenes import SCENES, staged


@pytest.mark.parametrize("size", [(120, 36), (80, 24)], ids=["120x36", "80x24"])
@pytest.mark.parametrize("name", SCENES)
def test_scene(snap_compare, name, size):
    with staged(name) as (app, act):
        assert snap_compare(app, terminal_size=size, run_before=act)
