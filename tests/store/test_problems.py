"""Finding the project, and creating, listing, switching and archiving its problems."""

import json

import frontmatter
import pytest

from store.errors import TroddenError
from store.project import Project
from store.sources.journal.problems import config_path
from store.sources.journal.read import read_journal
from store.words import slugify
from tests.helpers import entry, journal_path, journal_text, write, write_project
from tests.store.journals import add, read


def config(root):
    return json.loads(config_path(root).read_bytes())


def dossier(root):
    return Project(root).problem().read().value


def test_a_new_problem_starts_a_project_and_becomes_current(tmp_path):
    Project(tmp_path).problems.new("First")
    made = (
        Project(tmp_path)
        .problems.new("Erdős: sums", domain="number theory", statement="Is $x$ odd?")
        .value
    )
    assert (made.slug, made.title, made.current) == ("erdos-sums", "Erdős: sums", True)
    assert (config(tmp_path)["version"], config(tmp_path)["archived"]) == ("0.2.0", [])
    assert list(config(tmp_path)["problems"][1]) == [
        "slug",
        "title",
        "domain",
        "notation_preset",
        "created",
        "last_active",
        "state",
    ]
    assert made.journal_path.read_text() == journal_text(slug="erdos-sums")
    assert frontmatter.load(made.folder / "PROBLEM.md")["status"] == "defined"
    assert (dossier(tmp_path).statement, dossier(tmp_path).state) == (
        "Is $x$ odd?",
        "PROBLEM_DEFINED",
    )
    assert [p.slug for p in Project(tmp_path).problems.names()] == ["first", "erdos-sums"]


@pytest.mark.parametrize("slug", ["../out", "a/b", "a\\b", ".hidden", "nul", "x" * 200, "SUMS"])
def test_a_slug_that_is_unsafe_or_taken_is_refused(project, slug):
    with pytest.raises(TroddenError, match="slug"):
        Project(project).problems.new("Title", slug)
    assert [p.slug for p in Project(project).problems.names()] == ["sums"]


def test_switching_changes_only_the_pointer(project):
    write_project(project, slug="sums-two")
    text = '\ufeff{\r\n\t"mine": [1.0,  "\\u00e9"],\r\n\t"current_problem" : "sums"\r\n}'
    write(config_path(project), text)
    assert Project(project).problem("sums-t").switch().value.current
    assert config_path(project).read_bytes() == text.replace("sums", "sums-two").encode()
    assert Project(project).problem("SUMS").switch().value.slug == "sums"


def test_archiving_moves_the_folder_and_record_and_adds_a_note(tmp_path):
    for title in ("One", "Two", "Three"):
        Project(tmp_path).problems.new(title)
    gone = Project(tmp_path).problem("three").archive().value
    assert gone.folder == tmp_path / ".math/archive/three"
    assert not journal_path(tmp_path, "three").parent.exists()
    assert [e.id for e in read_journal(gone.journal_path, "three").entries] == ["NOTE-001"]
    after = config(tmp_path)
    assert (after["current_problem"], [r["slug"] for r in after["problems"]]) == (
        "one",
        ["one", "two"],
    )
    assert list(after["archived"][0]) == ["slug", "title", "domain", "archived"]
    three = Project(tmp_path).problem("three")
    for refused in (three.archive, three.switch, lambda: three.describe(to_write=True)):
        with pytest.raises(TroddenError, match="archived"):
            refused()


def test_archiving_another_problem_leaves_the_current_one(tmp_path):
    for title in ("One", "Two", "Three"):
        Project(tmp_path).problems.new(title)
    Project(tmp_path).problem("two").archive()
    assert config(tmp_path)["current_problem"] == "three"


