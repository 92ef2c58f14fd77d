"""What a heading, label or key of another tool's checkpoint stands for."""

import re
from functools import lru_cache
from unicodedata import normalize

from store.sources.checkpoints.checkpoint import HEADER, SECTIONS

IGNORED = "ignored"  # work that was left out on purpose is neither pending nor done

_OURS = {label.lower(): name for name, label in (HEADER | SECTIONS).items()}
# These decide wherever they stand in a label.
_DECISIVE = {
    IGNORED: r"deliberately|intentionally|on purpose|out of scope|non goals?|won t|not doing",
    "pending": r"\b(not( yet| been)?|to( be)?|yet to|needs to be|left to|partially|partly|un)"
    r" (done|do|completed?|finish(ed)?|started|implemented)\b|\bnext steps\b"
    r"|decisions? (needed|required|pending|to make)|\bfiles? (still )?to \w+",
    "requirements": r"criteria|definition of done",
    "completed": r"^(to ?dos?|action items|open items) (completed|done|finished)$",
    "artifacts": r"^open files$",
    "blockers": r"^(open|remaining|outstanding|pending) blockers?$",
}
# Of these the one that starts first wins: "completed file changes" is what was completed.
_MEANINGS = {
    "dead_ends": r"\bfailed|\bfailures|dead ?ends?|n[o ]t (retry|repeat|work)|ruled out|abandon"
    r"|rejected|실패|失败|失敗|fehlgeschlagen|sackgasse|fallid|échec|неудач|тупик",
    "next_step": r"\bresum(e|ing|ption)\b|(how )?to continue|continuation|continue (from|with|here)"
    r"|^(the |immediate |exact |first )?next (step|action)$|recover|pick(ing)? up|start here"
    r"|restart|\brestor(e|ation)|quick start|재개|이어서|恢复|再開|fortsetz|retomar|reanudar"
    r"|reprendre|возобнов",
    "blockers": r"\bblock(ers?|ed|ing)\b|known (issue|problem)|waiting (on|for)|impediment|obstacle"
    r"|블로커|차단|阻塞|ブロッカー|bloque|blocage|блокер",
    "pending": r"\bpending|\bnext\b(?! js)|\bto ?dos?\b|remain|\bopen\b|outstanding"
    r"|in (progress|flight)"
    r"|\bleft\b(?! off)|unfinished|unresolved|incomplete|uncompleted|backlog|follow ?ups?|upcoming"
    r"|action (items?|plan)|\bwip\b|\bqueued?\b|future (work|tasks|steps)|loose ends|\bplanned\b"
    r"|still (to|need|missing)|needs? (doing|work|attention)|ongoing|under ?way|^tomorrow|^later$"
    r"|(going|moving|way|path) forward|^(immediate|required) (actions|tasks|priorities)|^priorities"
    r"|다음|남은|할 ?일|미완료|진행 ?중|대기|예정|下一步|下步|待办|待辦|待完成|待处理|未完"
    r"|剩余|后续|进行中|次の|次回|残り|残タスク|残作業|今後|進行中|やること"
    r"|nächste|\boffen|ausstehend|zu tun"
    r"|noch zu|pr[óo]xim|pendiente|pendente|pendência|siguiente|por hacer|a fazer|prochain"
    r"|à faire"
    r"|restant|en cours|prossim|da fare|volgende|następn|sonraki|tiếp theo|дальш|далее|следующ"
    r"|осталось|оставш|предстоит|не сделан|в работе",
    "decisions": r"decision|decided|choices|결정|决定|决策|決定|entscheid|decisi|decisõ|décision"
    r"|решени",
    "artifacts": r"art[ie]fact|\bfiles\b|^file$|\bfile (changes|list)|deliverable|파일|산출물|文件"
    r"|ファイル|成果物|dateien|archivos|arquivos|fichiers|файл",
    "completed": r"completed|complete$|\bdone\b|accomplish|progress|finished|achiev|implemented"
    r"|shipped|delivered|\bresolved|what (was|we|i) (did|built|changed)|changes made|work performed"
    r"|so far|완료|한 일|完成|完了|実施|erledigt|abgeschlossen|hecho|completad|completat"
    r"|conclu[íi]d"
    r"|realizad|\bfeito|\bfatto|terminé|réalisé|^fait|voltooid|сделан|выполнен|завершен",
    "requirements": r"requirement|constraint|요구|需求|要件|anforderung|requisito|требован",
    "request": r"(?<!pull )request|\bgoals?\b|objective|purpose|mission|(original|user) prompt"
    r"|^(current |original |main )?task( summary| description| overview)?$"
    r"|목표|요청|目标|目標|目的|\bziel|objetivo|objectif|obiettivo|цель",
}
_WHEN = r"( (at|on|date|time|utc|iso|ms))*"
_FACTS = {
    "created": r"(checkpoint |session |snapshot |date )?(created|creation|saved?|generated|written"
    rf"|captured|recorded|paused|taken|checkpoint(ed)?|session|date|time ?stamp|time){_WHEN}"
    r"|datetime|date and time|when|ts|as of|날짜|일시|(작성|생성|저장) ?(일|일시|일자|시각|시간)?"
    r"|(创建|保存|生成)?(日期|时间)|日付|(作成|保存)?日時|作成日|datum|erstellt( am)?|fecha|creado"
    r"|data|criado( em)?|créé( le)?|дата|создано?",
    # Second best: it dates a checkpoint only where nothing says when it was made.
    "updated": rf"(last )?(updated?|modified|saved|active|started|start|ended|completed at){_WHEN}",
    "status": r"(current |checkpoint |overall |session |task )?(status|state)|상태|状态|状態"
    r"|ステータス|estado|statut|stato|статус",
    "phase": r"(current )?(phase|stage)|단계|阶段|フェーズ|fase|фаза",
    "id": r"(checkpoint )?(id|uuid)",
    "parent": r"parent( (checkpoint|id|checkpoint id))?|branched from",
    "title": r"(checkpoint |session |task )?(title|name)|제목|标题|タイトル|titel|título|titre",
    "description": r"(checkpoint )?(description|label|topic)",
}
_STATUSES = {
    "paused": r"paused?|suspended|on hold|일시 ?(정지|중지)|已?暂停|一時停止|pausiert|pausado",
    "active": r"active|in progress|running|resumed|ongoing|wip|진행 ?중|进行中|進行中|en curso",
    "completed": r"completed?|done|finished|완료|已?完成|完了|abgeschlossen|completado|terminé",
}
_TO_DO = r"pending|to ?do|open|not started|queued|blocked|waiting|planned|new|next|incomplete"


