"""The dead-end check."""