def test_an_interrupted_archiving_is_finished_by_running_it_again(project):
    (project / ".math/archive").mkdir()
    journal_path(project).parent.rename(project / ".math/archive/sums")
    assert Project(project).problem("sums").archive().value.archived
    assert config(project)["current_problem"] == ""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "No math project found. Run `trodden problem new"),
        ('{"current_problem": ""}', "No active problem. Cannot write journal entry."),
        ('{"current_problem": null}', "No active problem"),
        ('{"current_problem": "../.."}', "has no folder"),
        ('{"current_problem": ', "invalid JSON at line 1"),
        ("[]", "not an object"),
    ],
)
def test_a_write_goes_only_where_the_config_points(project, text, message):
    config_path(project).unlink()
    if text:
        write(config_path(project), text)
    with pytest.raises(TroddenError, match=message):
        add(project)
    assert [p.slug for p in Project(project).problems.names()] == ["sums"]
    assert len(read(project).entries) == 3


@pytest.mark.parametrize(
    "action",
    [
        lambda project: project.problems.new("su"),
        lambda project: project.problem("su").switch(),
        lambda project: project.problem("su").archive(),
    ],
)
def test_a_corrupt_config_is_never_overwritten(project, action):
    write(config_path(project), "{oops")
    with pytest.raises(TroddenError, match="invalid JSON"):
        action(Project(project))
    assert config_path(project).read_text() == "{oops"
    assert [(p.slug, p.archived) for p in Project(project).problems.names()] == [("sums", False)]


def test_the_older_layout_is_one_problem(tmp_path):
    root = tmp_path / "Old Work"
    write(
        root / ".math/PROBLEM.md", "---\ndomain: algebra\n---\n# Problem Statement\n\nProve it.\n"
    )
    write(root / ".math/JOURNAL.md", journal_text(entry("PROOF-001")))
    assert [(p.slug, p.current) for p in Project(root).problems.names()] == [("old-work", True)]
    assert (dossier(root).statement, dossier(root).domain) == ("Prove it.", "algebra")
    assert Project(root).problem().describe(to_write=True).journal_path == root / ".math/JOURNAL.md"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("---\n", "---\nnote: a: b\n", 1),
        lambda text: text.replace("\n---\n", "\n"),
    ],
)
def test_the_statement_and_state_are_read_generously(project, save):
    folder = journal_path(project).parent
    write(
        folder / "problem.md",
        save("---\ndomain: no\n---\n\n# Problem Statement\n\nIs é odd?\n\n# Notes\n"),
    )
    write(folder / "STATE.md", save("---\ncurrent_state: PROVING\n---\n\n## History\n\n| a |\n"))
    found = dossier(project)
    assert (found.statement, found.domain, found.state) == ("Is é odd?", "no", "PROVING")


@pytest.mark.parametrize(
    ("folders", "root"),
    [
        (["a/.math"], "a"),
        (["a/.trodden"], "a"),
        (["a/.claude/checkpoints"], "a"),
        (["a/analyses/analysis_one"], "a"),
        (["a/analyses/.current_analysis"], "a"),
        (["a/.math", "a/b/.math"], "a/b"),
        (["a/.math", "a/.git"], "a"),
        (["a/analyses/plots", "a/.claude"], "a/b/c"),
        (["a/.math", "a/b/.git"], "a/b/c"),
        ([".claude/checkpoints"], "a/b/c"),
    ],
)
def test_finding_the_root(own_home, folders, root):
    for folder in (*folders, "a/b/c"):
        (own_home / folder).mkdir(parents=True)
    assert Project.for_command(None, own_home / "a/b/c").root == own_home / root


def test_a_root_named_outright_wins(project, tmp_path, monkeypatch):
    monkeypatch.setenv("TRODDEN_ROOT", str(tmp_path))
    assert Project.for_command(None, project).root == tmp_path
    assert Project.for_command(str(project)).root == project
    with pytest.raises(TroddenError, match="not a folder"):
        Project.for_command(str(tmp_path / "absent"))


def test_a_title_gives_the_slug_that_it_always_has():
    assert slugify("Łojasiewicz, Øksendal and Poincaré") == "łojasiewicz-øksendal-and-poincare"
