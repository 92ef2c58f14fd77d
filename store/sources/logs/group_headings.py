"""How a heading or a key says what is gathered under it, such as "What didn't work"."""

import re
from functools import lru_cache

from store.model import DEAD, KEPT, OPEN, OVERTURNED, UNCLEAR
from store.sources.logs.verdicts import any_of, decision_in, evidence_in, plain_words

_ATTEMPTS = any_of(
    """attempts, experiments, approaches, runs, trials, alternatives, ideas, hypotheses,
    optimi[sz]ations, ablations, iterations"""
)
_THINGS = any_of(
    f"""{_ATTEMPTS}, attempt, experiment, approach, idea, optimi[sz]ation, hypothesis, strategy,
    strategies, paths?, changes, things, directions, options, methods, fixes, solutions,
    techniques, results, tweaks, avenues, routes, features, families, designs"""
)
_GIVEN_UP = any_of(
    """failed, rejected, abandoned, discarded, reverted, eliminated, ruled out, refuted,
    falsified, dropped"""
)
_WORD = r"(\w+ )?"
_NOT = r"(n't|not|never|didnt|doesnt)"
_GROUPS = {
    DEAD: rf"""dead ?ends?, graveyard, failures, rejections, anti ?patterns, blind alleys,
        false (starts|leads), 失败(的)?(实验|尝试|方案), 失敗した, 실패한, неудачные,
        (what|things|that|which)\b.{{0,25}}({_NOT} {_WORD}(work|help|pan|move)|fail(ed|s)),
        (what|things|that|which)\b.{{0,25}}(went wrong|hurt|been ruled out|we ruled out),
        (do not|don't|dont|never|not to) (re ?)?(try|repeat|attempt|do),
        ({_GIVEN_UP}|negative|null|unsuccessful|disproven|dead|killed) {_WORD}{_WORD}{_THINGS},
        {_THINGS}\b.{{0,20}} {_GIVEN_UP},
        tried (and|&|but) {_GIVEN_UP},
        ^(\w+ly )?({_GIVEN_UP}|did(n't| not) work|not working|regressions|losses|dead)$,
        ^no effect$""",
    KEPT: rf"""(what|that)\b.{{0,20}}(?<!n't )(?<!not )(?<!never )\b(work(ed|s)|help(ed|s)),
        (successful|kept|accepted|adopted|working|winning|applied|positive) {_WORD}{_THINGS},
        ^(kept|worked|accepted|adopted|improvements|shipped|landed|confirmed|winners)$,
        ^wins, successes""",
    OPEN: rf"""(never|not|not yet) (tried|tested|proven|explored), untried, untested, unexplored,
        \bto (try|explore|test|investigate)\b, next steps?, (test|try|do) next, future, backlog,
        to ?do\b, roadmap, open (questions|problems|items), worth (trying|revisiting|exploring),
        (remaining|planned|open|next|promising|potential|possible|pending) {_WORD}{_THINGS},
        ^(ideas|plans?|planned|open|next|in progress|pending|queue)$""",
    OVERTURNED: r"^(overturned|revived|resurrected)\b",
    UNCLEAR: rf"\btried\b, \b{_ATTEMPTS}\b, \b(log|history|ledger|entries)$",
}
_PATTERNS = {status: re.compile(any_of(phrases)) for status, phrases in _GROUPS.items()}
_LONGEST = 7  # words; a longer heading is a sentence about one thing


@lru_cache(maxsize=1 << 15)
def group_status(heading: str) -> str:
    """The status of what a heading gathers.

    `UNCLEAR` is for attempts of any outcome, and nothing for a heading that gathers no attempts.
    """
    words = re.sub(r"[-/]", " ", plain_words(heading))
    remark = " ".join(re.findall(r"\((.*?)\)", words))
    words = re.sub(r"^[\W\d]+|\W+$", "", re.sub(r"\(.*?\)", "", words))
    found = [status for status, pattern in _PATTERNS.items() if pattern.search(words)]
    if found == [UNCLEAR] and remark.startswith(("that ", "all ")):  # "Tried (all failed)"
        return decision_in(remark) or evidence_in(remark) or UNCLEAR
    if len(words.split()) > _LONGEST:
        return DEAD if DEAD in found else ""
    if KEPT in found and (DEAD in found or re.search(r"n't|\bnot\b", words)):
        return UNCLEAR  # "What worked and what did not"
    if OPEN in found and words.startswith(("not ", "never ")):
        return OPEN  # "Not rejected: never tried"
    return next(iter(found), "")
