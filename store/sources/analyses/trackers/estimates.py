"""Hypotheses and beliefs as records. They differ only in what a `Kind` holds."""

from dataclasses import dataclass

from store.errors import TroddenError
from store.sources.analyses.trackers.bayes import (
    ACTIVE,
    CONFIRMED,
    REFUTED,
    WEAKENED,
    Estimate,
    Evidence,
    Thresholds,
    posterior,
    status_at,
    valid_prior,
    valid_ratio,
)
from store.sources.analyses.trackers.records import Json, Record, Series, timestamp
from store.words import fold, required


@dataclass(frozen=True)
class Kind:
    series: Series
    statement_key: str
    group_key: str
    thresholds: Thresholds


def parse_estimates(kind: Kind, file: Record) -> tuple[Estimate, ...]:
    return tuple(parse_estimate(kind, record) for record in file.records(kind.series.key))


def parse_estimate(kind: Kind, record: Record) -> Estimate:
    probability = record.probability("posterior")
    evidence = tuple(_parse_evidence(each) for each in record.records("evidence"))
    implied = status_at(probability, kind.thresholds) if evidence else ACTIVE
    return Estimate(
        id=record.text("id"),
        statement=record.text(kind.statement_key),
        prior=record.probability("prior"),
        posterior=probability,
        status=_status(record.text("status", "")) or implied,
        evidence=evidence,
        group=record.text(kind.group_key, ""),
        updated=record.time("updated") or record.time("created"),
        polarity=record.text("polarity", ""),
        stored=record.data,
    )


def _status(typed: str) -> str:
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


def add_estimate(kind: Kind, data: Json, statement: str, prior: float, **labels: str) -> Estimate:
    now = timestamp()
    record = kind.series.add(
        data,
        **{kind.statement_key: required(statement, kind.statement_key)},
        **labels,
        prior=valid_prior(prior),
        posterior=prior,
        evidence=[],
        status=ACTIVE,  # whatever the prior: only evidence confirms or refutes
        created=now,
        updated=now,
    )
    return parse_estimate(kind, record)


def add_evidence(
    kind: Kind, data: Json, id: str, description: str, ratio: float, **labels: str
) -> Estimate:
    record = kind.series.find(data, id)
    before = parse_estimate(kind, record)
    if before.status == REFUTED:
        raise TroddenError(
            f"{before.id} is refuted and takes no more evidence. "
            f"To reconsider it, add it as a new {kind.series.noun}."
        )
    ratio = valid_ratio({}, None, ratio)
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
    record.data.update(posterior=after, status=status_at(after, kind.thresholds), updated=now)
    return parse_estimate(kind, record)


def rename_estimate(kind: Kind, data: Json, id: str, statement: str) -> Estimate:
    record = kind.series.find(data, id)
    record.data[kind.statement_key] = required(statement, kind.statement_key)
    record.data["updated"] = timestamp()
    return parse_estimate(kind, record)
