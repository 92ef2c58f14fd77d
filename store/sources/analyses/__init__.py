"""Analyses, under `analyses/`: their phases, records and trackers."""
