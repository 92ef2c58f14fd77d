"""The words in which people say how an attempt came out."""

import re
import unicodedata
from functools import lru_cache

from store.model import DEAD, KEPT, OPEN, OVERTURNED


def any_of(phrases: str) -> str:
    """A pattern for any of some phrases, which commas separate. Each may itself be a pattern."""
    return "(?:" + "|".join(re.split(r",\s+", phrases.strip())) + ")"


_SIGNS = {DEAD: "❌✗✘✖🚫⛔🔴💀☠🪦👎", KEPT: "✅✓✔🟢🏆👍", OPEN: "⏳🔄🚧🟡🔬"}
SIGNS = "".join(_SIGNS.values()) + "⚠⭐\ufe0f"
NOT_JOINED = "(?<!\u200d)"  # after a zero-width joiner, a sign is part of another emoji
_SIGN = re.compile(f"{NOT_JOINED}[{''.join(_SIGNS.values())}]")

_NOT_DEAD = "no longer (a )?dead, not a dead end after all"
# These say what was decided, wherever they stand.
_DECISIONS = {
    OVERTURNED: f"overturned, revived, resurrected, {_NOT_DEAD}",
    DEAD: """reverted, reverting, discarded, rejected, abandoned, failed, fails, dead[ -]?end,
        ruled out, refuted, falsified, disproved, disproven, rolled back, backed out, no-go,
        negative result, null result, shelved, scrapped, unsuccessful, retracted, superseded,
        gave up, infeasible, deprioriti[sz]ed, do not use, don't use,
        失败, 失敗, 실패, 回退, 回滚, 放弃, 无效, 否决, 不採用, 폐기, провал[а-я]*, откат[а-я]*,
        отклон[а-я]+, не помог[а-я]*, falló, descartad[oa], verworfen, fehlgeschlagen, échec""",
    KEPT: """kept, adopted, merged, shipped, succeeded, successful, worked, works, new best,
        accepted, keeping (it|this), promoted, landed, viable, worth it,
        成功, 성공, 采纳, 採用, 채택""",
    OPEN: """in progress, untested, untried, not (yet )?(been )?(tried|tested|run|started),
        inconclusive, partial success, partially worked""",
}
# These say it only where a verdict is expected: "drop" may be an idea, as in "drop the last layer".
_LABELS = {
    DEAD: """discard, revert, reject, abandon, fail, failure, crash, crashed, dead, drop, dropped,
        kill, killed, negative, null, regress, regression, regressed, worse, error, timeout,
        timed out, oom, diverged, eliminated, rollback, removed, blocked, broken, invalid,
        bad, harmful, ineffective, void, deprecated, ended, no effect, no change, no gain,
        no improvement, no benefit""",
    KEPT: """keep, keeper, accept, adopt, success, win, winner, positive, baseline, best, improved,
        improvement, useful, better, good, working, chosen, fixed, champion, deployed""",
    OPEN: """open, todo, to do, planned, pending, proposed, running, ongoing, wip, queued, partial,
        deferred, active, current, parked, promising, idea""",
}
# These report a measurement, which is less than a decision.
_CHANGE = "change"  # news only when there was none
_EVIDENCE = {
    DEAD: r"""worse\w*, slower, slowdown, regress(ions?|ed|es), hurts?, degrad\w+, diverg\w+, oom,
        crash\w*, collaps\w+, broke, broken, breaks, negligible, within noise, useless, unstable,
        underperform\w*, too (slow|much|many|high|low|expensive|large|small), overfit\w*, failure,
        fail, incorrect, wrong, impossible, cannot, can't, хуже""",
    KEPT: r"""better, faster, speed-?up, improve\w*, help(s|ed)?, gains?, wins?, benefit\w*, beats?,
        outperform\w*, work, success, converge[sd]?""",
    _CHANGE: "effect, change, difference, impact, progress, savings?",
}
# These often mean only that a run came to its end, or that a way round the failure was found.
_MILD_PRAISE = "pass, passed, ok, confirmed, validated, verified, supported, solved, resolved"
_NEGATION = r"\b(no|not|never|zero|without|none|nothing|neither)|n't"
# Not `\b`: Chinese and Japanese put no spaces between words.
_START, _STOP = "(?<![a-zа-я0-9])", "(?![a-zа-я0-9])"
_LONGEST = 1500  # characters that are looked at


def _pattern(vocabulary: dict[str, str]) -> re.Pattern[str]:
    """A phrase, in a group named after its status, with any "not" up to two words before it."""
    phrases = "|".join(f"(?P<{status}>{any_of(words)})" for status, words in vocabulary.items())
    return re.compile(
        rf"(?P<negated>(?:{_NEGATION}) (?:[\w-]+ ){{0,2}}?)?{_START}(?:{phrases}){_STOP}"
    )


_DECISION, _LABEL, _MEASURED = map(_pattern, (_DECISIONS, _LABELS, _EVIDENCE))
_TAKEN_BACK = re.compile(any_of(_NOT_DEAD), re.I)
_PRAISE = re.compile(rf"\W*{any_of(_MILD_PRAISE)}\b")


def plain_words(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).lower()
    text = re.sub(r"`[^`]{25,}`|[*`]", "", text)
    return " ".join(text.replace("_", " ").replace("’", "'").split())


def _meaning(match: re.Match[str]) -> str:
    """The status that a phrase tells: "no gain" is bad news, and "no regression" is none."""
    status = match.lastgroup or ""
    if match["negated"]:
        return DEAD if status in (KEPT, _CHANGE) else ""
    return "" if status == _CHANGE else status


def sign_in(text: str) -> str:
    """The status of the first tick, cross or the like."""
    found = _SIGN.search(text)
    if not found:
        return ""
    return next(status for status, signs in _SIGNS.items() if found[0] in signs)


def decision_in(text: str) -> str:
    """The first decision that a text reports."""
    meanings = map(_meaning, _DECISION.finditer(plain_words(text)))
    return next(filter(None, meanings), "")


def evidence_in(text: str) -> str:
    """Which way a text leans, if it does. What follows a "but" outweighs what comes before."""
    for clause in reversed(re.split(r"\b(?:but|however|yet)\b", plain_words(text))):
        found = [_meaning(match) for match in _MEASURED.finditer(clause)]
        if DEAD in found or KEPT in found:
            return DEAD if found.count(DEAD) >= found.count(KEPT) else KEPT
    return ""


@lru_cache(maxsize=1024)
def stated_verdict(value: str) -> str:
    """The status in a text that is there to give one, such as `discard` or "Reverted: slow"."""
    words = re.sub(r"^\W+", "", plain_words(value))
    opening = _DECISION.match(words) or _LABEL.match(words)
    opening_status = _meaning(opening) if opening else ""
    return sign_in(value[:8]) or opening_status or decision_in(value)


@lru_cache(maxsize=1024)
def bare_verdict(value: str) -> str:
    """The status in a text that is a verdict and next to nothing else."""
    words = re.sub(r"^\W+|\W+$", "", plain_words(value[:60]))
    words = re.sub(r"^(?:mostly|slight(?:ly)?|also|what(?: also)?|a|checks) ", "", words)
    whole = _DECISION.fullmatch(words) or _LABEL.fullmatch(words)
    if whole:
        return _meaning(whole)
    return "" if words else sign_in(value)


def is_taken_back(text: str) -> bool:
    return bool(_TAKEN_BACK.search(text))


def is_mild_praise(value: str) -> bool:
    return bool(_PRAISE.match(plain_words(value)))
