"""What a label, a column's name or a key says about its value."""

import re
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    TITLE = auto()
    IDEA = auto()
    STATUS = auto()
    RESULT = auto()
    FAILURE = auto()  # a reason whose label itself says that the attempt failed
    REASON = auto()
    LESSON = auto()
    RETRY_IF = auto()
    NOTES = auto()
    METRICS = auto()
    COMMIT = auto()
    DATE = auto()
    TAGS = auto()
    NUMBER = auto()
    BACKGROUND = auto()


ENDINGS = {Role.STATUS, Role.RESULT, Role.FAILURE, Role.REASON}  # they tell how it came out

# The first role that one of a label's words belongs to is the label's.
_WORDS = {
    Role.RETRY_IF: "retry revisit reopen reconsider revive resurrect holds finality again",
    Role.LESSON: "lesson takeaway insight learning learned learnt implication instead fix solution "
    "workaround recommendation rule resolution replacement prevention",
    Role.STATUS: "status verdict decision disposition kept keep accepted adopted reverted success "
    "improved state 状态 结论 决策 判定 статус estado",
    Role.REASON: "why reason reasoning cause diagnosis because evidence happened problem issue "
    "error symptom explanation blocker analysis interpretation rationale postmortem",
    Role.RESULT: "result outcome conclusion summary tldr effect impact finding observation "
    "observed measurement measured actual 结果 結果 결과 результат вывод "
    "resultado ergebnis résultat",
    Role.COMMIT: "commit sha hash revision",
    Role.DATE: "date timestamp when day ts datetime created",
    Role.TAGS: "tags keywords",
    Role.METRICS: "metric score number benchmark",
    Role.TITLE: "title name",
    Role.IDEA: "idea hypothesis approach attempt attempted tried description desc change changed "
    "what method technique strategy optimization optimisation proposal experiment variant "
    "option claim modification implementation tested did action",
    Role.NOTES: "note comment remark detail",
    Role.NUMBER: "id run iter iteration exp no trial round step version",
    Role.BACKGROUND: "context background goal setup motivation file source config configuration "
    "reference branch author expected prediction objective artifact code link related next "
    "command category cost scope theory",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_ORDER = list(_WORDS)
_FILLERS = frozenset(
    """a an the it its this that i we was were is are be been has have of to for in on if and or
    so do does key main final root original initial overall still worth works worked work how
    correct better would could actually condition mode s made used git""".split()  # noqa: SIM905
)
_FAILS = (
    r"(fail\w*|reject\w*|abandon\w*|dropped|discard\w*|revert\w*|regress\w*|kill\w*|dead|death"
    r"|wrong|broke|shot down|ruled out|(not|n t|didnt) (work|help)\w*)"
)
_FAILURE = re.compile(
    rf"(why|how|reason|cause)\b.* {_FAILS}\b.*|{_FAILS}( (mode|reason|cause|because|by|at \w+))?"
    r"|what (went wrong|broke|killed it)"
)


def label_words(label: str) -> list[str]:
    """A label in plain words: `whyFailed (short)` is "why" and "failed"."""
    label = re.sub(r"\(.*", "", label)
    label = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)
    return re.findall(r"[^\W\d_]+", label.lower())


def _role_of_word(word: str) -> Role | None:
    return _ROLES.get(word) or _ROLES.get(word.removesuffix("s"))


@lru_cache(maxsize=1 << 15)
def role_of(label: str) -> Role | None:
    """The role of something that is known to be a label, such as a column's name."""
    words = label_words(label)
    if label.strip() == "#":
        return Role.NUMBER
    if _FAILURE.fullmatch(" ".join(words)):
        return Role.FAILURE
    if words[:1] == ["why"]:
        return Role.REASON
    roles = [role for role in map(_role_of_word, words) if role]
    return min(roles, key=_ORDER.index, default=None)


@lru_cache(maxsize=1 << 15)
def is_label(text: str) -> bool:
    """Whether words before a colon, or a heading, name a field: "Root cause", not "Root finder"."""
    words = label_words(text)
    role = role_of(text)
    if role is None or len(words) > 8:
        return False
    if role is not Role.IDEA and re.search(r"\d \w", text.partition("(")[0]):
        return False  # "Run 3 kept" opens an attempt
    if role is Role.FAILURE or words[:1] == ["why"]:
        return True
    return all(word in _FILLERS or _role_of_word(word) for word in words)
