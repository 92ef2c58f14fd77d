"""Decoding a file however it was saved, and splicing it so that its other bytes stay."""

import codecs
import os
import re
import stat
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from store.errors import TroddenError

MAX_BYTES = 128 * 1024 * 1024

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_MARKDOWN = (b"---", b"# ", b"##")
# Bytes that are not UTF-8 are kept as surrogates, and read as Windows-1252.
_STRAYS = {0xDC00 + b: bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(128, 256)}


class Unreadable(TroddenError):
    """A file that cannot be read as text. `cause` leaves out the path."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}.")
        self.cause = cause


class Edit(NamedTuple):
    """Replace `text[start:end]` of a `TextFile`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class TextFile:
    text: str  # with "\n" for every line end
    saved: str  # with the line ends and stray bytes of the file
    encoding: str = "utf-8"
    bom: bytes = b""


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """The bytes of an ordinary file. A missing one raises `FileNotFoundError`."""
    try:
        # Without O_NONBLOCK, opening a pipe waits for a writer for ever.
        flags = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
        descriptor = os.open(path, flags)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable(path, "it is not an ordinary file")
            if status.st_size > limit:
                size = f"{status.st_size / 2**20:,.0f} MB"
                raise Unreadable(path, f"at {size} it is over the limit of {limit // 2**20} MB")
            with open(descriptor, "rb", closefd=False) as file:
                return file.read()
        finally:
            os.close(descriptor)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Unreadable(path, (error.strerror or str(error)).lower()) from error


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, limit), path).text


def decode(data: bytes, path: Path) -> TextFile:
    bom, encoding = next((pair for pair in _BOMS if data.startswith(pair[0])), (b"", "utf-8"))
    head = data[:4096]
    # A file that opens as Markdown is text, whatever has been pasted into it further down.
    if not bom and not head.startswith(_MARKDOWN) and head.count(0) > max(1, len(head) // 8):
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    body = data[len(bom) :]
    try:
        text = saved = body.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            text = saved = _whole_characters(body, encoding, path)
        else:
            saved = body.decode("utf-8", "surrogateescape")
            text = saved.translate(_STRAYS)
            if not bom and len(saved) == len(body):  # not one UTF-8 sequence in it
                encoding = "cp1252"
    sample = "" if text[:3].encode().startswith(_MARKDOWN) else text[:4096]
    if len(re.findall("[\x00-\x08\x0e-\x1a\x1c-\x1f]", sample)) > max(8, len(sample) // 20):
        raise Unreadable(path, "it holds binary data, not text")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return TextFile(text, saved, encoding, bom)


def _whole_characters(body: bytes, encoding: str, path: Path) -> str:
    """The text of a file that was cut in the middle of its last character."""
    try:
        return codecs.getincrementaldecoder(encoding)().decode(body, final=False)
    except UnicodeDecodeError:
        raise Unreadable(path, f"it is neither UTF-8 nor valid {encoding.upper()}") from None


def splice(file: TextFile, edits: Iterable[Edit]) -> tuple[bytes, bool]:
    """The file's bytes after the edits, and whether it had to become UTF-8 to hold them."""
    saved = file.saved
    dropped: list[int] = []  # where `text` lacks the "\r" of a CRLF
    newline = "\n"
    if "\r" in saved:
        dropped = [m.start() - n for n, m in enumerate(re.finditer("\r\n", saved))]
        feeds = saved.count("\n")
        newline = "\r" if not feeds else "\r\n" if 2 * len(dropped) >= feeds else "\n"
    kept, added, position = [], [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        kept.append(saved[position : start + bisect_left(dropped, start)])
        text = text.replace("\n", newline)
        # After a lone "\r", a "\n" would join it as one line end.
        added.append("\r" + text if kept[-1][-1:] + text[:1] == "\r\n" else text)
        position = end + bisect_left(dropped, end)
    kept.append(saved[position:])
    joined = "".join(chain.from_iterable(zip(kept, [*added, ""], strict=True)))
    with suppress(UnicodeEncodeError):
        data = joined.encode(file.encoding, "surrogateescape")
        # In Windows-1252, a pair such as "Ã©" would read back as one UTF-8 character.
        if file.encoding != "cp1252" or len(data.decode("utf-8", "surrogateescape")) == len(data):
            return file.bom + data, False
    return joined.translate(_STRAYS).encode(), True


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
