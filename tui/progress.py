"""Work off the main thread that says so if it takes long."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
AFTER_SECONDS = 0.4


async def counted(work: Callable[[], T], show: Callable[[str], object]) -> T:
    """Run `work` in a thread. `show` is called with a count of seconds, and with "" at the end."""
    task = asyncio.create_task(asyncio.to_thread(work))
    await asyncio.wait([task], timeout=AFTER_SECONDS)
    seconds = 0
    while not task.done():
        seconds += 1
        show(f"◌ working… {seconds} s")
        await asyncio.wait([task], timeout=1)
    show("")
    return task.result()
