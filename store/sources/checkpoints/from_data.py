"""Finding a checkpoint's fields in JSON or YAML of any shape."""

import re
from collections import deque

from store.files.json_files import Json
from store.sources.checkpoints.checkpoint import PROSE, SECTIONS
from store.sources.checkpoints.items import Found, Item, add, fill_gaps, is_nothing, items, marked
from store.sources.checkpoints.meanings import IGNORED, meaning, task_state, words_of

# Under any other key, a "name" or a "status" is that of something else, such as the git branch.
_WRAPPER = re.compile(
    r"(checkpoint|session|current|execution|compact)? ?(meta ?(data)?|checkpoint|session|state|data"
    r"|context|info|summary|header|snapshot|task)"
)
# The keys that may hold an item's text, the likeliest first.
_NAMES = (
    "content", "title", "task", "text", "subject", "decision", "what", "action", "step", "item",
    "path", "file", "name", "approach", "description", "summary",
)  # fmt: skip
_REASONS = ("rationale", "reason", "why", "description", "change", "purpose")
_NO_TEXT = re.compile(r"(?i)[\W\d]*|true|false|yes|no|\d{4}-\d\d-\d\d[\dTZ:.+ -]*")


def from_data(data: object, found: Found) -> None:
    if isinstance(data, list):
        states = [each for each in data if isinstance(each, dict) and _is_state(each)]
        states = states or [each for each in data if isinstance(each, dict) and _is_event(each)]
        data = states[-1] if states else {"tasks": data}  # of a log of states, the last stands
    spare: Found = {}  # used only for what no key names
    # Each mapping with the section that it lies in, and whether its keys describe the checkpoint
    # itself. Outer keys are read first, so their facts win.
    queue: deque[tuple[Json, str, bool]] = deque()
    if isinstance(data, dict):
        queue.append((data, "", True))
    while queue:
        mapping, inherited, is_own = queue.popleft()
        for key, value in mapping.items():
            label = str(key)
            name = meaning(label)
            section = name if name in (*SECTIONS, IGNORED) else inherited
            wraps = is_own and bool(_WRAPPER.fullmatch(words_of(label)))
            if isinstance(value, list):
                _list(value, label, section, found, spare)
            elif isinstance(value, dict):
                task = _item({"name": label} | value)
                if task.state and not wraps and not is_own and not _is_state(value):
                    add(found if section else spare, section or task.state, task)
                else:
                    queue.append((value, section, wraps or (is_own and _is_state(value))))
            elif value is not None and not is_nothing(str(value).strip()):
                _scalar(label, str(value).strip(), inherited, is_own, found, spare)
    fill_gaps(found, spare)


def _is_state(record: Json) -> bool:
    """Whether a record is a whole checkpoint, and not one task."""
    names = {meaning(str(key)) for key, value in record.items() if isinstance(value, list)}
    return bool(names & {"pending", "completed"})


def _is_event(record: Json) -> bool:
    return any(meaning(str(key)) == "created" for key in record) and not _item(record).state


def _scalar(label: str, text: str, under: str, is_own: bool, found: Found, spare: Found) -> None:
    name = meaning(label)
    if name in SECTIONS:
        if not _NO_TEXT.fullmatch(text):  # a count, a flag or a time
            parts = [Item(text)] if name in PROSE else items(text)
            for item in parts:
                add(found, name, item)
    elif name and (is_own or name == "phase"):
        found.setdefault(name, []).append(text)
    elif name == "created":
        spare.setdefault("updated", []).append(text)
    elif name == "description" and under in PROSE:
        add(found, under, Item(text))
    elif is_own and words_of(label) in ("summary", "message"):
        spare.setdefault("description", []).append(text)
    elif not name and not is_own and task_state(text):
        add(spare, task_state(text), Item(label))
    elif under in ("pending", "decisions", "artifacts") and not _NO_TEXT.fullmatch(text):
        add(found, under, Item(text if label.isdecimal() else f"{label}: {text}"))


def _list(values: list[object], label: str, section: str, found: Found, spare: Found) -> None:
    if section == "next_step" and "next" in label.lower():
        section = "pending"
    listed = [item for item in map(_item, values) if item.text]
    if section in PROSE:
        add(found, section, Item("\n".join(item.text for item in listed)))
        return
    is_tasks = re.search(r"task|step|item|plan", label.lower())
    for item in listed:
        if section:
            add(found, section, item)
        elif item.state:
            add(found if is_tasks else spare, item.state, item)


def _item(value: object) -> Item:
    if not isinstance(value, dict):
        return marked(value.strip()) if isinstance(value, str) else Item("")
    record = {
        words_of(str(k)): v for k, v in value.items() if isinstance(v, str | bool) and v != ""
    }
    state = task_state(str(record.get("status") or record.get("state") or ""))
    for key in ("done", "completed", "complete", "checked"):
        flag = str(record.get(key)).lower()
        state = state or {"true": "completed", "false": "pending"}.get(flag, "")
    names = (name for name in _NAMES if not _NO_TEXT.fullmatch(str(record.get(name, ""))))
    if key := next(names, ""):
        # A task is its name. A decision or a file needs its reason too.
        explained = key in ("decision", "what", "path", "file", "approach")
        reasons = [record[r] for r in _REASONS if r in record and explained]
        return Item(": ".join(map(str, [record[key], *reasons[:1]])).strip(), state)
    if len(value) == 1 and record:  # in YAML, "- Fix this: it leaks" is a mapping
        ((label, text),) = value.items()
        state = task_state(str(text))
        return Item(str(label) if state else f"{label}: {text}", state)
    texts = (v for k, v in record.items() if isinstance(v, str) and k not in ("status", "state"))
    return Item(": ".join(texts), state)
