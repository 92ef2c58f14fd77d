"""Tiers, and the phases that each goes through."""

import re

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
PHASE = r"(?<![\d.])(\d(?:[._]\d)?)(?:[-_]?([Pp]))?(?![\d\w])"


def read_phase(text: str) -> str:
    """The first phase that a text names, as `1`, `0.5` or `1-P`; or nothing."""
    match = re.search(PHASE, text.replace("phase_", " "))
    return match[1].replace("_", ".") + "-P" * bool(match[2]) if match else ""


def valid_phase(text: str) -> str:
    if not re.fullmatch(rf"(?i:phase[ _]?|p)?{PHASE}", text.strip()):
        raise TroddenError(f"'{text}' is not a phase. Write it as 1, 0.5 or 1-P.")
    return read_phase(text)


def read_tier(text: str) -> str:
    """The tier in prose such as "STANDARD (was LITE)" or "LITE → STANDARD"."""
    for part in (re.split(r"→|->|\bto (?=[A-Z]{4})", text.partition("(")[0])[-1], text):
        found = re.findall(rf"\b({'|'.join(TIERS)})\b", part.upper())
        if found and len(set(found)) < len(TIERS):  # a template lists them all
            return str(found[0])
    return ""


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
