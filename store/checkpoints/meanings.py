"""What a heading, label or key of another tool's checkpoint stands for."""

import re
from functools import lru_cache

from store.checkpoints.checkpoint import HEADER, SECTIONS

_OURS = {label.lower(): name for name, label in (HEADER | SECTIONS).items()}
# The first that matches wins, so "not done" is never taken for "done".
_MEANINGS = {
    "": r"deliberately|intentionally|out of scope|non goals?|won t|not doing",
    "dead_ends": r"fail|dead ?end|do not retry|n[o ]t work|ruled out|abandon|rejected",
    "next_step": r"resum|to continue|^next (step|action)$|recover|pick up|start here|restart",
    "blockers": r"block|known (issue|problem)|waiting (on|for)",
    "pending": r"pending|next|to ?do|remain|\bopen\b|outstanding|in progress|\bleft\b|unfinished"
    r"|incomplete|not (yet )?(done|complete|started)|backlog|follow up|upcoming|action items"
    r"|다음|남은|할 일|下一步|待办|次の|残り|nächste|offen|próxim|pendiente|prochain|à faire|дальш|следующ",
    "decisions": r"decision|decided|choices|결정|决定|决策|決定|entscheid|decisi|décision|решени",
    "artifacts": r"artifact|artefact|\bfiles?\b|deliverable|파일|文件|ファイル|dateien|archivos",
    "completed": r"complet|\bdone\b|accomplish|progress|finished|achiev|what (was|we|i) did"
    r"|완료|完成|完了|erledigt|hecho|terminé|сделан",
    "requirements": r"requirement|constraint|criteria",
    "request": r"request|\bgoals?\b|objective|^task( summary| description)?$|purpose|mission"
    r"|목표|目标|目的|ziel|objetivo|objectif|цель",
}
_FACTS = {
    "created": r"(created|saved|generated|written|updated|last updated|checkpoint(ed)?|session)"
    r"( (at|on|date|time))?|date( time)?|time ?stamp|time|when|날짜|日期|日付|datum|fecha|дата",
    "status": r"(current |checkpoint )?(status|state)|상태|状态",
    "phase": r"(current )?(phase|stage)",
    "id": r"(checkpoint )?(id|uuid)",
    "parent": r"parent( (checkpoint|id|checkpoint id))?|branched from",
    "title": r"(checkpoint )?(title|name|description|label)",
}
_STATUSES = {
    "paused": r"paused|suspended|on hold",
    "active": r"active|in progress|running|resumed",
    "completed": r"completed?|done|finished",
}


def _words(label: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:200])
    return " ".join(re.findall(r"[^\W\d_]+", spaced)).lower()


@lru_cache(maxsize=2048)
def meaning(label: str) -> str:
    """The field of a `Checkpoint` that a label stands for, or nothing."""
    words = _words(label)
    if words in _OURS:
        return _OURS[words]
    fact = next((name for name, pattern in _FACTS.items() if re.fullmatch(pattern, words)), "")
    return fact or next((n for n, pattern in _MEANINGS.items() if re.search(pattern, words)), "")


def read_status(text: str) -> str:
    """Only a status and nothing else counts: "Phase 1 complete" does not mean completed."""
    words = _words(re.sub(r"\(.*", "", text))
    return next((name for name, p in _STATUSES.items() if re.fullmatch(p, words)), "unknown")
