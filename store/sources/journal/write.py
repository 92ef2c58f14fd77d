"""Writing to a journal: adding entries, resolving an attempt, repairing the front matter."""

import re
from collections.abc import Callable, Sequence

from msgspec import structs

from store.errors import TroddenError
from store.files.edits import apply_edits
from store.files.json_files import to_json
from store.files.markdown import verbatim_spans, within
from store.files.safe import Change
from store.files.text import Edit
from store.sources.journal import draft as drafts
from store.sources.journal.draft import Draft
from store.sources.journal.entry import FINAL_OUTCOMES, SECTIONS, Entry
from store.sources.journal.fields import parse_entry, read_fields
from store.sources.journal.journal import Journal, Place
from store.sources.journal.numbering import numbered, restored
from store.sources.journal.read import parse_journal
from store.sources.journal.repair import REPAIRED, drift, index_edits
from store.words import required, shorten

PLACEHOLDER = "(No entries yet)"
_PLACEHOLDER = re.compile(r"^[*_]?\(?No entries yet\.?\)?[*_]?[^\S\n]*$", re.M | re.I)

# What a write does to the body: edits, the entries that they change, and the entries to add.
Plan = tuple[list[Edit], list[Entry], Sequence[Draft | Entry]]
Planner = Callable[[Journal, str], Plan]  # from the journal and its text


def empty_journal(slug: str) -> str:
    sections = "".join(f"\n## {title}\n\n{PLACEHOLDER}\n" for title in SECTIONS.values())
    return (
        f'---\nproblem: {to_json(slug)}\ntotal_entries: 0\nlast_entry: ""\n'
        f"strategies_tried: []\n---\n\n# Research Journal: {slug}\n{sections}"
    )


def resolving(reference: str, outcome: str, reasoning: str, insight: str, agent: str) -> Planner:
    """Give an attempt in progress its outcome, and keep the replaced text in a note."""
    values = {
        "outcome": drafts.valid_outcome(outcome, FINAL_OUTCOMES),
        "reasoning": required(reasoning, "reasoning"),
        "insight": required(insight, "insight"),
    }

    def plan(journal: Journal, text: str) -> Plan:
        entry = journal.find(reference)
        if entry.outcome != "IN_PROGRESS" or not entry.raw:
            state = (entry.outcome or "without an outcome") if entry.raw else "only in the index"
            raise TroddenError(
                f"{entry.id} is {state}, and only an IN_PROGRESS entry can be resolved. "
                f"To try it again, add an entry with --retry-of {entry.id}."
            )
        start, found = journal.places[entry.key].start, read_fields(entry.raw)
        fields = {field.name: field for field in found}
        rest_of_line = entry.raw[found[-1].end :].partition("\n")[0]
        end = start + found[-1].end + len(rest_of_line)  # where a missing field goes
        edits = []
        for name, value in values.items():
            field = fields.get(name)
            if field:
                written = drafts.after_label(value, field.indent, field.below)
                edits.append(Edit(start + field.start, start + field.end, written))
            else:
                edits.append(Edit(end, end, "\n" + drafts.labelled(name, value, found[-1].indent)))
        replaced = "".join(
            f"\n\nEarlier {name}: {fields[name].value}"
            for name in values
            if name in fields and fields[name].value != "IN_PROGRESS"
        )
        note = Draft(
            category="NOTE",
            title=shorten(f"{entry.id} {values['outcome'].lower()}: {entry.title}", 100),
            agent=agent,
            tags=entry.tags,
            what_tried=f"The outcome is now {values['outcome']} (resolves {entry.id}).{replaced}",
            reasoning=values["reasoning"],
            insight=values["insight"],
        )
        raw = apply_edits(entry.raw, (Edit(a - start, b - start, new) for a, b, new in edits))
        resolved = structs.replace(
            parse_entry(raw), id=entry.id, category=entry.category, copy=entry.copy
        )
        return edits, [resolved], [drafts.checked(note)]

    return plan


