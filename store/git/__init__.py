"""Asking git about a project."""
