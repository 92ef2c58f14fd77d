"""Reading one checkpoint: Markdown, JSON or YAML, in whatever shape its writer chose."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from store.checkpoints.checkpoint import HEADER, PROSE, SECTIONS, Checkpoint
from store.checkpoints.meanings import meaning, read_status
from store.files import front_matter, times
from store.files.documents import Document, read_document
from store.files.json_files import parse_json
from store.files.markdown import dedent_value, headings
from store.files.text import Unreadable
from store.words import one_line

# Each field's values, in the order found: texts for prose and facts, items for lists.
Found = dict[str, list[str]]

_LABELLED = re.compile(r"^(?:[-*>] +)?[*_]*([^\W\d_][^\n:*]{0,30}?)[*_]*[:：][*_]* *(\S.*)$", re.M)
_ITEM = re.compile(r"^ ?(?:[-*+•]|\d{1,4}[.)]) +(?:\[([ xX])\] +)?", re.M)
_TITLE_PREFIX = re.compile(
    r"(?i)^\W*(?:\w+ )?(?:checkpoint|체크포인트|检查点)\s*(?:[:：]|[-–—]\s)\s*"
)
_DATE_IN_NAME = re.compile(
    r"(20\d\d)[-_]?(\d\d)[-_]?(\d\d)(?:[T_ -]?(\d\d)[-_:h]?(\d\d)(?:[-_:]?(\d\d))?(Z)?)?(?!\d)"
)
_MAX_DEPTH = 6


def read_checkpoint(document: Document, key: str) -> Checkpoint:
    path, found, fault = document.path, Found(), ""
    try:
        text = read_document(path)
        if not text.strip():
            fault = "it is empty"
        elif path.suffix.lower() == ".json":
            _from_data(parse_json(text, path), found)
        elif path.suffix.lower() in (".yaml", ".yml"):
            _from_data(front_matter.load_yaml(text), found)
        else:
            _from_markdown(text, found)
    except Unreadable as error:
        fault = error.cause
    except ValueError as error:
        fault = str(error)
    fields: dict[str, Any] = {
        name: tuple(values) if name in SECTIONS and name not in PROSE else values[0]
        for name, values in found.items()
        if values
    }
    spelled = (times.time_or_none(value) for value in found.get("created", ()))
    fields |= {
        "id": fields.get("id") or key,
        "title": one_line(fields.get("title", "")) or path.stem,
        "created": next(filter(None, spelled), None) or _time_in_name(key),
        "status": read_status(fields.get("status", "")),
    }
    modified, size = (document.stamp.modified_ns, document.stamp.size) if document.stamp else (0, 0)
    return Checkpoint(path, key, modified_ns=modified, size=size, fault=fault, **fields)


def _time_in_name(name: str) -> datetime | None:
    if match := re.search(r"(?<!\d)1\d{9}(\d{3})?(?!\d)", name):
        return times.time_or_none(match[0])
    if match := _DATE_IN_NAME.search(name):
        year, month, day, hour, minute, second, zone = match.groups("")
        date = f"{year}-{month}-{day}"
        clock = f"T{hour}:{minute}:{second or '00'}{zone}" if hour else ""
        return times.time_or_none(date + clock) or times.time_or_none(date)
    return None


def _from_markdown(text: str, found: Found) -> None:
    metadata, body = front_matter.split(text)
    marks = headings(body)
    titled = bool(marks) and (marks[0].level == 1 or _TITLE_PREFIX.match(marks[0].title))
    parts = marks[1:] if titled else marks
    if titled:
        found["title"] = [_TITLE_PREFIX.sub("", marks[0].title)]
    head = body[marks[0].end if titled else 0 : parts[0].start if parts else None]
    for label, value in _LABELLED.findall(head):
        if name := meaning(label):
            found.setdefault(name, []).append(value.strip())
    ours = "writer" in found
    above: list[tuple[int, str]] = []  # the meaning of each heading that this one lies under
    for heading, end in zip(parts, [*(h.start for h in parts[1:]), len(body)], strict=False):
        above = [pair for pair in above if pair[0] < heading.level]
        name = meaning(heading.title)
        name = name if name in SECTIONS else above[-1][1] if above else ""
        above.append((heading.level, name))
        if name and (section := body[heading.end : end].strip("\n")):
            _add_section(name, section, found, ours)
    _from_data(metadata, found)


def _add_section(name: str, text: str, found: Found, ours: bool) -> None:
    if name in PROSE:
        lines = text.strip().split("\n")
        quoted = all(line.startswith(">") for line in lines)
        value = "\n".join(line[2:] for line in lines) if quoted else text.strip()
        found.setdefault(name, []).append(value)
        return
    for box, item in _items(text, ours):
        # A box says more than the heading above it.
        task = name in ("pending", "completed") and box
        target = ("pending" if box == " " else "completed") if task else name
        found.setdefault(target, []).append(item)


def _items(text: str, ours: bool) -> Iterator[tuple[str, str]]:
    starts = list(_ITEM.finditer(text))
    for match, end in zip(starts, [*(m.start() for m in starts[1:]), len(text)], strict=False):
        item = text[match.end() : end]
        yield (
            match[1] or "",
            dedent_value(item) if ours else one_line(re.split(r"\n\n(?=\S)", item)[0]),
        )
    if starts:
        return
    rows = [line.strip("| ") for line in text.split("\n") if line.startswith("|")][2:]
    for row in rows:
        yield "", ": ".join(filter(None, (cell.strip() for cell in row.split("|"))))
    if not rows and not re.fullmatch(r"(?i)\W*(none|n/a|nothing|-+)?\W*", text):
        yield "", one_line(text)


def _from_data(data: object, found: Found, depth: int = 0) -> None:
    if not isinstance(data, dict) or depth > _MAX_DEPTH:
        return
    for key, value in sorted(data.items(), key=lambda item: isinstance(item[1], dict)):
        name = meaning(str(key))
        if isinstance(value, dict):
            _from_data(value, found, depth + 1)
        elif isinstance(value, list) and name in SECTIONS:
            name = "pending" if name == "next_step" else name
            items = [item for each in value if (item := _as_text(each))]
            known = found.setdefault(name, [])
            known += ["\n".join(items)] if name in PROSE else [i for i in items if i not in known]
        elif (isinstance(value, str) and value.strip() and name) or (
            name in HEADER and isinstance(value, int | float)
        ):
            found.setdefault(name, []).append(str(value).strip())


def _as_text(item: object) -> str:
    if isinstance(item, dict):
        return ": ".join(value for value in item.values() if isinstance(value, str))
    return item.strip() if isinstance(item, str) else ""
