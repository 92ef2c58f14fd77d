"""Taking a heading apart: its number, its date, its verdict, and the idea that is left."""

import re
from dataclasses import dataclass
from functools import lru_cache

from store.model import KEPT, OPEN
from store.sources.logs.verdicts import (
    NOT_JOINED,
    SIGNS,
    any_of,
    bare_verdict,
    decision_in,
    sign_in,
)
from store.words import one_line

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_CLOCK = r"[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z| UTC|[+-]\d\d:?\d\d)?"
DATE = (
    rf"(?:20\d\d[-/.]\d\d?[-/.]\d\d?(?:{_CLOCK})?"
    rf"|{_MONTH} \d\d?,? 20\d\d|\d\d? {_MONTH},? 20\d\d|\d\d?[./]\d\d?[./]20\d\d)"
)
_SEPARATOR = r"(?:\s*[:：.)|·—–]\s*|\s+-+\s+|\s*$)"
_COUNTED = any_of(
    """approach, attempt, experiment, exp, run, trial, try, idea, hypothesis, option, iteration,
    iter, dead[ -]end, failure, failed (?:approach|attempt|experiment), entry, test, strategy,
    fix, test fix, negative result, 实验, 尝试, 実験, 실험"""
)
_NUMBER = re.compile(
    # Attempt 3:
    rf"\[?(?:(?i:{_COUNTED})[ _-]?#?(?P<counted>[A-Z]?-?\d[\w.-]{{0,12}}?|[A-Z])\]?"
    rf"(?:{_SEPARATOR}| (?=[A-Z(]|kept|\w+ed\b))"
    # N04: or DE-007
    rf"|(?P<code>[A-Z]{{1,6}}-?\d{{1,4}}[a-z]?)(?:\]\s*|{_SEPARATOR}(?!\d))"
    r"|(?P<dashed>[A-Z]{1,6}-0\d{1,3}) "
    # 3. or B)
    r"|[#§]?(?P<plain>\d{1,4}[a-z]?|[A-Z])(?:[.):\]]|\s[-—–·])\s+"
    # 3.2 or §17
    r"|[#§]?(?P<dotted>\d{1,2}(?:\.\d{1,2})+|(?<=[#§])\d+)\.?\s+(?=[^a-z\d]))"
)
STARTS_WITH_DATE = re.compile(rf"[\[(]?{DATE}(?: (?:to|[-—–]) {DATE})?[\])]?{_SEPARATOR}?\s*")
_TRAILING_DATE = re.compile(rf"\s*(?:[(\[]{DATE}(?: \S+ {DATE})?[)\]]|[-—–,] {DATE})$")
# Where a verdict may be set apart: "An idea (failed)", "An idea: failed", "[Failed] An idea".
_REMARK = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]$")
_TAIL = re.compile(r"(?:\s+(?:[—–→]|-+>?)|:)\s+([^—–→:]*)$")
_HEAD = re.compile(r"\[([^\]]*)\]:?\s*|([^:—–]*)(?::| [—–])\s+")
_IDEA_ENDS = re.compile(
    r"`[^`]*`|\([^()]*\)|\$[^$]*\$"  # passed over, with whatever is in them
    r"|(:\s+|：|\s+(?:[—–|→]|--?>?)\s+|—|,? (?=because )"
    r"|(?:(?<=\w\w)|(?<=\d\.\d))\.\s+(?=[A-Z]))"
)
_BOLD_START = re.compile(rf"([{SIGNS}\s]*(?:~~)?)(\*\*|__)(.+?)\2(~~)?", re.S)
_ALSO_SUBJECTS = ("idea", "error", "timeout", "null", "best", "drop")  # as in "Idea: a cache"
_LONGEST_IDEA = 400  # characters
_LONGEST_BLANK = 150  # characters
_PLACEHOLDER = re.compile(
    r"(?i)\[[^\]]*\]|<[^>]*>|\{[^}]*\}|yyyy.mm.dd|\bx{2,}\b|\w+ #N\b"
    r"|\b(?:title|name|example|template)\b"
    r"|\(?\b(?:none|nothing|no \w+(?: \w+)?) (?:yet|so far|recorded|logged)\b.*"
)


