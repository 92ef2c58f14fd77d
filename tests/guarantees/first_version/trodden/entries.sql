BEGIN TRANSACTION;
CREATE TABLE entries (problem TEXT, digest INTEGER, text TEXT);
INSERT INTO "entries" VALUES('sums',1775692568704,'### PROOF-001: Compare with an integral
- **Timestamp:** 2026-12-25T06:23:02Z
- **Agent:** proof-agent
- **Strategy type:** estimation
- **Tags:** [integral-test, monotone, tail]
- **What was tried:** Bound the tail by an integral.
- **Outcome:** FAILED
- **Reasoning:** The terms are not monotone.
- **Artifacts produced:** None
- **Related files:** None
- **Insight/Takeaway:** Oscillation defeats a comparison.');
INSERT INTO "entries" VALUES('sums',1536924077366,'### LIT-001: Dirichlet''s test
- **Timestamp:** 2026-12-25T06:23:04Z
- **Agent:** user
- **Strategy type:** targeted-search
- **Tags:** [dirichlet, series, abel]
- **What was tried:** Looked it up.
- **Outcome:** SUCCEEDED
- **Reasoning:** It applies. [V]
- **Artifacts produced:** None
- **Related files:** None
- **Insight/Takeaway:** The test is standard.');
INSERT INTO "entries" VALUES('sums',1673926477348,'### PROOF-002: Sum by parts
- **Timestamp:** 2026-12-25T06:23:03Z
- **Agent:** user
- **Strategy type:** direct
- **Tags:** [abel, partial-sums, tail]
- **What was tried:** Abel summation, with |Σ sin n| ≤ 2.
- **Outcome:** SUCCEEDED
- **Reasoning:** The boundary term vanishes.
- **Artifacts produced:** None
- **Related files:** None
- **Insight/Takeaway:** Bounded partial sums suffice.');
INSERT INTO "entries" VALUES('sums',2015326375307,'### NOTE-001: PROOF-002 succeeded: Sum by parts
- **Timestamp:** 2026-12-25T06:23:05Z
- **Agent:** user
- **Tags:** [abel, partial-sums, tail]
- **What was tried:** The outcome is now SUCCEEDED (resolves PROOF-002).

  Earlier reasoning: Under way.

  Earlier insight: Partial sums are bounded.
- **Outcome:** N/A
- **Reasoning:** The boundary term vanishes.
- **Artifacts produced:** None
- **Related files:** None
- **Insight/Takeaway:** Bounded partial sums suffice.');
INSERT INTO "entries" VALUES('sums',1302059930628,'### NOTE-002: Erased by a stale copy
- **Timestamp:** 2026-12-25T06:23:08Z
- **Agent:** user
- **Tags:** [a, b, c]
- **What was tried:** Only the record has this.
- **Outcome:** N/A
- **Reasoning:** N/A
- **Artifacts produced:** None
- **Related files:** None
- **Insight/Takeaway:** It can be restored.');
CREATE UNIQUE INDEX by_digest ON entries (problem, digest);
COMMIT;
