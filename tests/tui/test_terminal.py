"""The installed command in a real pseudo-terminal."""

import sys

from tests.helpers import COMMAND, run, write
from tests.terminal import Terminal
from tests.tui.driving import on_disk


def test_browse_see_an_agent_write_and_be_warned(project):
    with Terminal([*COMMAND, "open", "journal"], project, (80, 24), NO_COLOR="1") as terminal:
        terminal.sees("Summation by parts")
        run(project, "note", "Colour \x1b]52;c;aGk=\x07", "--content", "c", "--insight", "i")
        terminal.sees("+ NOTE-001")
        # In one burst: the "q" is text for a field, and must not quit.
        terminal.type("test\rq, r, s\rBound the tail by an integral\r")
        terminal.sees("new attempt anyway?")
        terminal.type("y")
        terminal.sees("> PROOF-003")
        terminal.type("q")
        assert terminal.exit_status() == 0
        assert b"\x1b]52" not in terminal.output
    assert on_disk(project)["PROOF-003"].tags == ("q", "r", "s")


def test_the_editor_opens_at_the_entry_and_its_change_comes_back(project, tmp_path):
    editor = write(
        tmp_path / "editor.py",
        "import sys, pathlib\n"
        "path, line = pathlib.Path(sys.argv[2]), int(sys.argv[1])\n"
        "lines = path.read_text().split('\\n')\n"
        "lines[line - 1] += ' again'\n"
        "path.write_text('\\n'.join(lines))\n",
    )
    command = [*COMMAND, "open", "proof-1"]
    with Terminal(command, project, EDITOR=f"{sys.executable} {editor}") as terminal:
        terminal.sees("> PROOF-001")
        terminal.type("e")
        terminal.sees("Compare with an integral again")


def test_a_key_after_enter_goes_where_enter_led(project):
    with Terminal([*COMMAND, "open", "home"], project) as terminal:
        terminal.sees("Recent activity")
        terminal.type("\rj")
        terminal.sees("> PROOF-002")
        terminal.type("/proof\rj")
        terminal.sees("2 of 3")
        assert "proofj" not in terminal.text


def test_keys_typed_during_a_save_wait_for_it(project):
    with Terminal([*COMMAND, "open", "journal"], project) as terminal:
        terminal.sees("Summation by parts")
        terminal.type("nFirst\rc\r\ri\rnSecond\rc\r\ri\r")
        terminal.sees("NOTE-002")
    assert [on_disk(project)[key].title for key in ("NOTE-001", "NOTE-002")] == ["First", "Second"]
