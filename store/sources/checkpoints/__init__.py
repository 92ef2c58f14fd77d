"""Checkpoints, under `.claude/checkpoints/`."""
