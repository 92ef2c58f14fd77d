"""Reading the questions that agents have filed: one small file each."""

from dataclasses import fields, replace
from pathlib import Path
from typing import TypeVar

from store.check.questions import QUESTIONS, EarlierAnswer, Question
from store.errors import Finding
from store.files.json_files import Json, read_object
from store.files.paths import children
from store.files.text import Unreadable

Record = TypeVar("Record", Question, EarlierAnswer)


def question_files(root: Path) -> list[Path]:
    return [path for path in children(root / QUESTIONS) if path.suffix == ".json"]


def read_question(path: Path) -> Question:
    data = read_object(path)
    earlier = data.pop("history", None) or []
    if not isinstance(earlier, list) or not all(isinstance(each, dict) for each in earlier):
        raise Unreadable(path, "its 'history' has the wrong type")
    history = tuple(_read_record(EarlierAnswer, each, path) for each in earlier)
    return replace(_read_record(Question, data | {"id": path.stem}, path), history=history)


def _read_record(record: type[Record], data: Json, path: Path) -> Record:
    values: Json = {}
    for field in fields(record):
        value = data.get(field.name)
        kind = field.type if isinstance(field.type, type) else list
        if value is None:
            continue
        if not isinstance(value, kind):
            raise Unreadable(path, f"its '{field.name}' has the wrong type")
        values[field.name] = tuple(map(str, value)) if isinstance(value, list) else value
    try:
        return record(**values)
    except TypeError:
        raise Unreadable(path, "it is not a question") from None


def list_questions(root: Path) -> tuple[list[Question], list[Finding]]:
    """The questions, the oldest first, and the files that hold none."""
    questions, findings = [], []
    for path in question_files(root):
        try:
            questions.append(read_question(path))
        except Unreadable as error:
            findings.append(Finding(path, 1, f"cannot be read: {error.cause}"))
        except FileNotFoundError:
            continue
    return sorted(questions, key=lambda each: (each.asked_at, each.number)), findings
