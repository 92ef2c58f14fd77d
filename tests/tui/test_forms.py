from tests.helpers import journal_path, write
from tests.tui.driving import in_loop, on_disk, opened


@in_loop
async def test_try_warns_then_records_a_re_attempt_which_can_be_resolved(project):
    async with opened(project) as user:
        await user.press("t", *"est")
        await user.sees("matches 1 of 1 dead end", "same strategy")
        await user.press("enter", *"mono")
        await user.sees("monotone")
        await user.press("tab", *", abel, tail", "enter")
        await user.fill("Bound the tail by an integral")
        await user.sees("Tried before", "not monotone", "LIT-001", "new attempt anyway?")
        await user.press("enter")  # a doubled Enter decides nothing
        assert "PROOF-003" not in on_disk(project)
        await user.press("y")
        await user.is_on("PROOF-003")
        attempt = on_disk(project)["PROOF-003"]
        assert (attempt.outcome, attempt.tags) == ("IN_PROGRESS", ("monotone", "abel", "tail"))
        assert attempt.what_tried.endswith("(re-attempt of PROOF-001)")

        await user.press("d")
        await user.fill("s", "Parts work", "Sum first")
        await user.sees("NOTE-001")
        assert on_disk(project)["PROOF-003"].outcome == "SUCCEEDED"


@in_loop
async def test_declining_keeps_the_draft_and_suggests_untried_strategies(project):
    before = journal_path(project).read_bytes()
    async with opened(project, size=(80, 24)) as user:
        await user.press("t")
        await user.fill("est", "a, b", "my own words")
        await user.sees("Try something else")
        await user.press("n")
        await user.sees("Try instead: direct, contradiction, contrapositive", "my own words")
        await user.press("escape", "t")
        await user.sees("my own words", "[estimation]")
        await user.press("ctrl+s")
        await user.sees("Read entry")
        await user.press("o")
        await user.is_on("PROOF-001")
    assert journal_path(project).read_bytes() == before


@in_loop
async def test_a_clear_idea_is_never_called_safe(project):
    async with opened(project) as user:
        await user.press("t")
        await user.fill("dua", "x, y, z", "")
        await user.sees("No match among 1 dead end", "Record it")
        await user.press("y")
        await user.is_on("PROOF-003")
        assert not on_disk(project)["PROOF-003"].retry_of


@in_loop
async def test_a_refused_entry_stays_in_the_form(project):
    async with opened(project, size=(80, 24)) as user:
        await user.press("a")
        await user.fill("Sum 100 terms", "c", "", "a, b, c", "Ran it", "s", "Fast", "", "", "")
        await user.sees("The insight is missing", "Sum 100 terms")
        await user.fill("It settles")
        await user.is_on("COMP-001")
    assert on_disk(project)["COMP-001"].insight == "It settles"


@in_loop
async def test_a_note_keeps_pasted_lines_and_survives_a_failed_save(project):
    path = journal_path(project)
    good = path.read_bytes()
    async with opened(project) as user:
        await user.press("n")
        await user.fill("Seen")
        await user.paste("first\r\n### NOTE-009: second")
        await user.sees("second")
        write(path, bytes(range(256)) * 8)
        await user.fill("", "", "Look again")
        await user.sees("✗ .math/problems/sums/JOURNAL.md", "Look again")
        write(path, good)
        await user.press("ctrl+s")
        await user.is_on("NOTE-001")
    assert on_disk(project)["NOTE-001"].what_tried == "first\n### NOTE-009: second"


@in_loop
async def test_an_empty_folder_offers_to_start_a_project(tmp_path):
    async with opened(tmp_path, "") as user:
        await user.sees("Press p to start one")
        assert not list(tmp_path.iterdir())
        await user.press("p")
        await user.fill("Twin primes", "", "", "Are there infinitely many?")
        await user.sees("twin-primes (current)", "Are there infinitely many?", "[Overview]")
