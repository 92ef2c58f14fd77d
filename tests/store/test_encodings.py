"""Files that are not UTF-8: what is assumed, what the user is told, and which bytes stay."""

from pathlib import Path

import pytest

from store.files.text import Edit, Unreadable, decode, splice
from tests.helpers import run, write
from trodden import Project

CHINESE = "# 失败的尝试\n\n- 用算子范数估计级数：与几何级数比较，这个估计需要范数小于一。\n"
RUSSIAN = "# Тупики\n\n- Оценка интеграла не удалась, потому что этот ряд расходится.\n"
FRENCH = "# Dead ends\n\n- Une façon naïve: the bound that we tried — it’s too weak.\n"


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        (CHINESE, "gb18030", "GB18030"),
        (RUSSIAN, "cp1251", "Windows-1251"),
        (FRENCH, "cp1252", "Windows-1252"),
        (FRENCH, "utf-16-be", ""),
        (CHINESE, "utf-8", ""),
    ],
)
def test_a_file_is_read_and_extended_in_its_own_encoding(text, encoding, name):
    file = decode(text.encode(encoding), Path("f"))
    assert (file.text, file.assumed) == (text, name)
    again = Edit(len(text), len(text), text)
    assert splice(file, [again]) == ((text * 2).encode(encoding), False)


@pytest.mark.parametrize("text", [CHINESE, "# Norms\n\n‖T‖\n"])
def test_stray_bytes_in_utf_8_spoil_nothing_and_stay(text):
    data = text.encode() + "the café’s tea — cold\n".encode("cp1252")
    file = decode(data, Path("f"))
    assert file.text == text + "the café’s tea — cold\n"
    assert splice(file, [Edit(0, 0, "α\n")]) == ("α\n".encode() + data, False)


def test_an_unreadable_file_is_named():
    with pytest.raises(Unreadable) as raised:
        decode(bytes(range(256)), Path("f"))
    assert raised.value.path == Path("f")


def test_doctor_says_which_encoding_was_assumed(tmp_path):
    write(tmp_path / "DEAD_ENDS.md", CHINESE.encode("gb18030"))
    assert "算子范数" in run(tmp_path, "attempts").stdout
    assert "GB18030 was assumed" in run(tmp_path, "doctor", status=1).stdout


def test_a_check_says_which_encoding_was_assumed(tmp_path):
    problem = Project(tmp_path).problems.new("Sums").value
    write(problem.journal_path, (problem.journal_path.read_text() + FRENCH).encode("cp1252"))
    write(tmp_path / "DEAD_ENDS.md", CHINESE.encode("gb18030"))
    for _ in ("from the files", "from the index"):
        warnings = "\n".join(Project(tmp_path).check("Bound the series").warnings)
        assert "JOURNAL.md is not valid UTF-8, so Windows-1252 was assumed" in warnings
        assert "DEAD_ENDS.md is not valid UTF-8, so GB18030 was assumed" in warnings
