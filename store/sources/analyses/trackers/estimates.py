"""What the trackers of hypotheses and of beliefs have in common."""

from typing import ClassVar

from store.errors import TroddenError
from store.files.json_files import Json
from store.result import Result
from store.sources.analyses.trackers.bayes import (
    ACTIVE,
    CONFIRMED,
    REFUTED,
    WEAKENED,
    Estimate,
    Evidence,
    Scale,
    posterior,
    valid_prior,
)
from store.sources.analyses.trackers.files import Contents, Tracker
from store.sources.analyses.trackers.records import Record, Series, timestamp
from store.words import fold, required


class EstimateTracker(Tracker[Contents]):
    _SCALE: ClassVar[Scale]
    _ESTIMATES: ClassVar[Series]
    _STATEMENT_KEY: ClassVar[str]
    _GROUP_KEY: ClassVar[str]

    def rename(self, id: str, statement: str) -> Result[Estimate]:
        """Reword the one with this `id`, such as H1 or T1. Its evidence stays."""

        def change(data: Json) -> Estimate:
            record = self._ESTIMATES.find(data, id)
            record.data[self._STATEMENT_KEY] = required(statement, self._STATEMENT_KEY)
            record.data["updated"] = timestamp()
            return self._parse_estimate(record)

        return self._update(change)

    def _add(self, statement: str, prior: float, **labels: str) -> Result[Estimate]:
        def change(data: Json) -> Estimate:
            now = timestamp()
            record = self._ESTIMATES.add(
                data,
                **{self._STATEMENT_KEY: required(statement, self._STATEMENT_KEY)},
                **labels,
                prior=valid_prior(prior),
                posterior=prior,
                evidence=[],
                status=ACTIVE,  # whatever the prior: only evidence confirms or refutes
                created=now,
                updated=now,
            )
            return self._parse_estimate(record)

        return self._update(change)

    def _weigh(self, id: str, description: str, ratio: float, **labels: str) -> Result[Estimate]:
        def change(data: Json) -> Estimate:
            record = self._ESTIMATES.find(data, id)
            before = self._parse_estimate(record)
            if before.status == REFUTED:
                raise TroddenError(
                    f"{before.id} is refuted and takes no more evidence. "
                    f"To reconsider it, add it as a new {self._ESTIMATES.noun}."
                )
            after = posterior(before.posterior, ratio)
            now = timestamp()
            record.data.setdefault("evidence", []).append(
                {
                    "description": required(description, "evidence"),
                    "likelihood_ratio": ratio,
                    "prior_before": before.posterior,
                    "posterior_after": after,
                    "timestamp": now,
                    "confirms": ratio > 1,
                    **labels,
                }
            )
            record.data.update(posterior=after, status=self._SCALE.status_at(after), updated=now)
            return self._parse_estimate(record)

        return self._update(change)

    def _parse_estimates(self, file: Record) -> tuple[Estimate, ...]:
        return tuple(map(self._parse_estimate, file.records(self._ESTIMATES.key)))

    def _parse_estimate(self, record: Record) -> Estimate:
        probability = record.probability("posterior")
        evidence = tuple(map(_parse_evidence, record.records("evidence")))
        implied = self._SCALE.status_at(probability) if evidence else ACTIVE
        return Estimate(
            id=record.text("id"),
            statement=record.text(self._STATEMENT_KEY),
            prior=record.probability("prior"),
            posterior=probability,
            status=_parse_status(record.text("status", "")) or implied,
            evidence=evidence,
            group=record.text(self._GROUP_KEY, ""),
            updated=record.time("updated") or record.time("created"),
            polarity=record.text("polarity", ""),
            stored=record.data,
        )


def _parse_status(typed: str) -> str:
    word = fold(typed).rstrip(".").upper()
    return word if word in (ACTIVE, CONFIRMED, WEAKENED, REFUTED) else typed.strip().upper()


def _parse_evidence(record: Record) -> Evidence:
    ratio = record.number("likelihood_ratio")
    if ratio < 0:
        raise record.wrong("likelihood_ratio", "0 or more")
    return Evidence(
        description=record.text("description"),
        ratio=ratio,
        before=record.probability("prior_before"),
        after=record.probability("posterior_after"),
        time=record.time("timestamp"),
        context=record.text("context", ""),
    )