@dataclass(frozen=True)
class Title:
    idea: str
    number: str
    date: str
    status: str
    is_counted: bool  # its number has a word such as "Attempt" before it


def without_markup(text: str) -> str:
    """Without links, emphasis, anchors and line breaks."""
    text = re.sub(r"(?<![\w\]])\[([^\[\]]+)\]\([^()\s]*\)", r"\1", text)
    text = re.sub(r"(?<![\w*])(\*\*|\*|~~)(?=\S)(.+?)(?<=\S)\1(?![\w*])", r"\2", text)
    return one_line(re.sub(r"<a [^>]*>|</a>|\{#[\w-]+\}|<br ?/?>", " ", text))


@lru_cache(maxsize=1 << 15)  # a heading is asked about many times, and again after each write
def read_title(heading: str) -> Title:
    idea = without_markup(heading[:1000])
    status = sign_in(idea)
    idea = one_line(re.sub(f"{NOT_JOINED}[{SIGNS}]", " ", idea))
    date = re.search(DATE, idea)
    number = ""
    is_counted = False
    for _ in range(2):  # a date and a number come in either order
        if leading := STARTS_WITH_DATE.match(idea):
            idea = idea[leading.end() :]
        numbered = None if number else _NUMBER.match(idea)
        if numbered and numbered.lastgroup:
            number = numbered[numbered.lastgroup]
            idea = idea[numbered.end() :]
            is_counted = numbered.lastgroup == "counted"
    verdict, idea = _take_verdict(_TRAILING_DATE.sub("", idea))
    idea = _TRAILING_DATE.sub("", idea).strip(" :—–").removesuffix(".")
    return Title(idea, number, date[0] if date else "", verdict or status, is_counted)


def _take_verdict(idea: str) -> tuple[str, str]:
    """A verdict that is set apart from the idea, and the idea without it."""
    if bare_verdict(idea) and idea.endswith(("ed", "kept")):
        return bare_verdict(idea), ""
    head = _HEAD.match(idea)
    status = _verdict_in_title(head[1] or head[2] or "") if head else ""
    if head and status:
        return status, idea if _says_more(head[0]) else idea[head.end() :]
    for part in filter(None, (_REMARK.search(idea), _TAIL.search(idea))):
        status = _verdict_in_title(part[1])
        if status and part.start():
            return status, idea if _says_more(part[1]) else idea[: part.start()]
        status = _verdict_in_title(re.split(r"[,:;(]| [-—–] ", part[1])[0])
        if status:
            return status, idea  # more follows the verdict, and stays
    shouted = "" if idea.isupper() else " ".join(re.findall(r"\b[A-Z]{3,}\b", idea))
    return decision_in(shouted), idea


def _says_more(verdict: str) -> bool:
    """Whether a verdict also tells what a run was or why it ended, and so stays in the title."""
    return bool(re.search(r"(?i)baseline|oom|diverged|timeout|timed out", verdict))


def _verdict_in_title(words: str) -> str:
    if re.fullmatch(
        r"(?i)(partially |partly )?(confirmed|validated)|positive control", words.strip()
    ):
        return OPEN if words.lower().startswith("part") else KEPT
    return "" if words.strip().lower() in _ALSO_SUBJECTS else bare_verdict(words)


def split_idea(text: str) -> tuple[str, str]:
    """A line such as "Tie the weights: the loss rose", as the idea and what is said of it."""
    bold = _BOLD_START.match(text, 0, _LONGEST_IDEA)
    if bold:
        return bold[0], text[bold.end() :].lstrip(" \n:：.,—–").removeprefix("- ")
    for match in _IDEA_ENDS.finditer(text, 0, _LONGEST_IDEA):
        idea = text[: match.start()]
        if match[1] and read_title(idea).idea and not bare_verdict(idea):
            return idea, text[match.end() :]
    return text, ""


def is_placeholder(text: str) -> bool:
    """Whether a text is only a template's blanks, such as "[DATE] - [What was tried]"."""
    if len(text) > _LONGEST_BLANK:
        return False
    rest, blanks = _PLACEHOLDER.subn("", text)
    return blanks > 0 and not re.search(r"[^\W\d_]", rest)
