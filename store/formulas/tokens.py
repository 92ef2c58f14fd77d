"""Reading a formula token by token, as TeX does."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

MAX_DEPTH = 30
ROW_SPACING = re.compile(r"\[[\d.]+[a-z]{2}\]")  # after a line break

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.S)


class Malformed(Exception):
    """The formula cannot be understood, so it is better left as it was typed."""


class Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self.depth = 0

    def peek(self) -> str:
        match = _TOKEN.match(self.source, self.position)
        return match[0] if match else ""

    def take(self) -> str:
        token = self.peek()
        self.position += len(token)
        return token

    def take_word(self) -> str:
        """The next token that is not a space. There must be one."""
        token = self.take()
        if token.isspace():
            token = self.take()
        if not token:
            raise Malformed
        return token

    def skip(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.source, self.position)
        if not match:
            return ""
        self.position = match.end()
        return match[0]

    def verbatim(self) -> str:
        """The next argument as typed, without its braces."""
        token = self.take_word()
        if token != "{":
            return token
        start = self.position
        depth = 1
        while depth:
            token = self.take_word()
            if token == "{":
                depth += 1
            elif token == "}":
                depth -= 1
        return self.source[start : self.position - 1]

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Malformed
        yield
        self.depth -= 1
