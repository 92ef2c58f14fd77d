"""Tiers, and the phases that each goes through."""

import re
import unicodedata

from store.errors import TroddenError, did_you_mean

_FULL = ("0", "1", "2", "3", "4", "5")
TIERS = {
    "RAPID": ("0.5", "5"),
    "LITE": ("0", "1", "5"),
    "STANDARD": _FULL,
    "COMPREHENSIVE": _FULL,
    "PSYCH": tuple(f"{phase}-P" for phase in _FULL),
}
_TITLES = {
    "0": "Setup & Frame",
    "0.5": "Rapid Assessment",
    "1": "Boundary Mapping",
    "2": "Causal Analysis",
    "3": "Parametric ID",
    "4": "Model Synthesis",
    "5": "Validation & Report",
}
PHASE = r"(?<![\d.])(\d(?:[._]\d)?)(?:[-_]?([Pp]))?(?!\w|\.\d)"
_ARROW = r"\s*(?:→|-+>|=>)\s*"
_TIER = rf"(?<![A-Z])(?:{'|'.join(TIERS)})(?![A-Z])"


def read_phase(text: str) -> str:
    """The first phase that a text names, as `1`, `0.5` or `1-P`; or nothing. "1 → 2" names 2."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(rf"(?i)^(?:(?:phase )?{PHASE}(?: complete)?{_ARROW})+(?=(?:phase )?\d)", "", text)
    match = re.search(PHASE, text)
    if not match:
        return ""
    number = match[1].replace("_", ".").removesuffix(".0")
    return f"{number}-P" if match[2] else number


def valid_phase(text: str) -> str:
    if not re.fullmatch(rf"(?i:phase[ _]?|p)?{PHASE}", text.strip()):
        raise TroddenError(f"'{text}' is not a phase. Write it as 1, 0.5 or 1-P.")
    return read_phase(text)


def read_tier(text: str) -> str:
    """The tier in prose such as "STANDARD (was LITE)" or "LITE → STANDARD"."""
    text = text.upper()
    if len(set(re.findall(_TIER, text))) == len(TIERS) or re.match(r"\W*(PENDING|TBD)\b", text):
        return ""  # a template lists them all
    first = re.search(rf"{_TIER}(?:(?:{_ARROW}| TO ){_TIER})*", text)
    return str(re.findall(_TIER, first[0])[-1]) if first else ""


def valid_tier(name: str) -> str:
    if name.upper() not in TIERS:
        raise TroddenError(
            f"'{name}' is not a tier.{did_you_mean(name, TIERS)} The tiers: {', '.join(TIERS)}."
        )
    return name.upper()


def plain(phase: str) -> str:
    return phase.removesuffix("-P")


def rank(phase: str) -> float:
    return float(plain(phase) or -1)


def phase_title(phase: str) -> str:
    return (
        f"Phase {phase}: {_TITLES[plain(phase)]}" if plain(phase) in _TITLES else f"Phase {phase}"
    )


def output_names(phase: str) -> list[str]:
    """The names that a phase's output may have, the usual one first."""
    stem = "phase_" + plain(phase).replace(".", "_")
    return [f"{stem}p.md", f"{stem}_P.md"] if phase.endswith("-P") else [f"{stem}.md"]
