"""The values in a tracker's JSON: checked as they are read, and as they are given."""

import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from store.errors import Ambiguous, Invalid, NotFound, did_you_mean
from store.files.json_files import Json, to_json
from store.files.times import time_or_none
from store.words import fold, shorten, some


class Misshapen(Exception):
    """Valid JSON that is not what a tracker holds. The message says where, without the path."""


@dataclass(frozen=True)
class Record:
    """A JSON object and its place in the file. A field without a default must be there."""

    data: Json
    place: str = ""

    def text(self, key: str, default: str | None = None) -> str:
        value = self._value(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return value

    def number(self, key: str, default: float | None = None) -> float:
        value = self._value(key, default)
        # The comparison also turns away NaN, and integers too large for a float.
        if type(value) not in (int, float) or not abs(value) <= sys.float_info.max:
            raise self.wrong(key, "a number")
        return float(value)

    def probability(self, key: str) -> float:
        value = self.number(key)
        if not 0 <= value <= 1:
            raise self.wrong(key, "a probability from 0 to 1")
        return value

    def truth(self, key: str) -> bool:
        value = self.data.get(key)
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false")
        return value

    def time(self, key: str) -> datetime | None:
        """Nothing is computed from a time, so one that makes no sense is merely unknown."""
        value = self.data.get(key)
        return time_or_none(value) if isinstance(value, str) else None

    def records(self, key: str) -> list["Record"]:
        values = self.data.get(key, [])
        if not isinstance(values, list):
            raise self.wrong(key, "a list")
        return [as_record(value, f"{self._at(key)}[{n}]") for n, value in enumerate(values)]

    def named_records(self, key: str) -> dict[str, "Record"]:
        holder = as_record(self.data.get(key, {}), self._at(key))
        return {name: as_record(value, holder._at(name)) for name, value in holder.data.items()}

    def wrong(self, key: str, expected: str) -> Misshapen:
        if key not in self.data:
            return Misshapen(f"{self._at(key)} is missing")
        return Misshapen(f"{self._at(key)} should be {expected}, not {_shown(self.data[key])}")

    def _value(self, key: str, default: object) -> Any:
        return default if self.data.get(key) is None else self.data[key]

    def _at(self, key: str) -> str:
        return f"{self.place}.{shorten(key, 40)}".removeprefix(".")


def as_record(value: object, place: str = "") -> Record:
    if not isinstance(value, dict):
        raise Misshapen(f"{place or 'its JSON'} should be an object, not {_shown(value)}")
    return Record(value, place)


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return shorten(to_json(value), 40)


@dataclass(frozen=True)
class Series:
    """A list of numbered records, such as H1, H2, and the counter that numbers them."""

    noun: str
    key: str
    prefix: str
    counter: str

    def next_number(self, file: Record) -> int:
        """Above every ID in use, even if the counter is missing or has fallen behind."""
        counted = file.data.get(self.counter, 1)
        if type(counted) is float and counted.is_integer():
            counted = int(counted)
        if type(counted) is not int:
            raise file.wrong(self.counter, "a whole number")
        number = max(1, counted)
        for record in file.records(self.key):
            used = re.fullmatch(rf"(?i){self.prefix}(\d{{1,18}})", record.text("id"))
            if used:
                number = max(number, int(used[1]) + 1)
        return number

    def add(self, data: Json, **fields: object) -> Record:
        number = self.next_number(Record(data))
        data[self.counter] = number + 1
        data[self.key].append({"id": f"{self.prefix}{number}", **fields})
        return Record(data[self.key][-1])

    def find(self, data: Json, id: str) -> Record:
        records = Record(data).records(self.key)
        found = [record for record in records if fold(record.text("id")) == fold(id)]
        if len(found) > 1:
            raise Ambiguous(f"More than one {self.noun} is {id}. Renumber one in the file.")
        if not found:
            ids = some([record.text("id") for record in records], 10)
            known = f"The file has {ids}." if ids else "Add one first."
            raise NotFound(f"There is no {self.noun} '{shorten(id, 40)}'. {known}")
        return found[0]

    def remove(self, data: Json, id: str) -> Record:
        record = self.find(data, id)
        data[self.key].remove(record.data)
        return record


def timestamp() -> str:
    """Local and without a zone, as the scripts write it."""
    return datetime.now().isoformat(timespec="microseconds")


def respelled(word: str, choices: Collection[str]) -> str:
    """The choice that `word` spells, in any case and with any separator; or else `word`."""
    return next((choice for choice in choices if fold(choice) == fold(word)), word)


def one_of(word: str, choices: Collection[str], what: str) -> str:
    """`respelled`, which must be one of the choices."""
    choice = respelled(word, choices)
    if choice not in choices:
        raise Invalid(
            f"There is no {what} '{shorten(word, 40)}'.{did_you_mean(word, choices)}\n"
            f"Choose from: {', '.join(choices)}.",
            field=what,
        )
    return choice
