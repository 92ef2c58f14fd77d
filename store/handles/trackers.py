"""The trackers, for a file outside any analysis: `HypothesisTracker("ideas.json").add(...)`."""

from store.sources.analyses.trackers.beliefs import BeliefTracker
from store.sources.analyses.trackers.hypotheses import HypothesisTracker
from store.sources.analyses.trackers.rapid import RapidTracker

__all__ = ["BeliefTracker", "HypothesisTracker", "RapidTracker"]
