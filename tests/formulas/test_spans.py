import pytest

from store.formulas.spans import formulas


def test_the_four_delimiters():
    text = "a $x$, $$ y\n+ 1 $$ and \\(z\\) or \\[\nw \\\\[2pt] v\n\\]."
    assert [(text[f.start : f.end], f.source, f.display) for f in formulas(text)] == [
        ("$x$", "x", False),
        ("$$ y\n+ 1 $$", "y\n+ 1", True),
        ("\\(z\\)", "z", False),
        ("\\[\nw \\\\[2pt] v\n\\]", "w \\\\[2pt] v", True),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "$5-$10, or $5/$6",
        "from $5 up to 10$",
        "5 $ and 10 $",
        r"\$x\$",
        "$HOME and $PATH",
        "$HOME/$USER",
        "PATH=$PATH:$HOME/bin",
        "${A}${B} $FOO$BAR",
        "$(pwd)/$(date)",
        'cp "$a" "$b"',
        "`$x$` and ``a ` $y$``",
        "$5 for `a$`",
        "```\n$x$\n\n$$y$$\n```",
        "~~~sh\n$x$\n~~~",
        "$a\nb$",
        "$$a\n\nb$$",
        "$$ $$",
        r"a \\(b\\)",
        "5$/h or 10$/day, and 5$, 10$",
        "lm(df$y~df$x)",
        r"see \[1\], \[2, 3\] and \[Green 2004\]",
        r"\begin{itemize} x \end{itemize}",
    ],
)
def test_what_is_not_a_formula(text):
    assert list(formulas(text)) == []


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("$5 buys $x$", ["x"]),
        ("$5 ($x$)", ["x"]),
        (r"the $n$th $\mu$m", ["n", r"\mu"]),
        (r"4 $\pm$0.3, p$<$0.05, H$_2$O, 2$x_1$", [r"\pm", "<", "_2", "x_1"]),
        (r"$\text{all $x$ here}$ $y$", [r"\text{all $x$ here}", "y"]),
        ("so \\begin{align*}\na\n\\end{align*}.", ["\\begin{align*}\na\n\\end{align*}"]),
        ("$a$$b$", ["a", "b"]),
        (r"$a \$ b$", [r"a \$ b"]),
        (r"$ \alpha $", [r"\alpha"]),
        ("`$a$` $b$ `c`", ["b"]),
        ("a stray ` here\n\n$x$ and ` there", ["x"]),
        (r"$$a \text{ if $b$}$$", [r"a \text{ if $b$}"]),
    ],
)
def test_formulas_among_other_things(text, sources):
    assert [formula.source for formula in formulas(text)] == sources


@pytest.mark.parametrize("opener", ["$1 ", "\\( ", "\\[ ", "$$\n\n", "`\n\n", "\\begin{align} "])
def test_many_openers_that_never_close(opener):
    assert list(formulas(opener * 50_000)) == []
