"""`state.md`, which keeps its fields in headings, and `progress.md`, which follows it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from store.files import times
from store.files.markdown import verbatim_spans, within
from store.files.sections import add_to_section, find_section
from store.sources.analyses.phases import (
    PHASE,
    TIERS,
    phase_title,
    plain,
    rank,
    read_phase,
    read_tier,
)
from store.words import one_line

HISTORY = "Transition History"
_FIELD = re.compile(
    r"^ ?(?:#{1,4}[^\S\n]*|[-*+] +)?\**([A-Za-z][A-Za-z \xa0]{2,29}?)\**[:：]\**[^\S\n]*(.*)$", re.M
)
_COMPLETE = re.compile(r"(?i)\D*\d(?:(?!\b(?:not|nearly|almost|to)\b)\D)*\b(complete|done)")
_MOVE = re.compile(rf"(?i)\W*(skip|reopen)\w*\W+(?:phase\W*|p)?({PHASE})")
_PROGRESS = re.compile(rf"(?i)(?:[-*+]|\d+\.) +(?:\[.\] +)?([*_]*Phase {PHASE}.*)")
_SAME = {"current phase": "phase", "fidelity": "fidelity target"}


@dataclass(frozen=True)
class State:
    fields: Mapping[str, str] = field(default_factory=dict)  # by name, in lower case
    history: tuple[str, ...] = ()

    def get(self, name: str) -> str:
        """A field's value, or nothing while it says that it has none."""
        value = self.fields.get(name, "")
        return "" if re.fullmatch(r"\W*(pending|none|tbd)\W*", value, re.I) else value

    @property
    def tier(self) -> str:
        return read_tier(self.get("tier"))

    @property
    def phase(self) -> str:
        phase = read_phase(self.get("phase"))
        return f"{plain(phase)}-P" if phase and self.tier == "PSYCH" else phase

    @property
    def finished(self) -> bool:
        """Whether the last phase that was not skipped is marked complete."""
        last = plain(self.phase) == "5" or bool(self.tier and not self.ahead)
        return last and bool(_COMPLETE.match(re.sub(r"(?<=\d)\.\d", "", self.get("phase"))))

    def phases_after(self, verb: str) -> set[str]:
        """The phases whose latest SKIP or REOPEN is `verb`, without their -P."""
        latest = {
            plain(read_phase(match[2])): match[1].upper()
            for line in self.history
            if (match := _MOVE.match(line))
        }
        return {phase for phase, last in latest.items() if last == verb}

    @property
    def ahead(self) -> list[str]:
        """The tier's phases after the current one, without those that were skipped."""
        skipped = self.phases_after("SKIP")
        later = [phase for phase in TIERS.get(self.tier, ()) if rank(phase) > rank(self.phase)]
        return [phase for phase in later if plain(phase) not in skipped]

    @property
    def strip(self) -> list[tuple[str, str]]:
        """Each phase with its standing: done, current, reopened, skipped or ahead."""
        skipped, reopened = self.phases_after("SKIP"), self.phases_after("REOPEN")
        named = (*skipped, *reopened, self.phase, *TIERS.get(self.tier, ()))

        def standing(phase: str) -> str:
            if plain(phase) in skipped:
                return "skipped"
            if phase == self.phase and not self.finished:
                return "reopened" if plain(phase) in reopened else "current"
            return "done" if rank(phase) <= rank(self.phase) else "ahead"

        phases = {plain(phase): phase for phase in named if phase}
        return [(phase, standing(phase)) for phase in sorted(phases.values(), key=rank)]


def _fields(text: str) -> dict[str, re.Match[str]]:
    found: dict[str, re.Match[str]] = {}
    code = verbatim_spans(text)
    for match in sorted(_FIELD.finditer(text), key=lambda match: "#" not in match[0][:2]):
        name = one_line(match[1]).lower()
        if not within(code, match.start()):
            found.setdefault(_SAME.get(name, name), match)
    return found


def read_state(text: str) -> State:
    history = find_section(text, HISTORY)
    lines = re.findall(r"^ *(?:[-*+]|\d+\.)\s+(.*\S)", history.body, re.M) if history else []
    fields = {name: one_line(match[2]) for name, match in _fields(text).items()}
    return State(fields, tuple(map(one_line, lines)))


def with_fields(text: str, values: Mapping[str, str]) -> str:
    for label, value in values.items():
        if match := _fields(text).get(label.lower()):
            gap = "" if text[match.start(2) - 1] == " " else " "
            text = text[: match.start(2)] + gap + one_line(value) + text[match.end(2) :]
        else:
            history = find_section(text, HISTORY)
            text = text if history else text.removesuffix("\n") + "\n"
            at = history.start if history else len(text)
            text = f"{text[:at]}## {label}: {one_line(value)}\n{text[at:]}"
    return text


def with_transition(text: str, what: str, why: str = "") -> str:
    stamp = times.iso(times.now())
    text = with_fields(text, {"Last Transition": f"{what} ({stamp})"})
    event = f"{what}: {one_line(why)}" if why else what
    return add_to_section(text, HISTORY, [f"- {event} ({stamp})"])


def with_progress(text: str, state: State) -> str:
    """`progress.md` with each phase's lines in the right section. Other lines stay as they are."""
    wanted = {
        "Completed": [phase for phase, standing in state.strip if standing == "done"],
        "In Progress": [] if state.finished else [state.phase],
        "Remaining": state.ahead,
    }
    home = {plain(phase): title for title, phases in wanted.items() for phase in phases}
    words: dict[str, list[str]] = {}
    placed = set()
    for title in wanted:
        section = find_section(text, title)
        if not section:
            continue
        kept = []
        # An item is a line and the indented lines below it, such as a phase's stop conditions.
        for item in re.findall(r".*\n?(?:[ \t]+\S.*\n?)*", text[section.body_start : section.end]):
            match = _PROGRESS.match(item)
            phase = read_phase(match[1]) if match else ""
            if match and home.get(plain(phase), title) != title:
                words.setdefault(plain(phase), []).append(item[match.start(1) :].rstrip("\n"))
            elif not match or plain(phase) in home or not item.endswith(f"{phase_title(phase)}\n"):
                kept.append(item)
                placed.add((plain(phase), title))
        text = text[: section.body_start] + "".join(kept) + text[section.end :]
    for title, phases in wanted.items():
        text = add_to_section(text, title, _lines(title, phases, words, placed))
    return text


def _lines(
    title: str, phases: Sequence[str], words: Mapping[str, list[str]], placed: set[tuple[str, str]]
) -> list[str]:
    box = "[x]" if title == "Completed" else "[ ]"
    lines = []
    for phase in phases:
        usual = phase_title(phase)
        moved = [each for each in words.get(plain(phase), []) if each != usual]
        lines += moved or ([] if (plain(phase), title) in placed else [usual])
    return [f"- {box} {line}" for line in lines]
