"""A command that is silent for long counts the seconds, on a terminal only."""

from store.files.local import locked
from tests.helpers import COMMAND
from tests.terminal import Terminal

NOTE = [*COMMAND, "note", "Held up", "--content", "c", "--insight", "i"]


def test_the_count_shows_while_a_command_waits_and_leaves_no_trace(project):
    with locked(project):
        terminal = Terminal(NOTE, project)
        terminal.sees("Working… ")
    with terminal:
        terminal.sees("Added NOTE-001")
        assert terminal.text.strip() == "Added NOTE-001 to sums: Held up"
        assert terminal.exit_status() == 0


def test_waiting_for_an_answer_says_so(project):
    check = [*COMMAND, "check", "--strategy", "estimation", "--ask", "--wait", "60"]
    with Terminal(check, project) as terminal:
        terminal.sees("Waiting for an answer… ")
        assert "A repeat of PROOF-001" in terminal.text
