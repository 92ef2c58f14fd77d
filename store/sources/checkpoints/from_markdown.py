"""Finding a checkpoint's fields in another tool's Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from store.files.markdown import Heading, headings, verbatim_spans, within
from store.sources.checkpoints.checkpoint import PROSE, SECTIONS
from store.sources.checkpoints.items import (
    BULLET,
    Found,
    add,
    fill_gaps,
    items,
    listed,
    marked,
    tables,
    without_code,
)
from store.sources.checkpoints.meanings import IGNORED, meaning, words_of

_BOLD, _PLAIN = 7, 8  # the levels of lines that only act as headings
# A line with === or --- below it.
_UNDERLINED = re.compile(
    r"(?m)(?:\A|(?<=\n\n))(?![-*+>#|] |\d+\. )(\S[^\n]{0,99})\n(={3,}|-{3,}) *$"
)
_ACTS_AS_HEADING = re.compile(
    r"(?m)^(?:[^\w\s*|>#+-]{1,3} )?"  # an emoji
    r"(?:(?:\*\*|__)(?P<bold>[^*\n]{1,80})(?:\*\*|__)(?: \(.*\))?[:：]?"  # **Next steps**
    r"|(?P<plain>\w[^\n:：]{0,40})[:：]"  # Next steps:
    r"|(?P<capitals>[A-Z][A-Z' -]{2,40})"  # NEXT STEPS
    # "- Next steps:", with a list inside it
    r"|[-*] [*_]*(?P<bullet>\w[^\n:：*]{0,30})[*_]*[:：][*_]*(?= *\n[ \t]+[-*\d])) *$"
)
# "Label: value", with any bullet or emphasis.
_LABELLED = re.compile(r"\W*([^\W\d_][^:：*]{0,30}?)[*_]* ?[:：](?:[*_]+(?=\s))?\s*(\S.*)")
_BETWEEN_LABELS = re.compile(r"\n| [|·•] | (?=\*\*[^*\n]{1,30}(?::\*\*|\*\*:))|<br ?/?>")
_CHECKPOINT = r"(?:check ?point|hand-?off|체크포인트|检查点|チェックポイント)"
_TITLE_PREFIX = re.compile(rf"(?i)^\W*(?:\w+ ){{0,2}}{_CHECKPOINT}\s*(?:[:：]|[-–—|]\s|$)\s*")
_ABOUT = re.compile(
    r"meta|info|detail|overview|summary|context|session|status|state|header|정보|信息"
)
_NUMBERED = re.compile(r"(?i)\W*(?:\d+[.)]|(?:step|task) \d+[:.]) +")


@dataclass(frozen=True)
class _Part:
    level: int
    title: str
    text: str  # up to the next heading of any kind
    whole: str  # up to the next real heading


def from_markdown(body: str, found: Found) -> None:
    parts = _parts(body)
    head = parts.pop(0).text
    if parts and _is_title(parts):
        title = parts.pop(0)
        head += title.text
        found.setdefault("heading", []).append(title.title)
        found.setdefault("title", []).append(_TITLE_PREFIX.sub("", title.title.strip("*# ")))
    _read_labels(head, found)
    spare: Found = {}  # used only for what no heading or label gives
    _read_boxes(head, spare)
    above: list[tuple[int, str]] = []  # the meaning of each heading that this one lies under
    for part in parts:
        above = [pair for pair in above if pair[0] < part.level]
        level, inherited = above[-1] if above else (0, "")
        own = _meaning_under(part, inherited)
        if part.level >= _BOLD > level and inherited in PROSE and own in ("", inherited):
            continue  # it is in the text already
        if part.level > level >= _BOLD:
            inherited = ""  # a line in bold passes nothing down to a plain one
        name = own or inherited
        above.append((part.level, name))
        if name in PROSE:
            found.setdefault(name, []).append(_unquoted(part.whole))
            if name == "next_step" and "next" in part.title.lower():
                for item in listed(without_code(part.text)):
                    add(spare, "pending", item)
        elif name in SECTIONS:
            _read_list(part, name, bool(own), found)
        elif name != IGNORED:
            _read_unknown_section(part, found, spare)
    # A date may stand anywhere, such as in a footer.
    _read_labels(body[-600:], spare, ("created", "updated"))
    fill_gaps(found, spare)


def _parts(body: str) -> list[_Part]:
    """The text before the first heading, and then each heading's."""
    marks = sorted([*headings(body), *_acting_headings(body)], key=lambda heading: -heading.start)
    parts = []
    end = real_end = len(body)
    for mark in marks:
        text = whole = body[mark.end : end]
        if mark.level < _BOLD:
            whole = body[mark.end : real_end]
            real_end = mark.start
        parts.append(_Part(mark.level, mark.title, text, whole))
        end = mark.start
    return [_Part(0, "", body[:end], ""), *reversed(parts)]


