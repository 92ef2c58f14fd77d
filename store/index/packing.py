"""Values as the index stores them. Reading one back checks its type, and runs no code."""

import hashlib
import json
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_ENCODER = msgspec.json.Encoder(enc_hook=str)  # for paths


class Damaged(Exception):
    """The index holds something that was not put there."""


def pack(value: object) -> bytes | str:
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:  # half a surrogate pair, as in a file name that is not UTF-8
        return json.dumps(msgspec.to_builtins(value, enc_hook=str))


def digest(data: bytes | str) -> bytes:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).digest()[:8]


def unpack(data: bytes | str, expected_digest: bytes, kind: type[T]) -> T:
    if digest(data) != expected_digest:
        raise Damaged
    if isinstance(data, str):
        return msgspec.convert(json.loads(data), kind, dec_hook=_as_path)
    return msgspec.json.decode(data, type=kind, dec_hook=_as_path)


def _as_path(kind: type, text: str) -> Path:
    return Path(text)
