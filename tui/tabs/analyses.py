"""The Analyses tab: every analysis, and under an open one its hypotheses, decisions and files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from textual.binding import Binding
from textual.content import Content

from store.files import times
from store.files.documents import Document
from store.files.paths import relative
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.decisions import Decision
from store.sources.analyses.folders import stays_in
from store.sources.analyses.phases import output_names
from store.sources.analyses.trackers.bayes import Estimate
from store.words import count, shorten
from tui.tabs.base import Spot, Tab
from tui.text.analyses import analysis_page, estimate_page, facts, gauge, sign
from tui.text.inline import inline
from tui.text.page import BLANK, Line, Page, document, line, prose
from tui.text.styles import ACCENT, MUTED, WARN, cell, row, text
from tui.widgets.rows import Heading

Part = Analysis | Estimate | Decision | Document


@dataclass(frozen=True)
class Item:
    key: str
    part: Part
    analysis: Analysis | None  # none for the consolidated files
    words: str


def _parts(analysis: Analysis) -> Iterator[tuple[str, list[Item]]]:
    def items(*triples: tuple[str, Part, str]) -> list[Item]:
        return [
            Item(f"{analysis.name}/{key}", part, analysis, words) for key, part, words in triples
        ]

    titles = {row.file: row.title for row in analysis.observations}
    files = {relative(analysis.folder, each.path): each for each in analysis.documents}
    if analysis.active and analysis.state.phase and not analysis.output(analysis.state.phase):
        due = f"phase_outputs/{output_names(analysis.state.phase)[0]}"
        files[due] = Document(analysis.folder / due, None)  # listed, so that e writes it
    seen = [name for name in files if name.lower().startswith("observations/")]
    yield "Hypotheses", items(*((e.id, e, e.statement) for e in analysis.hypotheses))
    yield "Beliefs", items(*((e.id, e, e.statement) for e in analysis.beliefs))
    yield "Observations", items(*((n, files[n], titles.get(n, Path(n).name)) for n in seen))
    yield "Decisions", items(*((f"decisions.md:{d.line}", d, d.title) for d in analysis.decisions))
    yield "Files", items(*((name, each, name) for name, each in files.items() if name not in seen))


class AnalysesTab(Tab[Item]):
    BINDINGS = [
        Binding("enter", "open", "Unfold", tooltip="Unfold or fold an analysis; read an item"),
        Binding("s", "act('start')", "Start", tooltip="Start an analysis"),
        Binding("m", "act('activate')", "Make active", tooltip="Make this analysis the active one"),
        Binding(
            "v", "act('evidence')", "Evidence", tooltip="Add evidence on a hypothesis or belief"
        ),
        Binding("H", "act('hypothesis')", "Hypothesis", tooltip="Add a hypothesis, or a belief"),
        Binding("A", "act('advance')", "Advance", tooltip="Advance to the next phase"),
        Binding("o", "act('observe')", "Observe", tooltip="Record an observation"),
        Binding("d", "act('decide')", "Decide", tooltip="Log a decision"),
        Binding("T", "act('tier')", "Tier", tooltip="Set the tier"),
        Binding("x", "act('close')", "Close", tooltip="Close the analysis"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._unfolded: dict[str, bool] = {}  # an active analysis starts unfolded

    def _is_unfolded(self, analysis: Analysis) -> bool:
        return self._unfolded.get(analysis.name, analysis.active)

    def rows(self) -> Sequence[Item | Heading]:
        snapshot = self.app.snapshot
        rows: list[Item | Heading] = []
        for analysis in snapshot.analyses:
            below: list[Item | Heading] = []
            for title, items in (
                _parts(analysis) if self.filter or self._is_unfolded(analysis) else ()
            ):
                if items := [item for item in items if self.passes(item.words, title)]:
                    below += [Heading(f"   {title}"), *items]
            if below or self.passes(analysis.description, analysis.name, facts(analysis)):
                own = Item(analysis.name, analysis, analysis, analysis.description)
                rows += [own, Heading(f"   {facts(analysis)}", MUTED), *below, Heading()]
        shared = [Item(d.path.name, d, None, d.path.name) for d in snapshot.consolidated]
        if shared := [item for item in shared if self.passes(item.words)]:
            rows += [Heading("Across analyses"), *shared]
        return rows

    def restore(self, spot: Spot) -> bool:
        if "/" in spot.key:
            self._unfolded[spot.key.partition("/")[0]] = True
        return super().restore(spot)

    def key(self, row: Item) -> str:
        return row.key

    def title(self) -> Content:
        stale = [f for f in self.app.snapshot.findings if f.path.name.startswith(".")]
        notes = ((f" · ! {finding.path.name} {finding.cause}", WARN) for finding in stale[:1])
        return text(count(len(self.app.snapshot.analyses), "analysis", "analyses"), *notes)

    def page_title(self, row: Item) -> Content:
        return text(row.key.partition("/")[2] or row.key)

    def why_empty(self) -> str:
        return "There is no analysis yet. Press s to start one."

    def draw(self, item: Item, width: int) -> Content:
        part, words = item.part, inline(shorten(item.words, 200))
        if isinstance(part, Analysis):
            fold = "▾ " if self.filter or self._is_unfolded(part) else "▸ "
            status = (f" {part.status}", ACCENT if part.active else MUTED)
            age = (f" {times.ago(part.last_activity):>4}", MUTED)
            return row(width, fold, words.stylize("bold"), text(status, age))
        if isinstance(part, Estimate):
            return row(
                width, text("  ", sign(part), " ", cell(part.id, 4)), words, text(" ", gauge(part))
            )
        return row(width, "    " if item.analysis else "", words)

    def page(self, row: Item, width: int) -> Page:
        part = row.part
        if isinstance(part, Analysis):
            return analysis_page(part)
        if isinstance(part, Estimate):
            return estimate_page(part)
        if isinstance(part, Decision):
            return [Line(inline(part.heading, "bold")), BLANK, *prose(part.body, width)]
        if row.analysis and not stays_in(row.analysis.folder, part.path):
            return [Line(text(("This link leads outside the analysis's folder.", WARN)))]
        if part.stamp is None and not part.path.is_symlink():
            return [line(("This is not written yet. Press e to write it.", MUTED))]
        return document(part.path, width)

    def source(self, row: Item) -> tuple[Path, int]:
        part = row.part
        if isinstance(part, Document):
            return part.path, 1
        assert row.analysis
        name, number = "state.md", 1
        if isinstance(part, Decision):
            name, number = "decisions.md", part.line
        elif isinstance(part, Estimate):
            name = "hypotheses.json" if part in row.analysis.hypotheses else "beliefs.json"
        return row.analysis.file(name) or row.analysis.folder / name, number

    def hidden_hints(self) -> set[str]:
        analysis = self.list.selected and self.list.selected.analysis
        acts = {b.action for b in AnalysesTab.BINDINGS if isinstance(b, Binding)}
        if analysis and analysis.active:
            return {"act('activate')", "act('start')", "open"}
        return acts - {"act('start')"} - ({"act('activate')", "open"} if analysis else set())

    def action_open(self) -> None:
        item = self.list.selected
        if item and isinstance(item.part, Analysis):
            self._unfolded[item.key] = not self._is_unfolded(item.part)
            self.reload()
        else:
            super().action_open()

    async def action_act(self, name: str) -> None:
        from tui.dialogs import analysis_actions, estimates

        item = self.list.selected
        analysis = item.analysis if item else None
        if name == "start":
            await analysis_actions.start(self.app)
        elif analysis is None:
            self.app.say("No analysis is selected. Press s to start one.")
        elif name == "activate":
            await analysis_actions.make_active(self.app, analysis)
        elif not analysis.active:
            self.app.say(f"This analysis is {analysis.status}. Press m to make it active.")
        elif name == "evidence":
            chosen = item.part.id if item and isinstance(item.part, Estimate) else ""
            await estimates.evidence(self.app, analysis, chosen)
        else:
            await analysis_actions.ON_ACTIVE[name](self.app, analysis)
