"""Widgets that several tabs or dialogs share."""