def words_of(label: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", normalize("NFKC", label[:200]))
    return " ".join(re.findall(r"[^\W\d_]+", spaced)).lower()


@lru_cache(maxsize=2048)
def meaning(label: str) -> str:
    """The field of a `Checkpoint` that a label stands for, or nothing."""
    words = words_of(label)
    if words in _OURS:
        return _OURS[words]
    if re.search(_DECISIVE[IGNORED], words):
        return IGNORED
    # What follows a colon, dash or bracket is a remark: "Done (next: the tests)".
    lead = words_of(re.split(r"[:：(（]|\s[-–—]\s", label)[0])
    fact = next((name for name, pattern in _FACTS.items() if re.fullmatch(pattern, lead)), "")
    if fact and lead == words:
        return fact
    return _section(lead) or _section(words) or fact


def _section(words: str) -> str:
    for name, pattern in _DECISIVE.items():
        if re.search(pattern, words):
            return name
    starts = {}
    for name, pattern in _MEANINGS.items():
        if match := re.search(pattern, words):
            starts[name] = match.start()
    return min(starts, key=starts.__getitem__, default="")


def read_status(text: str) -> str:
    """Only a status and nothing else counts: "80% complete" does not mean completed."""
    text = re.sub(r"\(.*", "", text)
    words = "" if re.search(r"\d", text) else words_of(text)
    return next((name for name, p in _STATUSES.items() if re.fullmatch(p, words)), "unknown")


def task_state(text: str) -> str:
    """The list that a task's own status puts it in, or nothing."""
    status, words = read_status(text), words_of(text)
    if status == "completed" or text.strip() in ("✅", "✓", "✔", "✔️"):
        return "completed"
    if status != "unknown" or re.fullmatch(_TO_DO, words) or text.strip() in ("⏳", "⬜", "🔄"):
        return "pending"
    if words in ("failed", "abandoned"):
        return "dead_ends"
    return IGNORED if words in ("cancelled", "canceled", "skipped") else ""
