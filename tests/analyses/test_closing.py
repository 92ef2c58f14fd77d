"""Closing, the consolidated files, and what later work learns from them."""

import re
import shutil

import pytest

from store.errors import TroddenError
from store.project import Project
from store.sources.analyses.consolidate import archived, as_section, merged
from tests.analyses.making import CURRENT, OLD, Work, active, scripts_project
from tests.helpers import run, run_json, write, write_project


def test_the_latest_comes_first_and_none_comes_twice(tmp_path):
    folder = scripts_project(tmp_path)
    findings = folder.parent / "FINDINGS.md"
    active(tmp_path).close()
    assert "The door leaks" in (folder / "summary.md").read_text()
    assert not list(folder.parent.glob(".*"))
    work = Work(tmp_path)
    active(tmp_path).close()
    assert list(archived(findings)) == [work.folder.name, CURRENT, OLD]
    assert "to be filled" not in findings.read_text()

    Project(tmp_path).analysis(folder.name).resume()
    active(tmp_path).observe("Flue", "Open")
    active(tmp_path).close()
    text = findings.read_text()
    assert re.findall(r"(?m)^## (.*)", text) == [CURRENT, work.folder.name, OLD]
    assert text.count("Door seal") == text.count("[Flue]") == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## A\n### B\n# C", "### A\n#### B\n### C"),
        ("[a](observations/a.md#top) ![b](./b.png)", "[a](N/observations/a.md#top) ![b](N/b.png)"),
        ("[a](<a b.md>) [up](../FINDINGS.md)", "[a](<N/a b.md>) [up](FINDINGS.md)"),
        ("[a]: a.md", "[a]: N/a.md"),
        ("| $5 | [a](a.md) | 6$ |", "| $5 | [a](N/a.md) | 6$ |"),
        ("```\n## A\n[a](a.md)\n```", None),
        ("- Code:\n  ```\n  f[0](x)\n  ```", None),
        ("`f[0](x)` ``g[0](x)`` $h[0](x)$", None),
        ("[a](https://example.org) [b](#top) [c](/c)\n[^1]: Note\n[d]: is prose", None),
    ],
)
def test_headings_are_demoted_and_links_rewritten_but_not_in_code(text, expected):
    assert as_section("N", f"# Title\n*A hint.*\n\n{text}\n") == f"## N\n{expected or text}\n"


@pytest.mark.parametrize("opened", ["```", "<!--"])
def test_what_was_left_open_does_not_swallow_older_analyses(opened):
    older = "# Findings\n\n## old\nA --> B\n```\ncode\n```\n"
    once = merged(older, "new", as_section("new", f"## A\n{opened}\ntext\n"))
    assert merged(once, "new", "## new\n") == older.replace("## old", "## new\n\n## old")


def test_a_close_that_stopped_half_way_is_finished_by_closing_again(tmp_path):
    folder = scripts_project(tmp_path)
    obstacle = write(folder.parent / "DECISIONS.md", bytes(range(1, 9)) * 9)
    with pytest.raises(TroddenError, match="binary"):
        active(tmp_path).close()
    findings = (folder.parent / "FINDINGS.md").read_text()
    assert CURRENT in findings
    obstacle.unlink()
    active(tmp_path).close()
    assert (folder.parent / "FINDINGS.md").read_text() == findings
    assert "### D-001 | Tier" in obstacle.read_text()


@pytest.fixture
def learned(tmp_path):
    work = Work(tmp_path, "LITE")
    work.tracker.add("The thermocouple drifts with age", 0.5)
    seen = "A second probe, borrowed from the school's pottery, reads the same all day"
    work.tracker.add_evidence("H1", seen, 0)
    work.analysis.decide("Drop sealing the chimney damper", "It changed nothing")
    work.analysis.observe("Firebrick erosion", "The back wall is half as thick")
    active(tmp_path).close()
    return work


def test_new_points_to_earlier_findings_even_if_their_folder_is_gone(tmp_path, learned):
    assert "Firebrick erosion" in run(tmp_path, "analysis", "new", "Eroded firebricks").stdout
    shutil.rmtree(learned.folder)
    again = run_json(tmp_path, "analysis", "new", "--force", "Firebricks and the chimney damper")
    assert {each["kind"] for each in again["earlier"]} == {"finding", "dropped approach"}
    assert run_json(tmp_path, "analysis", "new", "--force", "Postage prices")["earlier"] == []


def test_a_check_reports_dead_ends_of_analyses_with_or_without_a_journal(tmp_path, learned):
    def kinds(about):
        found = run_json(tmp_path, "check", "--strategy", "direct", "--tags", "x", "--about", about)
        return [each["kind"] for each in found["analyses"]]

    assert kinds("See if the thermocouple has drifted") == ["refuted hypothesis"]
    assert kinds("Compare postage prices") == []
    write_project(tmp_path)
    assert kinds("Seal the damper of the chimney") == ["dropped approach"]
