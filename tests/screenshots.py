"""Draw screenshots/*.svg from the real app: `make screenshots`."""

import asyncio
import os
import tempfile
import time

from tests.helpers import CHECKOUT
from tests.scenes import SCENES, staged


async def draw(name):
    with staged(name) as (app, act):
        async with app.run_test(size=(120, 32)) as pilot:
            await act(pilot)
            svg = app.export_screenshot(simplify=True)
    (CHECKOUT / "screenshots" / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    for scene in SCENES:
        with tempfile.TemporaryDirectory() as folder:
            home = os.path.realpath(folder)
            os.environ.update(HOME=home, XDG_CONFIG_HOME=home, XDG_STATE_HOME=home, TZ="UTC")
            time.tzset()
            asyncio.run(draw(scene))
