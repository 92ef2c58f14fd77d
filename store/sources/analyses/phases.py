"""Tiers, and the phases that each goes through."""

import re
import unicodedata

from store.errors import Invalid, did_you_mean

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
# A phase's number, such as 1, 0.5 or 0_5, and then any P: the two groups.
PHASE = r"(?<![\d.])(\d(?:[._]\d)?)(?:[-_]?([Pp]))?(?!\w|\.\d)"
_ARROW = r"\s*(?:→|-+>|=>)\s*"
# The "1 → " of "1 → 2", or the "Phase 1 complete -> " of "Phase 1 complete -> Phase 2".
_EARLIER_PHASES = re.compile(
    rf"(?i)^(?:(?:phase )?{PHASE}(?: complete)?{_ARROW})+(?=(?:phase )?\d)"
)
_TIER = rf"(?<![A-Z])(?:{'|'.join(TIERS)})(?![A-Z])"


def read_phase(text: str) -> str:
    """The first phase that a text names, as `1`, `0.5` or `1-P`; or nothing. "1 → 2" names 2."""
    text = unicodedata.normalize("NFKC", text)
    match = re.search(PHASE, _EARLIER_PHASES.sub("", text))
    if not match:
        return ""
    number = match[1].replace("_", ".").removesuffix(".0")
    return f"{number}-P" if match[2] else number


def valid_phase(text: str) -> str:
    if not re.fullmatch(rf"(?i:phase[ _]?|p)?{PHASE}", text.strip()):
        raise Invalid(f"'{text}' is not a phase. Write it as 1, 0.5 or 1-P.", field="phase")
    return read_phase(text)


def read_tier(text: str) -> str:
    """The tier in prose such as "STANDARD (was LITE)" or "LITE → STANDARD"."""
    text = text.upper()
    if re.match(r"\W*(PENDING|TBD)\b", text):
        return ""
    if len(set(re.findall(_TIER, text))) == len(TIERS):  # a template lists them all
        return ""
    chain = re.search(rf"{_TIER}(?:(?:{_ARROW}| TO ){_TIER})*", text)
    return str(re.findall(_TIER, chain[0])[-1]) if chain else ""


def valid_tier(name: str) -> str:
    if name.upper() not in TIERS:
        raise Invalid(
            f"'{name}' is not a tier.{did_you_mean(name, TIERS)} The tiers: {', '.join(TIERS)}.",
            field="tier",
        )
    return name.upper()


def plain(phase: str) -> str:
    """A phase without the -P that it has in the PSYCH tier."""
    return phase.removesuffix("-P")


def in_tier(phase: str, tier: str) -> str:
    """A phase as this tier writes it."""
    return f"{plain(phase)}-P" if tier == "PSYCH" else plain(phase)


def rank(phase: str) -> float:
    """For putting phases in order."""
    return float(plain(phase) or -1)


def phase_title(phase: str) -> str:
    title = _TITLES.get(plain(phase))
    return f"Phase {phase}: {title}" if title else f"Phase {phase}"


def output_names(phase: str) -> list[str]:
    """The names that a phase's output may have, the usual one first."""
    stem = "phase_" + plain(phase).replace(".", "_")
    return [f"{stem}p.md", f"{stem}_P.md"] if phase.endswith("-P") else [f"{stem}.md"]
