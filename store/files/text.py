"""Decoding a file however it was saved, and splicing it so that its other bytes stay."""

import codecs
import io
import os
import re
import stat
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from store.errors import TroddenError

MAX_BYTES = 128 * 1024 * 1024  # of a journal
MAX_DOCUMENT_BYTES = 16 * 1024 * 1024
MAX_LINE_BYTES = 4 * 1024 * 1024
_PIECE = 1 << 20  # characters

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


@contextmanager
def open_ordinary(path: Path, limit: int) -> Iterator[BinaryIO]:
    """An ordinary file, to read. A missing one raises `FileNotFoundError`."""
    try:
        # Without O_NONBLOCK, opening a pipe waits for a writer for ever.
        flags = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
        descriptor = os.open(path, flags)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable(path, "it is not an ordinary file")
            if status.st_size > limit:
                raise Unreadable(path, _too_large(status.st_size, limit))
            with open(descriptor, "rb", closefd=False) as file:
                yield file
        finally:
            os.close(descriptor)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Unreadable(path, (error.strerror or str(error)).lower()) from error


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    with open_ordinary(path, limit) as file:
        return file.read()


def _too_large(size: int, limit: int) -> str:
    return f"at {size / 2**20:,.0f} MB it is over the limit of {limit // 2**20} MB"


def excess(data: bytes, limit: int = MAX_BYTES) -> str:
    """The limit that these bytes are past, if any."""
    if len(data) > limit:
        return _too_large(len(data), limit)
    start = 0
    while (end := start + MAX_LINE_BYTES + 1) <= len(data):
        # Leaping to the last line end within reach looks at almost nothing in an ordinary file.
        following = data.rfind(b"\n", start, end) + 1 or data.rfind(b"\r", start, end) + 1
        if not following:
            line = data.count(b"\n", 0, start) + 1
            return f"line {line} is longer than the limit of {MAX_LINE_BYTES // 2**20} MB"
        start = following
    return ""


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, limit), path).text


def read_parts(path: Path, limit: int = MAX_BYTES) -> Iterator[str]:
    """The text in one part or, if it is very large, in several that each start at a heading."""
    data, start = read_bytes(path, limit), 0
    while end := data.find(b"\n### ", start + MAX_DOCUMENT_BYTES) + 1:
        yield decode(data[start:end], path).text
        start = end
    yield decode(data[start:], path).text


def decode(data: bytes, path: Path) -> TextFile:
    if cause := excess(data):
        raise Unreadable(path, cause)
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
        if not feeds:
            newline = "\r"
        elif 2 * len(dropped) >= feeds:
            newline = "\r\n"
    ordered = sorted(edits, key=lambda edit: edit[:2])

    # In pieces: one emoji makes a text four bytes a character, and a copy of it all is costly.
    def pieces() -> Iterator[str]:
        position = 0
        for start, end, text in (*ordered, Edit(len(file.text), len(file.text), "")):
            stop, kept = start + bisect_left(dropped, start), ""
            for at in range(position, stop, _PIECE):
                kept = saved[at : min(at + _PIECE, stop)]
                yield kept
            text = text.replace("\n", newline)
            # After a lone "\r", a "\n" would join it as one line end.
            yield "\r" + text if kept[-1:] + text[:1] == "\r\n" else text
            position = end + bisect_left(dropped, end)

    with suppress(UnicodeEncodeError):
        buffer = io.BytesIO()
        buffer.writelines(piece.encode(file.encoding, "surrogateescape") for piece in pieces())
        data = buffer.getvalue()
        # In Windows-1252, a pair such as "Ã©" would read back as one UTF-8 character.
        if file.encoding != "cp1252" or len(data.decode("utf-8", "surrogateescape")) == len(data):
            return file.bom + data, False
    return b"".join(piece.translate(_STRAYS).encode() for piece in pieces()), True


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
