"""The files of a new analysis. The headings and fields are the protocol's."""

PLAN_FIELDS = {
    "System Description": "to be filled: what is being studied",
    "Access Level": "to be filled: source, binary, or inputs and outputs only",
    "Adversary Status": "to be filled: could anyone be hiding or faking things?",
    "Tier Selected": "to be filled by `trodden analysis tier`",
    "Fidelity Target": "to be filled: how deep to go, from L1 to L5",
    "Question Pyramid": "to be filled: one question for each level up to the target",
    "Initial Hypotheses": "to be filled: three or more, one of them adversarial",
    "Adversarial Pre-check": "to be filled: what was checked, and what it showed",
    "Cognitive Vulnerabilities Acknowledged": "to be filled: how the analyst could be fooled",
}
INDEX_HEADER = ("| ID | Title | Phase | Key finding |", "|---|---|---|---|")

TEMPLATES = {
    "state.md": """# Current State
## Phase: 0
## Tier: (pending)
## Fidelity Target: (pending)
## System: (pending)
## Active Hypotheses: 0
## Lead Hypothesis: (none)
## Confidence: Low
## Last Transition: (none)
## Transition History:
""",
    "analysis_plan.md": "# Analysis Plan\n*Fill in every field during Phase 0.*\n"
    + "".join(f"\n## {title}\n*({hint})*\n" for title, hint in PLAN_FIELDS.items()),
    "decisions.md": "# Decision Log\n*Add at the end, and leave earlier decisions as they are.*\n",
    "observations.md": """# Observations
*One row for each file in observations/.*

## Index
*(to be filled by `trodden analysis observe`)*

## Key Constraints
*(to be filled: what limits the analysis)*
""",
    "progress.md": """# Progress

## Completed
*(no phase yet)*

## In Progress
- [ ] Phase 0: Setup & Frame

## Remaining
*(known once the tier is set)*

## Blocked
*(by nothing so far)*
""",
    "validation.md": """# Validation Results
*Fill this in during Phase 5.*

## Validation Hierarchy
| # | Check | Method | Result | Evidence |
|---|---|---|---|---|
| *(to be filled: one row for each check)* | | | | |

## Verdict
*(to be filled: what the checks add up to)*
""",
}
# For each file that closing merges: the file that it goes into, and how that one starts.
CONSOLIDATED = {
    "observations.md": (
        "FINDINGS.md",
        "# Consolidated Findings\n*The observations of each closed analysis, the latest first.*\n",
    ),
    "decisions.md": (
        "DECISIONS.md",
        "# Consolidated Decisions\n*The decisions of each closed analysis, the latest first.*\n",
    ),
}