def _acting_headings(body: str) -> list[Heading]:
    """The lines that do the work of a heading without a "#"."""
    found = {}
    for match in _UNDERLINED.finditer(body):
        level = 1 if match[2].startswith("=") else 2
        found[match.start()] = Heading(level, match[1], *match.span())
    for match in _ACTS_AS_HEADING.finditer(body):
        title = match["bold"] or match["plain"] or match["capitals"] or match["bullet"]
        level = _BOLD if match["bold"] else _PLAIN
        if not _is_fact(match["bold"] or ""):  # as "**Date: today**" is
            found.setdefault(match.start(), Heading(level, title, *match.span()))
    hidden = verbatim_spans(body)
    return [heading for heading in found.values() if not within(hidden, heading.start)]


def _is_fact(line: str) -> bool:
    match = _LABELLED.match(line)
    return match is not None and meaning(match[1]) in ("created", "updated", "status")


def _is_title(parts: list[_Part]) -> bool:
    first = parts[0]
    if _TITLE_PREFIX.match(first.title):
        return True
    is_section = meaning(first.title) in SECTIONS and len(words_of(first.title).split()) < 4
    if is_section and BULLET.match(first.text.lstrip("\n")):
        return False
    alone = all(other.level > first.level for other in parts[1:])
    if first.level == 1:
        return alone or not is_section
    return alone and first.level <= _BOLD and not is_section


def _meaning_under(part: _Part, inherited: str) -> str:
    """Within a section, only a short label starts another: "Fix the failed runs" is a task."""
    name = "" if _is_fact(part.title) else meaning(part.title)
    if name not in (*SECTIONS, IGNORED) or (inherited == "request" and part.level >= _BOLD):
        return ""
    short = len(words_of(part.title.partition("(")[0]).split()) <= 3
    if inherited in ("pending", "completed", "decisions", "dead_ends"):
        is_task = _NUMBERED.match(part.title) or (inherited == "pending" and name == "artifacts")
        return name if short and not is_task else ""
    return name if short or part.level < _PLAIN else ""


def _read_list(part: _Part, name: str, is_own: bool, found: Found) -> None:
    numbered = _NUMBERED.match(part.title)
    text = without_code(part.text)
    # A subheading is the item itself, unless it only groups a list.
    is_item = numbered or (text.strip() and part.level < _BOLD and not listed(text))
    if not is_own and is_item and not any(tables(text)):
        add(found, name, marked(part.title[numbered.end() if numbered else 0 :]))
        return
    # Prose that leads in to a subheading or ends with a colon is no item.
    for item in items(text):
        if not item.text.endswith(":"):
            add(found, name, item)


def _read_unknown_section(part: _Part, found: Found, spare: Found) -> None:
    fact = meaning(part.title)
    text = without_code(part.text).strip()
    first_line = text.partition("\n")[0]
    if _is_fact(part.title):
        _read_labels(part.title, found)
    elif fact and text and not re.search(r"\d", part.title) and not _is_fact(first_line):
        spare.setdefault(fact, []).append(first_line.strip("*_`- "))
    if _ABOUT.search(part.title.lower()) or re.search(_CHECKPOINT, part.title.lower()):
        _read_labels(text, found)
    else:
        _read_labels(text, spare, ("created", "next_step", "pending"))
    _read_boxes(text, spare)


def _read_boxes(text: str, found: Found) -> None:
    for item in items(text):
        if item.state:
            add(found, item.state, item)


def _read_labels(text: str, found: Found, only: tuple[str, ...] = ()) -> None:
    for label, value in _pairs(without_code(text)):
        name = meaning(label)
        if name and (not only or name in only):
            value = value.strip()
            if name not in SECTIONS:
                found.setdefault(name, []).append(value.strip("*_` "))
            elif not re.fullmatch(r"[\W\d]*(of \d+)?", value):  # "Progress: 3/5" names no task
                add(found, name, marked(value))


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    for table in tables(text):
        across = len(table) == 2 and all(meaning(cell) for cell in table[0][:2])
        if across or (len(table) == 2 and len(table[0]) > 2):
            yield from zip(*table, strict=False)
        else:
            yield from ((row[0], row[1]) for row in table if len(row) == 2)
    for line in _BETWEEN_LABELS.split(re.sub(r"(?m)^ {0,3}\|.*", "", text)):
        if match := _LABELLED.match(line[:2000]):
            yield match[1], match[2]


def _unquoted(text: str) -> str:
    text = re.sub(r"\n\s*\n(-{3,}|\*{3,})\s*\Z", "", text).strip()
    lines = text.split("\n")
    return re.sub(r"(?m)^> ?", "", text) if all(x.startswith(">") for x in lines) else text
