import re
import subprocess
import sys

import pytest

from store.formulas.spans import formulas
from store.formulas.unicode import shown, to_unicode
from tests.formulas.examples import EXAMPLES, random_formulas
from tests.helpers import CHECKOUT


@pytest.mark.parametrize(("source", "expected"), EXAMPLES)
def test_a_formula_reads_as_expected(source, expected):
    assert to_unicode(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "",
        r"\frac{a}{b",
        r"\alpha}",
        r"\frac{a}",
        "x^",
        "x\\",
        r"\begin{cases} a \end{matrix}",
        "{" * 5000 + "x" + "}" * 5000,
        r"\sqrt" * 5000 + " x",
    ],
    ids=lambda source: source[:20],
)
def test_a_malformed_formula_is_given_back(source):
    assert to_unicode(source) == source


def test_a_formula_keeps_its_meaning_beside_the_text_that_touches_it():
    text = r"$\frac12$x, 2$\frac12$, $\sqrt2$n, $\frac12$. The $n$th"
    assert list(map(shown, formulas(text))) == ["(1/2)", "(1/2)", "(√2)", "1/2", "n"]


def test_every_formula_of_the_demo_is_converted():
    pages = (CHECKOUT / "trodden" / "demo" / "project").rglob("*.md")
    sources = {f.source for page in pages for f in formulas(page.read_text(encoding="utf-8"))}
    assert len(sources) > 100
    for source in sources:
        text = to_unicode(source)
        assert not re.search(r"[\\{}]", text), source
        assert text.count("(") == text.count(")"), source


def test_nothing_raises_and_no_unknown_macro_is_lost():
    for source in random_formulas(10_000):
        text = to_unicode(source)
        assert text, source
        if "\\\\" not in source and "array" not in source:
            assert text.count(r"\foo") == source.count(r"\foo"), source


def test_the_converter_imports_no_library():
    code = (
        "import sys; before = set(sys.modules);"
        "import store.formulas.spans, store.formulas.unicode;"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT, text=True)
    assert output == "{'store'}\n"
