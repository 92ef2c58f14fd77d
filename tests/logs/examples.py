"""Small logs in the forms that people keep. All of them are made up."""

import subprocess

from store.project import Project
from tests.helpers import write

DEAD_ENDS = """\
# Dead ends

Read this before you change the training loop.

## 1. Tie the input and output embeddings (2026-03-02)
**Tried:** Share one matrix between the embedding and the head.
**Why it failed:** The head needs a larger scale than the embedding.
**Lesson:** Scale matters more than parameter count.
**Retry if:** The head gets its own scale.
**Metrics:** val_bpb=1.012, steps=4000
**Commit:** 4f1c2aa

## 2. Cosine restarts
**Tried:** Restart the schedule every 1,000 steps.
**Why it failed:** Each restart undid the last 300 steps.

## Summary
Schedules matter little here.
"""

RESULTS = """\
commit\tval_bpb\tmemory_gb\tstatus\tdescription
a1b2c3d\t1.020\t20.1\tkeep\tbaseline
b2c3d4e\t0.998\t20.1\tkeep\thalve the weight decay
c3d4e5f\t1.012\t20.1\tdiscard\twarm up for 2% of the steps
d4e5f6a\t0.000\t0.0\tcrash\tdouble the model width
e5f6a7b\t0.991\t20.4\tkeep\tuse squared ReLU
"""

RUNS = """\
{"type": "config", "metricName": "requests_s", "bestDirection": "higher"}
{"run": 1, "metric": 900, "status": "keep", "description": "Baseline server", "timestamp": 1772445600000}
{"run": 2, "metric": 870.50, "status": "discard", "description": "Pool the buffers", "metrics": {"p99_ms": 41}}
"""  # noqa: E501

TREE = """\
project: planner
tree:
  - id: N1
    type: question
    title: Can the planner finish in a second?
    children:
      - id: N2
        type: dead_end
        title: Memoise every subproblem
        why_failed: >-
          The table outgrew
          the memory.

      - id: N3
        title: Prune by a lower bound
        status: kept
"""


def repository(root, **files):
    """A git repository. In a file's name, `__` stands for a slash, and the last `_` for a dot."""
    root.mkdir(parents=True, exist_ok=True)
    subprocess.run(["git", "init", "-q", root], check=True)
    for name, content in files.items():
        write(root / ".".join(name.replace("__", "/").rsplit("_", 1)), content)
    return root


def read(root, name, content):
    """The attempts in one log."""
    write(root / name, content)
    return Project(root).attempts()


def outline(attempts):
    return [(attempt.status, attempt.title) for attempt in attempts]
