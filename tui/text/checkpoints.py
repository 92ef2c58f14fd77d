"""How a checkpoint and a briefing look."""

from collections.abc import Sequence

from store.files import times
from store.sources.checkpoints.checkpoint import PROSE, SECTIONS, Checkpoint
from store.sources.journal.entry import Entry
from store.views.checkpoint_history import difference_lines
from store.words import count, shorten
from tui.text.entries import entry_row
from tui.text.inline import inline
from tui.text.page import BLANK, Line, Page, document, labelled, line, prose, section
from tui.text.styles import ACCENT, BAD, GOOD, HEADING, MUTED, WARN, dotted, text

STATUSES = {
    "paused": ("‖ paused", WARN),
    "active": ("● active", ACCENT),
    "current": ("● current", ACCENT),
    "completed": ("✓ completed", MUTED),
    "closed": ("✓ closed", MUTED),
    "unknown": ("· unknown", MUTED),
    "unreadable": ("! unreadable", BAD),
}
_FIRST = ("next_step", "pending", "blockers")


def status(checkpoint: Checkpoint) -> tuple[str, str]:
    return STATUSES["unreadable" if checkpoint.fault else checkpoint.status]


def checkpoint_page(checkpoint: Checkpoint, since: Sequence[Entry], width: int) -> Page:
    yield Line(inline(shorten(checkpoint.title, 400), "bold"))
    ratio = checkpoint.ratio and f"{checkpoint.ratio:.0%} of its source"
    facts = (times.when(checkpoint.time), checkpoint.problem, checkpoint.phase[:60], ratio or "")
    yield Line(dotted(status(checkpoint), *((fact, MUTED) for fact in facts)))
    if checkpoint.fault:
        yield line((f"! It cannot be understood: {checkpoint.fault}.", BAD))
    if since:
        yield line((f"Stale: {count(len(since), 'entry', 'entries')} since. r briefs you.", WARN))
    shown = [
        n for n in dict.fromkeys((*_FIRST, *SECTIONS)) if getattr(checkpoint, n) and n != "hashes"
    ]
    for name in shown:
        value = getattr(checkpoint, name)
        mark = text(("☐ " if name == "pending" else "• ", MUTED))
        items = (
            prose(value, width) if name in PROSE else (Line(inline(v[:4000]), mark) for v in value)
        )
        yield from section(SECTIONS[name], items)
    if not shown:
        said = "It records no steps, decisions or summary. This is the document:"
        yield from (line((said, MUTED)), BLANK)
        yield from document(checkpoint.path, width)


def past_journal_page(entries: Sequence[Entry], later: int, width: int) -> Page:
    yield line((f"{count(len(entries), 'entry', 'entries')} then, and {later:,} since.", MUTED))
    for entry in entries:
        yield BLANK
        yield Line(entry_row(entry, width, 9))
        yield labelled("", inline(shorten(entry.insight, 400), MUTED), 2)


def difference_page(one: Checkpoint, other: Checkpoint) -> Page:
    yield line(("- ", BAD), f"{shorten(one.title, 200)} ({times.local(one.time)})")
    yield line(("+ ", GOOD), f"{shorten(other.title, 200)} ({times.local(other.time)})")
    for each in difference_lines(one, other):
        if style := {"- ": BAD, "+ ": GOOD}.get(each[:2]):
            yield Line(inline(each[2:4000]), text((each[:2], style)))
        else:
            yield from (BLANK, line((each, HEADING)))


def briefing_page(briefing: str) -> Page:
    # A short pane must show what matters most, so that goes above the statement.
    first = ("Next action: ", "Stale: ")
    lines = briefing.split("\n")
    for each in sorted(lines, key=lambda each: [not each.startswith(x) for x in first]):
        label, colon, rest = each.partition(": ")
        if each.startswith("- "):
            look = WARN if "[now looks like" in each else ""
            yield Line(inline(each[2:], look), text(("• ", MUTED)))
        elif colon:
            look = f"bold {ACCENT}" if label == "Next action" else MUTED
            emphasis = "bold" if label == "Next action" else ""
            yield line((f"{label}: ", look), inline(rest, emphasis))
        else:
            yield Line(inline(each, HEADING if each.endswith(":") else ""))