def planned_change(
    journal: Journal, text: str, plan: Planner, missing: list[Entry]
) -> Change[list[Entry]]:
    edits, changed, new = plan(journal, text)
    updated = {entry.key: entry for entry in changed}
    entries = [updated.get(e.key, e) for e in journal.entries] if updated else list(journal.entries)
    added, warnings = numbered(journal, [each for each in new if isinstance(each, Draft)], missing)
    added += restored(journal, [each for each in new if isinstance(each, Entry)])
    index = journal.front_matter
    # Edits at one offset apply in this order, which matters in a file that is cut short.
    edits = index_edits(text, index, journal.slug, entries + added) + edits
    for category in sorted(SECTIONS, key=lambda category: category not in journal.sections):
        if block := "\n\n".join(entry.raw for entry in added if entry.category == category):
            edits += _insertion(journal, text, category, block)
    _require_readable(journal, text, edits, changed + added)
    torn = _stops_midway(journal, text)
    if index.fault:
        warnings.append(REPAIRED)
    elif journal.cut_short:
        warnings.append(
            f"The front matter counted {index.total} entries, and the body has {len(entries)}: "
            "the file may have been cut short. The count has been repaired."
        )
    elif torn:
        warnings.append("The journal stops in the middle of a line: it may have been cut short.")
    elif first := next(drift(journal), None):
        warnings.append(f"The front matter was out of step ({first[1]}) and has been updated.")
    backup = bool(index.fault or journal.cut_short or torn)
    return Change(edits, changed + added, tuple(warnings), backup)


def _stops_midway(journal: Journal, text: str) -> bool:
    """Whether more is missing than the last line end, which many editors leave out."""
    if text.endswith(("\n", PLACEHOLDER)) or not journal.entries:
        return False
    return len(journal.sections) < len(SECTIONS) or not journal.entries[-1].insight


def _require_readable(journal: Journal, text: str, edits: list[Edit], written: list[Entry]) -> None:
    """Refuse text that would close a forgotten fence or comment, and so hide entries."""
    if not any(mark in edit.text for edit in edits for mark in ("```", "~~~", "-->", "<!--")):
        return
    after = parse_journal(apply_edits(text, edits), journal.path, journal.slug, journal)
    if not {*journal.places, *(entry.key for entry in written)} <= after.places.keys():
        raise TroddenError(
            f"{journal.path} has a code fence or a <!-- comment that is never closed, and the new "
            "text would hide entries in it. Close it first; nothing was written.",
            path=journal.path,
        )


def _insertion(journal: Journal, text: str, category: str, block: str) -> list[Edit]:
    """Put `block` at the end of its section, in place of the placeholder if that is there."""
    section = journal.sections.get(category)
    if section is None:
        if text.endswith("\n\n"):
            gap = ""
        elif text.endswith("\n"):
            gap = "\n"
        else:
            gap = "\n\n"
        return [Edit(len(text), len(text), f"{gap}## {SECTIONS[category]}\n\n{block}\n")]
    end = section.end
    while end > section.start and text[end - 1].isspace():
        end -= 1
    edits = []
    if placeholder := _placeholder(text, section):
        start, stop = placeholder.span()
        if stop >= end:
            return [Edit(start, stop, f"{block}\n" if stop == len(text) else block)]
        edits.append(Edit(start, stop + (2 if text.startswith("\n\n", stop) else 1), ""))
    line_end = text.find("\n", end, section.end)
    if line_end < 0:
        return [*edits, Edit(section.end, section.end, f"\n\n{block}\n")]
    heading_follows = line_end + 1 == section.end and section.end < len(text)
    inserted = f"\n{block}\n\n" if heading_follows else f"\n{block}\n"
    return [*edits, Edit(line_end + 1, line_end + 1, inserted)]


def _placeholder(text: str, section: Place) -> re.Match[str] | None:
    """The section's placeholder, which an agent may have left beside its entries."""
    if text.find("ntries yet", section.start, section.end) < 0:  # far quicker than the pattern
        return None
    found = list(_PLACEHOLDER.finditer(text, section.start, section.end))
    quoted = verbatim_spans(text) if found else []
    return next((m for m in found if not within(quoted, m.start())), None)
