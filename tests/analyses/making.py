"""Analyses for tests: one as the analysts' scripts leave it, and the work that meets each gate."""

import json

from store.project import Project
from store.sources.analyses.gates import failures
from store.sources.analyses.phases import output_names, plain
from store.sources.analyses.templates import PLAN_FIELDS
from tests.helpers import write

OLD, CURRENT = "analysis_2026-01-05_aaaa1111", "analysis_2026-01-09_bbbb2222"
STATE = """# Current State
## Phase: 1 (second pass, after the new sensor)
## Tier: STANDARD (was LITE)
## Fidelity Target: (pending)
## System: Why the kiln cools too fast
## Active Hypotheses: 1
## Lead Hypothesis: H1
## Confidence: Low
## Last Transition: REOPEN Phase 1 pass 2 (2026-01-09T10:00:00Z)
## Transition History:
- INIT → Phase 0 (session started)
- SKIP Phase 0.3: Known ground (2026-01-09T09:00:00Z)
- REOPEN Phase 1 pass 2: A new sensor (2026-01-09T10:00:00Z)
"""
INDEX = """# Observations

## Index
| ID | Title | Phase | Key finding |
|---|---|---|---|
| 001 | [Door seal](observations/obs_001_seal.md) | 1 | Cracked at the hinge |

## Key Constraints
- One firing a day.
"""
LOG = """# Decision Log

## D-001 | Tier
STANDARD: a causal model at the cost of a week.

## 2026-01-09T09:00:00Z — SKIP Phase 0.3

**Reason**: Known ground
"""
PROGRESS = """# Progress

## Completed
- [x] Phase 3: fitted, says someone

## In Progress
- [ ] Phase 0: Setup & Frame
  - [x] The owner was asked
- [ ] Order bricks

## Remaining
*(populated after Phase 0)*
"""


def scripts_project(root, saved=str.encode):
    """A moved project: one analysis was closed without a summary, and one is under way."""
    guess = {"id": "H1", "statement": "The door leaks", "prior": 0.5, "posterior": 0.5}
    files = {
        ".current_analysis": f"/moved/analyses/{CURRENT}",
        ".session_dir": f"C:\\old\\analyses\\{CURRENT}\\\n",
        "FINDINGS.md": f"# Consolidated Findings\n\n## {OLD}\n### Index\nNothing.\n",
        f"{OLD}/state.md": "# Current State\n## Phase: 0\n## System: Why the glaze crawls\n",
        f"{CURRENT}/state.md": STATE,
        f"{CURRENT}/observations.md": INDEX,
        f"{CURRENT}/observations/obs_001_seal.md": "# Door seal\n",
        f"{CURRENT}/decisions.md": LOG,
        f"{CURRENT}/progress.md": PROGRESS,
        f"{CURRENT}/phase_outputs/phase_0.md": "# Phase 0\nFramed.\n",
        f"{CURRENT}/phase_outputs/phase_1_pass1.md": "# Phase 1\nFirst look.\n",
        f"{CURRENT}/hypotheses.json": json.dumps([guess | {"evidence": []}], indent=2),
    }
    for name, text in files.items():
        write(root / "analyses" / name, saved(text))
    return root / "analyses" / CURRENT


def active(root):
    return Project(root).analysis()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Work:
    """A new analysis, and the work that meets its gates."""

    def __init__(self, root, tier="", description="Why the kiln cools too fast"):
        Project(root).analyses.new(description)
        self.analysis = Project(root).analysis()
        self.folder = self.analysis.folder
        if tier:
            self.analysis.set_tier(tier, "Depth at the cost of time")

    @property
    def now(self):
        return self.analysis.read()

    @property
    def gate(self):
        return self.analysis.status().value.gate

    @property
    def unmet(self):
        return [item.check for item in failures(self.gate)]

    @property
    def tracker(self):
        is_psych = self.now.state.tier == "PSYCH"
        return self.analysis.beliefs if is_psych else self.analysis.hypotheses

    def write(self, name, text):
        write(self.folder / name, text)

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def meet_gate(self):
        state = self.now.state
        phase = plain(state.phase)
        self.write(f"phase_outputs/{output_names(state.phase)[0]}", "# Output\nDone.\n")
        if phase == "0":
            self.write("analysis_plan.md", "".join(f"## {f}\nL2\n" for f in PLAN_FIELDS))
            for guess in (("A leak", 0.5), ("Thin walls", 0.4), ("A lie (adversarial)", 0.1)):
                self.tracker.add(*guess)
        if phase in ("1", "2"):
            for _ in range(3 if phase == "1" and state.tier != "LITE" else 1):
                self.analysis.observe("A reading", "It is cold")
            for each in self.now.standing:
                ratio = 0 if phase == "2" and each.prior < 0.2 else 3
                self.tracker.add_evidence(each.id, "Seen", ratio)
        if phase == "5":
            table = "| # | Check |\n|---|---|\n| 1 | Fired again |"
            self.write("validation.md", f"## Validation Hierarchy\n{table}\n## Verdict\nSound.\n")
            self.write("summary.md", "# Summary\nIt leaks.\n")
