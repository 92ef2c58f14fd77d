"""Work off the main thread that says so if it takes long."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import TypeVar

T = TypeVar("T")
AFTER_SECONDS = 0.4


async def counted(work: Callable[[], T], show: Callable[[str], object]) -> T:
    """`show` is given words to show while the work goes on, and nothing once it has ended."""
    task = asyncio.ensure_future(asyncio.to_thread(work))
    for turn in count():
        done, _ = await asyncio.wait([task], timeout=1 if turn else AFTER_SECONDS)
        if done:
            break
        show(f"◌ working… {turn + 1} s")
    show("")
    return task.result()
