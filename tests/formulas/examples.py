"""Formulas from several fields with the text they must give, and random ones."""

import random
from pathlib import Path

LINES = Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines()
EXAMPLES = [tuple(line.split("  ==>  ")) for line in LINES]
COMMANDS = r"""
    \frac \sqrt \left( \right) \left \right. \middle| \hat \bar \mathbb \mathbf \text \not \over
    \sum \limits \log \binom \\ \| \alpha \le \quad \big \bigl \foo \pmod \bmod \operatorname
    \begin{cases} \end{cases} \begin{aligned} \end{aligned} \begin{array}{cc} \end{array} \begin
    \end \xrightarrow \substack \overset \boldsymbol \underbrace \nonumber \displaystyle
    {x} {x} {A} {\hat{x}^2} \, \! \colon \dots \rm \bf \choose \tag \boxed \coloneqq \varprojlim
"""
PIECES = [*"{}{}^_^_'![]()|&xyAB12 -+=<,*$%#~\\\n²é中", *COMMANDS.split()]


def random_formulas(number, seed=7):
    chance = random.Random(seed)
    for _ in range(number):
        pieces = chance.choices(PIECES, k=chance.randint(1, 9))
        yield "".join(piece + " " * piece[-1].isalpha() for piece in pieces)
