"""Sharing a project through git."""
