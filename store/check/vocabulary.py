"""The words of a text that can tell one idea from another."""

import re
from itertools import pairwise

from store.words import searchable

NUMBER = r"(?<![\w.])\d+(?:\.\d+)?(?:e-?\d+)?(?!\.?\d)"

_GRAMMAR = {
    "English": """about above after again against all also an and any are as at be because been
        before being below between both but by can cannot could did do does down each every for
        from further get give gives had has have here how if in into is it its itself just let may
        more most must no nor not now of off on once one only or other our out over own same should
        show shows so some such take than that the their them then there these they this those
        through to too try tried trying under until up use used uses using via very was we were
        what when where whether which while who whose why will with without would prove proof argue
        argument conclude deduce apply applied attempt re""",
    "German": """aber auch auf aus bei das dass dem der des durch ein eine einem einen einer es für
        habe haben ich ist nicht noch oder sich sie sind über und versucht von wir wird wurde
        zu zum zur""",
    "French": """au aux avec avons ce cela cette dans de du elle en essayé est et été il je la le
        les mais ne nous ou pas pour que qui sont sur un une""",
    "Spanish and Portuguese": """ao com como con da dos el foi fue las los mas na não para pero
        por que se um uma una""",
    "Italian": "che della di gli ma sono",
    "Russian": """был была было были во да для до его если же за из или как ли мы на не нет но от по
        попробовал попробовали при так то это что""",
}
_GRAMMAR_WORDS = frozenset(searchable(" ".join(_GRAMMAR.values())).split())
_WORD = re.compile(rf"\\[a-z]+|({NUMBER}(?![^\W_])|[^\W_]{{2,}})")
_HIRAGANA = "[\u3040-\u3098\u309b-\u309f][\u3099\u309a]?"  # Japanese endings and particles
_CHINESE_GRAMMAR = "[的了是在我们这那吗呢吧也都把被]"
_GRAMMAR_SIGNS = re.compile(f"{_HIRAGANA}|{_CHINESE_GRAMMAR}")
_KOREAN_ENDINGS = """해보았습니다 해봤습니다 했습니다 않았습니다 습니다 해보았지만 해봤지만
    했지만 지만 해주세요 하세요 으로 에서 을 를 은 는"""
_KOREAN_ENDING = re.compile(rf"(?:{'|'.join(searchable(_KOREAN_ENDINGS).split())})\b")
_UNSPACED = re.compile("[\u3099\u309a\u30a0-\u30ff\u3400-\u9fff]+")


def telling_words(text: str) -> list[str]:
    """Without case, accents, lone signs, LaTeX's commands, or words that only serve the grammar."""
    text = searchable(text)
    if not text.isascii():
        text = _KOREAN_ENDING.sub(" ", _GRAMMAR_SIGNS.sub(" ", text))
        text = _UNSPACED.sub(_in_pairs, text)
    return [word for word in _WORD.findall(text) if len(word) > 1 and word not in _GRAMMAR_WORDS]


def _in_pairs(run: re.Match[str]) -> str:
    """In Chinese and Japanese a word is about two signs long."""
    pairs = ("".join(pair) for pair in pairwise(run[0]))
    return f" {' '.join(pairs)} "
