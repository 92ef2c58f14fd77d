"""Keys, one at a time and in order.

Textual hands each key to the focused widget without waiting for the one before, so in a burst,
such as "/q" over a slow link, the "q" would miss the filter and quit.
"""

import asyncio
import time
from collections import deque
from functools import partial

from textual import events
from textual.app import App
from textual.message import Message
from textual.timer import Timer

_RETRY_SECONDS = 0.01  # between tries of a key that is held back
_LOST_SECONDS = 0.5  # after this, a key that has not been reported counts as handled
_QUIET_SECONDS = 0.12


class KeyHandled(Message):
    """Follows a key from the focused widget up to the app, and so arrives when it is done."""

    def __init__(self, turn: int, last: bool = False) -> None:
        super().__init__()
        self.turn = turn
        self.last = last


class OrderlyApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self.last_key = 0.0  # when it came, by the monotonic clock
        self._keys: deque[events.Key | events.Paste] = deque()
        self._turn = 0  # goes up with each key, so that a late report can be ignored
        self._key_timer: Timer | None = None

    async def wait_for_pause(self) -> None:
        """Wait for a pause in the typing, so that background work does not delay a key."""
        await asyncio.sleep(0.001)
        while time.monotonic() < self.last_key + _QUIET_SECONDS:
            await asyncio.sleep(self.last_key + _QUIET_SECONDS - time.monotonic())

    def must_wait(self, key: str) -> bool:
        """Whether the next key, and so every key after it, must wait. A paste has no name."""
        return False

    def is_stale(self, key: events.Key) -> bool:
        """Whether a key that has waited no longer means what it did."""
        return False

    @property
    def is_handling_keys(self) -> bool:
        return self._key_timer is not None

    @property
    def _next_key_is_held(self) -> bool:
        return bool(self._keys) and self.must_wait(_name(self._keys[0]))

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif _name(event) == "ctrl+q" and self._next_key_is_held:
            self.exit()  # whatever the others are waiting for
        else:
            self.last_key = time.monotonic()
            self._keys.append(event)
            if not self.is_handling_keys:
                await self._next_key(self._turn)

    async def on_key_handled(self, message: KeyHandled) -> None:
        if message.last:
            await self._next_key(message.turn)
        elif self.screen_stack:  # once more, behind whatever the key's action has posted
            (self.focused or self.screen).post_message(KeyHandled(message.turn, last=True))

    async def _next_key(self, finished_turn: int) -> None:
        if finished_turn != self._turn:  # a timer and a message may both report the same key
            return
        self._turn += 1
        turn = self._turn
        if self._key_timer:
            self._key_timer.stop()
            self._key_timer = None
        while self._keys and isinstance(self._keys[0], events.Key) and self.is_stale(self._keys[0]):
            self._keys.popleft()
        if self._next_key_is_held:
            self._key_timer = self.set_timer(_RETRY_SECONDS, partial(self._next_key, turn))
        elif self._keys and self.screen_stack:
            receiver = self.focused or self.screen
            await super().on_event(self._keys.popleft())
            # If the key closes its widget, the message is lost with it.
            self._key_timer = self.set_timer(_LOST_SECONDS, partial(self._next_key, turn))
            self.screen.call_later(receiver.post_message, KeyHandled(turn))


def _name(event: events.Key | events.Paste) -> str:
    return event.key if isinstance(event, events.Key) else ""
